"""Being forgotten is no fresh start in a league, a tournament or a month that is still open."""

import contextlib
import json
import shutil
import sqlite3

import pytest

from bot.base.store.database import migrate
from tests.bot.clubhouse import declare_tsumo, leap, quick_game, ranking, stack_heavenly
from tests.bot.erasing import forget, tables_of, traces
from tests.bot.league_night import exported, league, league_game, open_league, real_game, record, rows_of, standings
from tests.bot.process import ROOT


@pytest.fixture
def zed(parlour):
    return parlour.sandbox.add_person("Zedekiah")


async def points(parlour, **options):
    """By name, with the number of games."""
    rows = rows_of((await exported(parlour, **options))["standings.csv"])
    return {row["player"].split()[0]: (float(row["points"]), int(row["games"])) for row in rows}


async def last_with_a_ruling(parlour, zed):
    """On -90."""
    await open_league(parlour)
    await real_game(parlour, [parlour.aki, parlour.ben, parlour.cho, zed])
    await league(parlour, "adjust", player=zed, points="-50", reason="Zedekiah was late")


async def test_the_row_comes_back_with_its_ruling_and_team_each_time(parlour, zed):
    aki, ben, cho, _ = parlour.people
    await last_with_a_ruling(parlour, zed)
    await league(parlour, "team", name="Cranes", player=zed)
    assert "until it ends" in (await parlour.command(zed, "mahjong forget-me")).text
    await forget(parlour, zed)
    assert traces(parlour, zed) == set() and (await points(parlour))["Anonymous"] == (-90, 1)
    await real_game(parlour, [zed, aki, ben, cho])
    assert await points(parlour) == {"Aki": (60, 2), "Ben": (-10, 2), "Zedekiah": (-40, 2), "Cho": (-60, 2)}
    await forget(parlour, zed, "Erase in every server")
    await parlour.restart()
    await league_game(parlour, zed, aki, ben, cho)
    assert (await points(parlour))["Zedekiah"] == (139, 3)
    files = await exported(parlour)
    assert rows_of(files["teams.csv"])[0]["points"] == "139.0" and rows_of(files["log.csv"])[0]["reason"] == ""


async def test_a_game_that_nobody_has_confirmed_names_no_row(parlour, zed):
    aki, ben, cho, _ = parlour.people
    await last_with_a_ruling(parlour, zed)
    await forget(parlour, zed)
    card = await record(parlour, [ben, zed, aki, cho])
    await league(parlour, "adjust", player=cho, points="-1", reason="Late")
    assert "Zedekiah" not in await points(parlour)
    await parlour.press(ben, card, "Withdraw")
    assert traces(parlour, zed) == set()
    await league(parlour, "adjust", player=zed, points="-1", reason="Late")
    assert (await points(parlour))["Zedekiah"] == (-91, 1)


async def test_only_the_league_that_they_return_to_knows_them_and_closing_ends_it(parlour, zed):
    aki, ben, cho, _ = parlour.people
    await last_with_a_ruling(parlour, zed)
    await open_league(parlour, "Winter")
    await real_game(parlour, [aki, ben, zed, cho], league="Winter")
    await forget(parlour, zed)
    await real_game(parlour, [zed, aki, ben, cho], league="Winter")
    assert (await points(parlour, league="Winter"))["Zedekiah"] == (30, 2)
    assert "Zedekiah" not in await points(parlour, league="Autumn")
    await league(parlour, "close", league="Autumn")
    assert tables_of(parlour)["held_places"] == []


async def test_a_guest_gets_the_row_back_too(parlour):
    aki, ben, cho, _ = parlour.people
    await open_league(parlour)
    await real_game(parlour, [aki, ben, cho, "Quentin"])
    assert "until it closes" in (await league(parlour, "forget-guest", guest="Quentin")).text
    await real_game(parlour, ["QUENTIN", aki, ben, cho])
    assert (await points(parlour))["QUENTIN"] == (10, 2)


async def test_a_guest_who_met_the_anonymous_row_cannot_be_linked_to_its_owner(parlour, zed):
    await open_league(parlour)
    await real_game(parlour, [parlour.aki, parlour.ben, "Eri", zed])
    before = await league(parlour, "link-guest", guest="Eri", player=zed)
    await forget(parlour, zed)
    assert (await league(parlour, "link-guest", guest="Eri", player=zed)).text == before.text
    assert "Eri" in await points(parlour)


