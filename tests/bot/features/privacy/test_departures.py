"""A server that removes Kawa is deleted 90 days later, and no other is."""

import contextlib
import shutil
import sqlite3

import pytest

from bot.base.store.schema import server_tables
from tests.bot.clubhouse import quick_game
from tests.bot.erasing import DAY, do_everything, files_naming, forget, heard, remove_kawa, run_for, tables_of, traces
from tests.bot.parlour import OPENING_TIME
from tests.bot.process import ROOT

OF_NO_SERVER = {"puzzles", "mark_key", "erasures", "generation"}


@pytest.fixture
async def zed(parlour):
    """Has played a game."""
    person = parlour.sandbox.add_person("Zedekiah")
    await quick_game(parlour, person, parlour.ben)
    return person


async def invite_back(parlour):
    parlour.sandbox.world.guilds[parlour.guild.id] = parlour.guild
    parlour.guild.invite_bot()
    await heard(parlour, lambda: parlour.bot.get_guild(parlour.guild.id))


def become_another_application(parlour):
    parlour.sandbox.world.bot.id = parlour.sandbox.world.new_id()


async def test_every_table_is_either_of_a_server_or_known_to_be_of_none(parlour):
    async with parlour.services.database.transaction() as transaction:
        reached = {table.name for table in await server_tables(transaction)}
    assert set(tables_of(parlour)) - reached == OF_NO_SERVER


async def test_after_90_days_nothing_is_left_of_it_and_the_other_server_is_whole(parlour):
    abroad = parlour.sandbox.add_channel(parlour.sandbox.add_guild())
    await quick_game(parlour, parlour.cho, parlour.dai, channel=abroad)
    await run_for(parlour, 23)  # until its month has been closed
    others = tables_of(parlour)
    zed = parlour.sandbox.add_person("Zedekiah")
    await do_everything(parlour, zed, month="2027-05")
    await forget(parlour, parlour.ben)
    with contextlib.closing(sqlite3.connect(parlour.path)) as connection:
        connection.executescript(
            "CREATE TABLE later (id INTEGER PRIMARY KEY, league_id INTEGER NOT NULL REFERENCES leagues);"
            "CREATE TABLE later_still (later_id INTEGER NOT NULL REFERENCES later);"
            "INSERT INTO later VALUES (1, 1); INSERT INTO later_still VALUES (1)"
        )
    await remove_kawa(parlour)
    await run_for(parlour, 89.9)
    assert {"seats", "careers", "club_players"} <= traces(parlour, zed)
    await run_for(parlour, 0.2)
    left = {name: rows for name, rows in tables_of(parlour).items() if rows and name not in OF_NO_SERVER}
    others["memberships"] = [row for row in others["memberships"] if row[0] != parlour.guild.id]
    assert left.keys() == {name for name, rows in others.items() if rows} - OF_NO_SERVER
    assert all(len(rows) == len(others[name]) for name, rows in left.items() if name != "honours")
    assert str(parlour.guild.id) not in repr(left) and files_naming(parlour, zed) == []


async def test_being_invited_back_starts_the_days_again(parlour, zed):
    await remove_kawa(parlour)
    await run_for(parlour, 89)
    await invite_back(parlour)
    await remove_kawa(parlour)
    await run_for(parlour, 89)
    assert traces(parlour, zed)
    await invite_back(parlour)
    await run_for(parlour, 400)
    assert traces(parlour, zed)


async def test_a_removal_while_the_bot_was_down_counts_and_restarts_lose_no_days(parlour, zed):
    await parlour.stop()
    parlour.guild.delete()
    await parlour.start()
    await run_for(parlour, 50)
    await parlour.restart()
    await run_for(parlour, 39)
    assert traces(parlour, zed)
    await run_for(parlour, 2)
    assert traces(parlour, zed) == set()


async def test_a_removal_between_two_sessions_counts(parlour, zed):
    other = parlour.sandbox.add_guild()
    await heard(parlour, lambda: parlour.bot.get_guild(other.id))
    parlour.sandbox.invalidate_sessions()
    parlour.guild.delete()
    await heard(parlour, lambda: not parlour.bot.app.shards.is_member(parlour.guild.id))
    await run_for(parlour, 91)
    assert traces(parlour, zed) == set() and [row[0] for row in tables_of(parlour)["memberships"]] == [other.id]


@pytest.mark.parametrize("has_time_passed", [True, False], ids=["days-off", "clock-jump"])
async def test_days_on_which_the_bot_is_off_count_only_by_discords_clock(parlour, zed, has_time_passed):
    abroad = parlour.sandbox.add_channel(parlour.sandbox.add_guild())
    await remove_kawa(parlour)
    await parlour.command(parlour.aki, "mahjong settings", abroad)
    await parlour.wait(1800)
    if not has_time_passed:
        parlour.sandbox.world.now = lambda: parlour.clock.now() - 91 * DAY
    await parlour.restart(downtime=91 * DAY)
    await parlour.wait(900)
    await parlour.command(parlour.aki, "mahjong settings", abroad)
    await parlour.wait(1800)
    assert bool(traces(parlour, zed)) != has_time_passed


async def test_an_outage_deletes_nothing(parlour, zed):
    del parlour.sandbox.world.guilds[parlour.guild.id]
    parlour.guild.dispatch("GUILD_DELETE", {"id": str(parlour.guild.id), "unavailable": True})
    await heard(parlour, lambda: parlour.bot.get_guild(parlour.guild.id).unavailable)
    await run_for(parlour, 400)
    assert traces(parlour, zed)


async def test_a_server_that_the_login_left_out_is_kept_unless_discord_says_that_it_is_gone(parlour, zed):
    await parlour.stop()
    del parlour.sandbox.world.guilds[parlour.guild.id]
    await parlour.start()
    outage = parlour.sandbox.fail(status=503, times=None, path="^/guilds/")
    await run_for(parlour, 400)
    assert outage.hits and traces(parlour, zed)
    outage.clear()
    parlour.sandbox.world.guilds[parlour.guild.id] = parlour.guild
    await parlour.wait(900)
    assert traces(parlour, zed)


async def test_the_servers_of_another_process_are_left_to_it(parlour, zed):
    await parlour.stop()
    parlour.guild.delete()
    parlour.settings = {"KAWA_SHARD_COUNT": "2", "KAWA_SHARD_IDS": "1"}
    await parlour.start()
    await run_for(parlour, 400)
    assert traces(parlour, zed)


async def test_another_applications_token_deletes_nothing(parlour, zed):
    await parlour.stop()
    parlour.guild.delete()
    become_another_application(parlour)
    parlour.sandbox.add_guild()
    await parlour.start()
    await run_for(parlour, 400)
    assert traces(parlour, zed)


@pytest.mark.parametrize("is_same_application", [True, False])
async def test_a_server_that_left_before_the_upgrade_is_deleted_only_by_its_own_application(
    parlour, is_same_application
):
    await parlour.stop()
    shutil.copy(ROOT / "tests/releases/version-9.sqlite3", parlour.path)
    with contextlib.closing(sqlite3.connect(parlour.path, isolation_level=None)) as connection:
        connection.execute("INSERT INTO preferences VALUES (1, 2, '{}')")
        connection.execute("UPDATE games SET opened_at = ?", (OPENING_TIME + 60,))
        connection.execute("DELETE FROM open_tables")
    parlour.clock.time += DAY
    if not is_same_application:
        become_another_application(parlour)
    await parlour.start()
    await run_for(parlour, 91)
    assert ((1, 2, "{}") in tables_of(parlour)["preferences"]) != is_same_application
    assert tables_of(parlour)["games"]
