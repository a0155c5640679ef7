"""Who may post the puzzle, and what becomes of the answers."""

import pytest

from tests.bot.erasing import back_up, copy_into_place, files_naming, forget, remove_kawa, run_for, tables_of, traces
from tests.bot.managing import admin_page


@pytest.fixture
async def parlour(open_parlour, tmp_path):
    """Its backups are on another disk."""
    (tmp_path / "disk").mkdir()
    settings = {"KAWA_BACKUP_FOLDER": str(tmp_path / "other-disk")}
    return await open_parlour(database=tmp_path / "disk/kawa.sqlite3", settings=settings)


@pytest.fixture
async def zed(parlour):
    """Has answered the day's puzzle."""
    person = parlour.sandbox.add_person("Zedekiah")
    await parlour.press(person, await parlour.command(person, "mahjong puzzle"), "solve")
    assert "puzzle_answers" in traces(parlour, person)
    return person


async def test_only_a_manager_may_set_the_daily_post(parlour):
    parlour.guild.commands_for_all = True
    before = await admin_page(parlour)
    assert (
        "Manage Server"
        in (
            await parlour.press(parlour.ben, before, "puzzle-post-set:channel", [str(parlour.channel.id)], forged=True)
        ).text
    )
    assert (await admin_page(parlour)).text == before.text


async def test_answers_are_erased_and_a_backup_does_not_bring_them_back(parlour, zed):
    backup = await back_up(parlour)
    await forget(parlour, zed)
    assert traces(parlour, zed) == set()
    await copy_into_place(parlour, backup)
    assert traces(parlour, zed) == set()
    assert files_naming(parlour, zed) == []


async def test_answers_go_with_their_server(parlour, zed):
    await remove_kawa(parlour)
    await run_for(parlour, 90.1)
    assert tables_of(parlour)["puzzle_answers"] == []
