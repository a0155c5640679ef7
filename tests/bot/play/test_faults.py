"""Whatever Discord or the disk does, the game goes on with no move lost or made twice."""

import asyncio
import contextlib
import logging
import re
import sqlite3

import pytest

from bot.base.store import database
from tests.bot.deadlines import due
from tests.bot.hands import with_pinfu_in_south
from tests.bot.one_hand import Hand
from tests.bot.parlour import HANDLERS, labels, words_of


def forgive_errors(caplog, count):
    assert sum(record.levelno >= logging.ERROR for record in caplog.records) == count
    caplog.clear()


@pytest.fixture
async def hand(parlour):
    return await Hand.dealt(parlour)


@pytest.mark.parametrize(("code", "status"), [(10062, None), (40060, None), (0, 503)])
async def test_an_answer_that_fails_keeps_the_move_and_redraws(parlour, hand, code, status):
    fault = parlour.sandbox.fail(code, status=status, path="^/interactions/")
    await hand.play()
    assert fault.hits
    assert "Aki (East): 25,000. River: 9m." in words_of(parlour.panel(parlour.aki))
    await hand.finish()


@pytest.mark.parametrize("mishap", ["a crash", "a lost answer"])
async def test_a_first_panel_that_never_reached_the_bot_is_sent_again(parlour, monkeypatch, mishap):
    parlour.chance.stack(with_pinfu_in_south(), "9m 9p 1s 8s 8m", dora="1z")
    lobby = await parlour.open_lobby(parlour.aki, length="hand")
    if mishap == "a crash":
        with monkeypatch.context() as patch:
            patch.setattr("bot.chat.call.ChatCall.reply", lambda *_: asyncio.Future())  # only the deferral goes out
            await parlour.ben.press(lobby, "join")
            await parlour.services.database.drain()
            for task in asyncio.all_tasks():
                if task.get_name().startswith(HANDLERS):
                    task.cancel()
            await parlour.stop()
        await parlour.start()
    else:
        parlour.sandbox.fail(status=503, path="^/interactions/", applied=True)
        await parlour.press(parlour.ben, lobby, "join")
    for person in (parlour.cho, parlour.dai):
        await parlour.press(person, lobby, "join")
    assert parlour.panel(parlour.ben).ephemeral
    await Hand(parlour, parlour.channel).finish()


@pytest.mark.parametrize("code", [10015, 50027])
async def test_a_dead_token_is_never_tried_again(parlour, hand, code):
    parlour.sandbox.kill_tokens(parlour.dai, code)
    await hand.play(3)
    assert parlour.sandbox.refusals[code] == 1
    await parlour.wait(3)
    (ping,) = (message for message in parlour.channel.messages() if message.mentions == [parlour.dai])
    await parlour.press(parlour.dai, ping, "My hand")
    await hand.finish()


async def test_a_panel_says_so_before_its_token_dies(parlour):
    parlour.chance.stack(with_pinfu_in_south(), "9m 9p 1s 8s 8m", dora="1z")
    await parlour.sit(*parlour.people, length="hand", clock="relaxed")
    hand = Hand(parlour, parlour.channel)
    for _ in range(3):
        await parlour.wait(310)
        await hand.play()
    assert "Press Refresh" in parlour.panel(parlour.dai).text
    assert parlour.sandbox.refusals[50027] == 0
    await parlour.tap(parlour.dai, "Refresh")
    await hand.finish()


@pytest.mark.parametrize("told", [True, False])
async def test_a_deleted_table_is_posted_again(parlour, hand, told):
    old = parlour.table()
    old.delete() if told else parlour.sandbox.fail(10008, path="^/channels/.*/messages/")
    await hand.play()
    await parlour.until(lambda: parlour.posted("table") and parlour.table() is not old)
    assert "River: 9m" in words_of(parlour.table())
    await hand.finish()


async def test_a_deleted_panel_is_forgotten(parlour, hand):
    parlour.panel(parlour.dai).delete()
    await hand.play(3)
    assert parlour.sandbox.refusals[10008] == 1
    await parlour.press(parlour.dai, parlour.table(), "My hand")
    await hand.finish()


@pytest.mark.parametrize("how", [10003, 10004, "channel", "thread"])
async def test_a_lost_channel_frees_its_players(parlour, how):
    elsewhere = parlour.sandbox.add_channel(parlour.guild)
    place = parlour.sandbox.add_thread(parlour.channel) if how == "thread" else parlour.channel
    hand = await Hand.dealt(parlour, place)
    if isinstance(how, int):
        parlour.sandbox.fail(how)
        await hand.play()
    else:
        place.delete()
        await parlour.command(parlour.aki, "mahjong hand", elsewhere)  # by now the gateway has told the bot
    assert (await parlour.open_lobby(parlour.ben, elsewhere)).controls("join")


@pytest.mark.parametrize("permission", ["view_channel", "attach_files"])
async def test_lost_access_pauses_the_table_and_does_not_loop(parlour, hand, permission):
    parlour.channel.deny(permission)
    await hand.play()
    assert "can no longer post" in parlour.panel(parlour.ben).text
    await parlour.wait(120)
    assert parlour.sandbox.refusals[50001] + parlour.sandbox.refusals[50013] == 1
    parlour.channel.restore_permissions()
    await parlour.tap(parlour.ben, "Resume")
    await hand.finish()


async def test_an_archived_thread_is_reopened_and_a_locked_one_pauses(parlour):
    thread = parlour.sandbox.add_thread(parlour.channel)
    hand = await Hand.dealt(parlour, thread)
    parlour.sandbox.fail(50083)
    await hand.play()
    assert "River: 9m" in words_of(parlour.table(thread))
    locked = parlour.sandbox.fail(160005, times=None)
    await hand.play()
    assert "thread is locked" in parlour.panel(parlour.cho, thread).text
    locked.clear()
    await parlour.tap(parlour.cho, "Resume", channel=thread)
    await hand.finish()