async def test_a_seat_forgotten_in_play_is_anonymous_and_its_loss_stays_theirs(parlour, zed):
    aki, ben, cho, _ = parlour.people
    await open_league(parlour)
    stack_heavenly(parlour, "tenhou")
    await parlour.sit(aki, ben, cho, zed, rules="tenhou", length="east", league="Autumn")
    await forget(parlour, zed)
    await parlour.restart()
    await declare_tsumo(parlour, aki)
    assert (await standings(parlour))[3] == "No. 4 Anonymous: −73.0, 1 game."
    assert b"CPU" not in (await exported(parlour))["games.csv"] and traces(parlour, zed) == set()
    await real_game(parlour, [zed, aki, ben, cho])
    assert (await points(parlour))["Zedekiah"] == (-23, 2)


async def test_a_return_before_that_game_ends_still_gets_its_result(parlour, zed):
    aki, ben, cho, _ = parlour.people
    await last_with_a_ruling(parlour, zed)
    stack_heavenly(parlour, "tenhou")
    await parlour.sit(aki, ben, cho, zed, rules="tenhou", length="east", league="Autumn")
    await forget(parlour, zed)
    await real_game(parlour, [zed, aki, ben, cho])
    await declare_tsumo(parlour, aki)
    found = await points(parlour)
    assert found["Zedekiah"] == (-113, 3) and "Anonymous" not in found


async def test_it_is_no_way_into_a_final(parlour, zed):
    aki, ben, cho, dai = parlour.people
    await last_with_a_ruling(parlour, zed)
    await real_game(parlour, [dai, aki, ben, cho])
    await league(parlour, "final")
    await forget(parlour, zed)
    assert "final" in (await parlour.open_lobby(zed, league="Autumn")).text and not parlour.bot.app.tables.by_game


async def test_a_finalist_who_comes_back_is_still_one(parlour, zed):
    aki, ben, cho, _ = parlour.people
    await last_with_a_ruling(parlour, zed)
    await league(parlour, "final")
    await forget(parlour, zed)
    await league_game(parlour, zed, aki, ben, cho)
    assert (await points(parlour))["Zedekiah"] == (134, 2)


async def test_it_is_no_second_entry_to_a_tournament(parlour, zed):
    aki, ben, *_ = parlour.people
    await parlour.command(aki, "mahjong-mod tournament", rounds=2, length="east", start="moderator")
    for person in ben, zed:
        await parlour.press(person, parlour.channel.find("tournament"), "Enter")
    stack_heavenly(parlour)
    await parlour.press(aki, parlour.channel.find("tournament"), "Start")
    await forget(parlour, zed)
    entries = await parlour.press(aki, await parlour.command(aki, "mahjong-mod tournament"), "tournament-entries")
    assert "already entered" in (await parlour.press(aki, entries, "tournament-late", [str(zed.id)])).text
    await parlour.press(aki, entries, "tournament:1:cancel-sure", forged=True)
    assert tables_of(parlour)["former_entrants"] == []


async def test_the_months_losses_count_again_until_its_trophies_are_given(parlour, zed):
    ben = parlour.ben
    for _ in range(2):
        await quick_game(parlour, ben, zed)
        await forget(parlour, zed)
        await quick_game(parlour, zed, ben)
        await parlour.wait(3600)
    lines = await ranking(parlour)
    assert len(lines) == 2 and len({line.split(": ")[1].split(" games")[0] for line in lines}) == 1
    assert all("4 games" in line for line in lines)
    await leap(parlour, "2027-04-01 00:00Z")
    assert tables_of(parlour)["held_tallies"] == []


def test_an_upgrade_gives_a_row_to_a_forgotten_seat_that_was_stored_as_a_computers(tmp_path):
    path = tmp_path / "kawa.sqlite3"
    shutil.copy(ROOT / "tests/releases/version-9.sqlite3", path)
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(
            "UPDATE seats SET user_id = NULL, name = '' WHERE game_id = 1 AND seat < 2;"
            "INSERT INTO leagues VALUES"
            " (99, 1, 'Old', 'tenhou', 'east', '', 'total', 1, 1, 1, NULL, 1, NULL, NULL, 1, NULL, NULL, 'en', 0, 0);"
            "INSERT INTO scorecards VALUES"
            " (99, 1, 99, 1, 'counted', 'online', 1, 'tenhou', 0, 0, '[0,0,0,0]', '[]', '[]', '[]', NULL, 0)"
        )
    migrate(path)
    with contextlib.closing(sqlite3.connect(path)) as connection:
        players = json.loads(connection.execute("SELECT players FROM scorecards WHERE id = 99").fetchone()[0])
        anonymous = [row[0] for row in connection.execute("SELECT id FROM club_players WHERE guild_id = 1")]
    assert len(anonymous) == 2 and players == [*anonymous, 0, 0]
