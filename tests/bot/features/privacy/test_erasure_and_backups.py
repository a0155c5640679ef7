"""What was erased stays erased, whichever backup is put back and however."""

import pytest

from bot.cli import main
from tests.bot.clubhouse import profile, quick_game
from tests.bot.erasing import (
    DAY,
    back_up,
    copy_into_place,
    do_everything,
    files_naming,
    folder_of,
    forget,
    lose_disk,
    tables_of,
    traces,
)
from tests.bot.league_night import league, open_league, real_game, standings
from tests.bot.parlour import words_of
from tests.bot.process import ROOT


@pytest.fixture
async def parlour(open_parlour, tmp_path):
    """Its backups are on another disk."""
    (tmp_path / "disk").mkdir()
    settings = {"KAWA_BACKUP_FOLDER": str(tmp_path / "other-disk")}
    return await open_parlour(database=tmp_path / "disk/kawa.sqlite3", settings=settings)


@pytest.fixture
def zed(parlour):
    return parlour.sandbox.add_person("Zedekiah")


async def test_someone_who_has_done_everything_stays_erased_when_the_disk_is_lost(parlour, zed):
    await do_everything(parlour, zed)
    backup = await back_up(parlour)
    await forget(parlour, zed)
    await copy_into_place(parlour, backup)
    assert traces(parlour, zed) == set() and files_naming(parlour, zed) == []
    assert str(zed.id) not in folder_of(parlour).erasures.read_text()
    assert "Anonymous" in words_of(parlour.table()) and zed.name not in words_of(parlour.table())
    assert parlour.bot.app.tables.seating(parlour.guild.id, parlour.ben.id)
    assert "Total result · All time (belt)" in await profile(parlour, parlour.ben)


async def test_a_restored_lobby_loses_them_and_each_erasure_keeps_its_reach(parlour, zed):
    yan = parlour.sandbox.add_person("Yannick")
    abroad = parlour.sandbox.add_channel(parlour.sandbox.add_guild())
    await quick_game(parlour, zed, yan, channel=abroad)
    lobby = await parlour.open_lobby(parlour.ben)
    for person in zed, yan:
        await parlour.press(person, lobby, "join")
    backup = await back_up(parlour)
    await forget(parlour, zed)
    await forget(parlour, yan, "Erase in every server")
    await copy_into_place(parlour, backup)
    assert traces(parlour, yan) == set() and "open_tables" not in traces(parlour, zed)
    assert "Ben" in lobby.text and zed.name not in lobby.text
    assert "Power 60" in await profile(parlour, zed, abroad)


async def test_what_they_have_done_since_returning_is_kept(parlour, zed):
    await quick_game(parlour, parlour.ben, zed)
    before = await back_up(parlour)
    await forget(parlour, zed)
    await quick_game(parlour, zed, parlour.ben)
    after = await back_up(parlour)
    await copy_into_place(parlour, after)
    assert "Four players · 1 game" in await profile(parlour, zed)
    await copy_into_place(parlour, before)
    assert traces(parlour, zed) == set()
    await quick_game(parlour, zed, parlour.ben)
    await parlour.restart()
    assert "Four players · 1 game" in await profile(parlour, zed)


async def test_a_guest_stays_erased_and_so_does_one_who_was_linked_after_the_backup(parlour, zed):
    await open_league(parlour)
    await real_game(parlour, ["Quentin", "Zeddy", "Fay", parlour.aki])
    backup = await back_up(parlour)
    await league(parlour, "forget-guest", guest="Quentin")
    await league(parlour, "link-guest", guest="Zeddy", player=zed)
    await forget(parlour, zed)
    await copy_into_place(parlour, backup)
    names = [line.split()[2] for line in await standings(parlour)]
    assert names == ["Anonymous:", "Anonymous:", "Fay:", "Aki:"]
    assert "quentin" not in (repr(tables_of(parlour)) + folder_of(parlour).erasures.read_text()).lower()


async def test_a_deleted_server_stays_deleted(parlour, zed):
    await parlour.sit(zed)
    backup = await back_up(parlour)
    parlour.guild.delete()
    await parlour.restart()
    await parlour.wait(1800)
    parlour.clock.time += 90 * DAY
    await parlour.wait(0)
    assert tables_of(parlour)["games"] == []
    await copy_into_place(parlour, backup)
    assert traces(parlour, zed) == set() and tables_of(parlour)["games"] == [] and not parlour.bot.app.tables.by_game


async def test_a_backup_of_an_earlier_release_is_covered(parlour):
    fixture = ROOT / "tests/releases/version-9.sqlite3"
    await copy_into_place(parlour, fixture)
    user_id = tables_of(parlour)["careers"][0][0]
    person = parlour.sandbox.add_person("Zedekiah")
    parlour.sandbox.world.people[user_id] = parlour.sandbox.world.people.pop(person.id)
    person.id = user_id
    assert "careers" in traces(parlour, person)
    await forget(parlour, person)
    await copy_into_place(parlour, fixture)
    assert traces(parlour, person) == set()


async def test_restore_brings_the_list_from_beside_a_backup_in_any_folder(parlour, zed, tmp_path, monkeypatch):
    await quick_game(parlour, zed, parlour.ben)
    backup = await back_up(parlour)
    await forget(parlour, zed)
    await lose_disk(parlour)
    moved = backup.parent.rename(tmp_path / "from-the-old-machine")
    monkeypatch.chdir(parlour.path.parent)
    monkeypatch.delenv("KAWA_DATABASE", raising=False)
    assert main(["restore", str(moved / backup.name)]) == 0
    await parlour.start()
    assert traces(parlour, zed) == set()


async def test_a_list_that_could_not_be_written_or_was_cut_short_is_made_whole(parlour, zed, caplog):
    await quick_game(parlour, zed, parlour.ben)
    backup = await back_up(parlour)
    erasures = folder_of(parlour).erasures
    erasures.mkdir()
    assert "has forgotten you" in (await forget(parlour, zed)).text
    assert f"{erasures} cannot be written" in caplog.text
    caplog.clear()
    erasures.rmdir()
    erasures.write_bytes(b"\xff\r\n0123456789abcdef 01234")
    await parlour.wait(900)
    await copy_into_place(parlour, backup)
    assert traces(parlour, zed) == set()