async def test_automod_gets_the_table_without_names(parlour, hand):
    parlour.sandbox.fail(200000)
    await hand.play()
    assert "Player 1 (East): 25,000. River: 9m." in words_of(parlour.table())
    assert "Aki" not in words_of(parlour.table())
    await hand.finish()


@pytest.mark.parametrize("status", [429, 503])
async def test_public_messages_are_tried_again(parlour, hand, status):
    await hand.play(5)
    fault = parlour.sandbox.fail(status=status, path="^/channels/", times=2)
    await hand.finish()
    assert fault.hits == 2


async def test_a_post_whose_answer_is_lost_is_not_doubled(parlour, hand):
    await hand.play(5)
    parlour.sandbox.fail(status=503, method="POST", path="^/channels/", times=3, applied=True)
    await hand.finish()


async def test_slow_answers(parlour, hand):
    await hand.play(4)
    parlour.sandbox.latency = 0.4
    await hand.finish()


async def test_the_gateway_resumes_and_logs_in_afresh(parlour, hand):
    sandbox = parlour.sandbox
    sandbox.reconnect()
    await parlour.until(lambda: sandbox.resumes == 1)
    await hand.play(2)
    sandbox.invalidate_sessions()
    await parlour.until(lambda: sandbox.logins == 2)
    await hand.finish()


async def test_a_locked_database_refuses_the_move_and_stops_the_clock(open_parlour, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.02)
    parlour = await open_parlour()
    hand = await Hand.dealt(parlour)
    with contextlib.closing(sqlite3.connect(parlour.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        await parlour.tap(parlour.aki, "9m")
        assert "could not be saved" in parlour.panel(parlour.aki).text
        await parlour.wait(15)
        assert "River" not in words_of(parlour.table())
    await parlour.wait(3)
    assert due(parlour, parlour.aki) == 60
    await hand.finish()


async def test_six_commands_behind_a_lock_are_each_told_why(parlour, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.2)
    people = [parlour.sandbox.add_person(f"Guest {number}") for number in range(6)]
    channels = [parlour.sandbox.add_channel(parlour.guild) for _ in people]
    with contextlib.closing(sqlite3.connect(parlour.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        answers = await asyncio.gather(*map(parlour.open_lobby, people, channels))
    assert all("could not be saved" in answer.text for answer in answers)


async def test_a_full_disk_refuses_the_move(parlour, hand):
    async def limit(pages):
        async with parlour.services.database.transaction() as transaction:
            await transaction.execute_fetchall(f"PRAGMA max_page_count = {pages}")

    await hand.play(5)
    await parlour.services.database.write("CREATE TABLE ballast (weight BLOB)")
    await parlour.services.database.write(
        "CREATE TRIGGER grow AFTER INSERT ON steps BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END"
    )
    await limit(1)  # SQLite then answers as it does on a full disk
    await parlour.tap(parlour.ben, "Ron")
    assert "database is full" in parlour.panel(parlour.ben).text
    assert parlour.posted("result") == []
    await limit(100_000)
    await hand.finish()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET events = '[{' WHERE game_id = 2",
        """UPDATE steps SET events = '[["Nonsense"]]' WHERE game_id = 2""",
        "UPDATE steps SET number = 7 WHERE game_id = 2",
        "UPDATE open_tables SET sitting = 'null' WHERE game_id = 2",
        "UPDATE games SET rules = 'lost' WHERE id = 2",
    ],
)
async def test_an_unreadable_table_stops_alone(parlour, hand, caplog, damage):
    eri, room = parlour.sandbox.add_person("Eri"), parlour.sandbox.add_channel(parlour.guild)
    broken = await parlour.sit(eri, channel=room)
    await parlour.services.database.write(damage)
    await parlour.restart()
    assert "Something went wrong" in broken.text
    forgive_errors(caplog, 1)
    await parlour.restart()
    assert (await parlour.open_lobby(eri, room)).controls("join")
    await hand.finish()


async def test_a_table_whose_referee_raises_stops_alone(parlour, hand, caplog, monkeypatch):
    eri = parlour.sandbox.add_person("Eri")
    room = parlour.sandbox.add_channel(parlour.guild)
    broken = await parlour.sit(eri, channel=room)
    panel = parlour.panel(eri, room)
    with monkeypatch.context() as patch:
        patch.setattr("bot.tables.runner._answer", lambda *_: 1 / 0)
        await parlour.press(eri, panel, panel.controls("move")[0])
    assert "Something went wrong" in broken.text
    assert "Something went wrong" in panel.text
    forgive_errors(caplog, 1)
    assert (await parlour.open_lobby(eri, room)).controls("join")
    await hand.finish()


async def test_a_computer_player_that_raises_discards_what_it_draws(parlour, caplog, monkeypatch):
    parlour.chance.stack(with_pinfu_in_south(), "9m 9p 1s 8s 9m", dora="1z")
    await parlour.sit(parlour.aki)
    monkeypatch.setattr("bot.tables.runner.choose", lambda *_: 1 / 0)
    await parlour.tap(parlour.aki, "No calls", "9m")
    assert re.search("9p · .+ 1s · .+ 8s", parlour.panel(parlour.aki).text)
    assert "could not choose" in caplog.text
    caplog.clear()


async def test_a_picture_that_fails_leaves_its_words(parlour, hand, caplog, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.play.board.screens.table_picture", lambda *_: 1 / 0)
        table = parlour.table()
        await hand.play()
    assert "River\\: 9m" in table.text
    assert "My hand" in labels(table)
    forgive_errors(caplog, 1)
    await hand.finish()
