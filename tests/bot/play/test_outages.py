"""Refusals, silence and outages stop clocks, and never end a game."""

import asyncio
import contextlib
import gc
import shutil
import sqlite3
import time
import weakref
from datetime import UTC, datetime

import pytest

from bot.base import clock
from bot.chat import gateway_watch, wire
from bot.chat.message import timestamp
from bot.play.panel.requests import PanelRequests
from tests.bot.deadlines import due
from tests.bot.hands import with_pinfu_in_south
from tests.bot.one_hand import Hand, stored_moves
from tests.bot.parlour import labels, pictures, words_of
from tests.bot.past import deal_a_win
from tests.bot.preferring import choose

ODD = [(0, 403), (0, 400), (0, 404), (0, 408), (400001, 400), (40004, 403), (40333, 403), (50035, 400)]
EVERYWHERE = "^/(interactions|webhooks|channels)/"


@pytest.fixture
async def hand(parlour):
    return await Hand.dealt(parlour)


async def test_one_odd_refusal_on_any_route_changes_nothing(parlour, hand):
    faults = []
    for code, status in ODD:
        for path in "^/channels/", "^/webhooks/", "^/interactions/":
            faults.append(parlour.sandbox.fail(code, status=status, path=path))
        await parlour.tap(parlour.dai, "More", "Step away")
        await parlour.press(parlour.dai, parlour.table(), "My hand")
    assert all(fault.hits for fault in faults)
    await hand.finish()


async def test_refused_uploads_leave_the_game_in_words_until_they_work_again(parlour, hand):
    fault = parlour.sandbox.fail(400001, status=400, times=None, only_uploads=True)
    table = parlour.table()
    await hand.play()
    ben = parlour.panel(parlour.ben)
    assert not ben.files and "**E** Aki 25,000\n9m" in ben.text
    assert not table.files and "River\\: 9m" in table.text
    assert due(parlour, parlour.ben) == 60
    fault.clear()
    await parlour.wait(1)
    await hand.play()
    assert pictures(table, "table")
    await parlour.wait(59)
    assert pictures(ben, "hand")
    await hand.finish()


async def test_standings_that_went_without_their_picture_get_it_later(parlour, hand):
    await hand.play(5)
    fault = parlour.sandbox.fail(400001, status=400, times=None, only_uploads=True)
    await hand.play()
    standings = parlour.channel.find("rematch")
    assert "33,000" in standings.text
    fault.clear()
    await parlour.wait(30)
    assert parlour.posted("standings") == [standings]


@pytest.mark.parametrize("status", [403, 408])
async def test_five_minutes_of_failing_requests_cost_nobody_time(parlour, hand, status):
    outage = parlour.sandbox.fail(status=status, path=EVERYWHERE, times=None)
    await parlour.aki.press(parlour.panel(parlour.aki), nine_man(parlour), forged=True)
    hand.made += 1
    await parlour.settle()
    await parlour.wait(300)
    assert stored_moves(parlour.path) == ["discard 9m"]
    outage.clear()
    await parlour.wait(15)
    assert 45 <= due(parlour, parlour.ben) <= 60
    await hand.finish()


def nine_man(parlour):
    parlour.sandbox.world.interactions.wait_for_retry = 0.3  # nothing will answer it
    return next(control for control in parlour.panel(parlour.aki).controls("move") if control.label == "9m")


async def test_only_the_seat_whose_turn_cannot_be_shown_stops(parlour, hand):
    await hand.play(4)
    tokens = [each.token for each in parlour.sandbox.world.interactions.by_token.values() if each.person is parlour.ben]
    outage = parlour.sandbox.fail(status=403, path="|".join(tokens), times=None)
    assert due(parlour, parlour.aki) == 60
    await hand.play()
    await parlour.wait(200)
    assert parlour.posted("result") == []
    outage.clear()
    await parlour.wait(15)
    await hand.finish()


async def test_a_channel_that_refuses_everything_stops_the_clocks_while_play_goes_on(parlour, hand):
    outage = parlour.sandbox.fail(status=403, path="^/channels/", times=None)
    await hand.play()
    assert "clock is stopped" in parlour.panel(parlour.ben).text
    await parlour.wait(600)
    await hand.play(5)
    outage.clear()
    await parlour.wait(15)
    await hand.finish()


async def test_a_channel_that_is_shut_for_hours_keeps_its_game(parlour, hand):
    parlour.channel.deny("send_messages", "attach_files")
    await hand.play()
    await parlour.stop()
    await parlour.start()
    await parlour.wait(31 * 60)
    parlour.channel.restore_permissions()
    for person in parlour.people:
        await parlour.command(person, "mahjong hand")
    await hand.finish()


async def test_a_silent_gateway_stops_the_clocks_within_seconds(parlour, hand, monkeypatch):
    monkeypatch.setattr(gateway_watch, "QUIET", 0)
    monkeypatch.setattr(gateway_watch, "PATIENCE", 0)
    parlour.sandbox.mute_gateway(True)
    await parlour.wait(300)
    assert stored_moves(parlour.path) == []
    monkeypatch.setattr(gateway_watch, "QUIET", 1000)
    parlour.sandbox.mute_gateway(False)
    await parlour.command(parlour.ben, "mahjong settings")
    await parlour.wait(1)
    assert due(parlour, parlour.aki) > 0
    await hand.finish()


@pytest.mark.parametrize("path", ["^/channels/", "^/webhooks/"])
async def test_a_request_that_is_never_answered_is_given_up_and_made_again(parlour, hand, monkeypatch, path):
    for name in "TEXT_TIMEOUT", "CHANNEL_TIMEOUT", "UPLOAD_TIMEOUT", "FIRST_UPLOAD_TIMEOUT":
        monkeypatch.setattr(wire, name, 0.5)
    fault = parlour.sandbox.fail(path=path, hangs=True)
    await hand.play()
    await parlour.wait(20)
    assert fault.hits
    assert "River: 9m" in words_of(parlour.table())
    assert all("Aki 9m" in parlour.panel(person).text for person in parlour.people)
    monkeypatch.undo()
    await hand.finish()
    # On a busy machine, so short a timeout can also give up an answer that has arrived, and send it again.
    parlour.sandbox.violations[:] = [each for each in parlour.sandbox.violations if "40060" not in each]


async def test_a_channel_whose_uploads_are_all_slow_still_gets_its_pictures(parlour, hand, monkeypatch):
    monkeypatch.setattr(wire, "FIRST_UPLOAD_TIMEOUT", 0.02)
    parlour.sandbox.upload = 0.1
    await hand.play(2)
    assert "River: 9p" in parlour.table().files[0].alt


@pytest.mark.parametrize("first", ["tile", "hand"])
async def test_the_newest_panel_wins_in_whatever_order_answers_land(parlour, hand, first):
    aki = parlour.aki
    for delay in 0, 0.02, 0.05:
        old = parlour.panel(aki)
        presses = [lambda old=old: aki.press(old, "switch"), lambda: aki.press(parlour.table(), "hand")]
        parlour.sandbox.latency = 0.15
        sooner, later = presses if first == "tile" else reversed(presses)
        pressing = asyncio.create_task(sooner())
        await asyncio.sleep(delay)
        await later()
        await pressing
        await parlour.settle()
        (panel,) = [message for message in parlour.channel.messages(aki) if message.ephemeral]
        assert panel.id > old.id and panel.controls("move")
    parlour.sandbox.latency = 0
    await hand.finish()


async def test_a_picture_that_goes_to_a_replaced_panel_is_sent_to_the_new_one_too(parlour, hand, monkeypatch):
    send_picture = PanelRequests.send_picture

    async def replaced_first(requests, link, *what):
        monkeypatch.undo()
        await parlour.aki.press(parlour.table(), "hand")
        while requests._links.present is link:
            await asyncio.sleep(0.01)
        await send_picture(requests, link, *what)

    monkeypatch.setattr(PanelRequests, "send_picture", replaced_first)
    await parlour.press(parlour.aki, parlour.table(), "hand")
    assert pictures(parlour.panel(parlour.aki), "hand")
    await hand.finish()


async def test_a_token_is_stored_before_join_is_answered(parlour):
    lobby = await parlour.open_lobby(parlour.aki)
    parlour.sandbox.latency = 0.05
    interaction = await parlour.ben.press(lobby, "join")
    with contextlib.closing(sqlite3.connect(parlour.path)) as connection:
        stored = connection.execute("SELECT token FROM panels UNION SELECT token FROM spare_panels").fetchall()
    assert (interaction.token,) in stored
    await parlour.settle()


async def test_a_game_does_not_start_until_an_answer_has_reached_whoever_starts_it(parlour):
    aki = parlour.aki
    fault = parlour.sandbox.fail(10062, times=None)
    await aki.command(parlour.channel, "mahjong start")
    await parlour.wait(60)
    lobby = parlour.channel.find("start")
    assert not (await aki.press(lobby, "start")).answered
    await parlour.settle()
    assert not parlour.posted("table")
    fault.clear()
    await parlour.press(aki, lobby, "start")
    assert parlour.posted("table") and parlour.panel(aki).controls("move")
    assert sum(message.ephemeral for message in parlour.channel.messages(aki)) == 1


async def test_two_writes_that_are_answered_out_of_order_leave_a_true_panel(parlour, monkeypatch):
    """A slow answer lands on top of the picture that overtook it, and yet is the first to be confirmed."""
    respond, edit_reply = wire.Wire.respond, wire.Wire.edit_reply
    picture_landed, answered = asyncio.Event(), asyncio.Event()

    async def slow_respond(*arguments):
        await picture_landed.wait()
        await respond(*arguments)
        answered.set()

    async def edit_confirmed_late(self, token, message_id, payload):
        message = await edit_reply(self, token, message_id, payload)
        if any(file.data for file in payload.files):
            picture_landed.set()
            await answered.wait()
        return message

    await choose(parlour, parlour.aki, "Data saver")
    await parlour.sit(parlour.aki)
    monkeypatch.setattr("bot.play.panel.writes.PATIENCE", 0.01)
    monkeypatch.setattr(wire.Wire, "respond", slow_respond)
    monkeypatch.setattr(wire.Wire, "edit_reply", edit_confirmed_late)
    await parlour.press(parlour.aki, parlour.panel(parlour.aki), "picture")
    assert answered.is_set() and pictures(parlour.panel(parlour.aki), "hand")


async def test_a_finished_table_does_not_stay_in_memory(parlour, hand):
    runner = weakref.ref(parlour.bot.app.tables.seating(parlour.guild.id, parlour.aki.id))
    await hand.finish()
    await parlour.wait(60)
    gc.collect()
    assert runner() is None


async def test_dead_tokens_are_deleted(parlour):
    await parlour.sit(parlour.aki, clock="none")
    query = "SELECT token FROM panels UNION SELECT token FROM spare_panels"
    assert await parlour.services.database.read(query)
    await parlour.restart(downtime=15 * 60)
    assert await parlour.services.database.read(query) == []


@pytest.mark.parametrize("times", [1, 2])
async def test_a_deferred_reply_that_automod_refuses_is_sent_without_users_text(parlour, monkeypatch, times):
    monkeypatch.setattr("bot.chat.call.COMMAND_PATIENCE", 1e-6)
    parlour.sandbox.fail(200000, path="^/webhooks/", times=times)
    answer = await parlour.command(parlour.aki, "mahjong profile")
    assert not answer.thinking and pictures(answer)
    assert "Aki" not in words_of(answer)
    assert ("AutoMod" in answer.text) == (times == 2)


async def test_a_ping_is_plain_content_that_names_the_table(parlour, hand):
    await parlour.wait(20)
    ping = parlour.channel.messages()[-1]
    assert ping.sent["content"] == f"<@{parlour.aki.id}>, it is your move: Maru-Jan · One hand, game 1."
    assert not ping.payload["flags"] & 1 << 15
    assert labels(ping) == ["My hand"]


async def test_a_table_too_old_to_edit_is_posted_again(parlour, hand):
    old = parlour.table()
    parlour.sandbox.fail(30046, status=429, method="PATCH", path="^/channels/", times=5)
    await hand.play()
    assert old.deleted and "River: 9m" in words_of(parlour.table())
    await hand.finish()


async def test_edits_of_an_old_message_are_paced(parlour, monkeypatch):
    paced = []
    real = parlour.services.rates.of_old_messages
    monkeypatch.setattr(
        parlour.services.rates, "of_old_messages", lambda channel: paced.append(channel) or real(channel)
    )
    monkeypatch.setattr("discord.utils.utcnow", lambda: datetime.fromtimestamp(parlour.clock.now(), UTC))
    hand = await Hand.dealt(parlour)
    await hand.play()
    assert paced == []
    monkeypatch.setattr("discord.utils.utcnow", lambda: datetime.fromtimestamp(parlour.clock.now() + 3601, UTC))
    await hand.play()
    assert paced == [parlour.channel.id]


async def test_a_voice_channels_chat_needs_connect(parlour):
    voice = parlour.sandbox.add_voice_channel(parlour.guild)
    voice.deny("connect")
    assert "Connect" in (await parlour.open_lobby(parlour.aki, voice)).text


async def test_after_a_restore_an_older_post_never_opens_another_game(parlour, tmp_path):
    await parlour.stop()
    shutil.copy(parlour.path, tmp_path / "backup")
    await parlour.start()
    await deal_a_win(parlour, parlour.aki)
    lost = await parlour.play(parlour.aki)
    await parlour.stop()
    shutil.copy(tmp_path / "backup", parlour.path)
    await parlour.start()
    await deal_a_win(parlour, parlour.ben)
    assert "backup" in (await parlour.press(parlour.ben, parlour.posted("table")[0], "My hand")).text
    newer = await parlour.play(parlour.ben)
    assert newer.controls("replay")[0].custom_id == lost.controls("replay")[0].custom_id
    for button in "Replay", "Review", "Rematch":
        assert "backup" in (await parlour.press(parlour.aki, lost, button)).text
    assert "Ben" in words_of(await parlour.press(parlour.aki, newer, "Replay"))


@pytest.mark.parametrize("step", [-3600, 3600])
async def test_a_step_of_the_systems_clock_moves_only_what_people_are_told(monkeypatch, step):
    real = time.time
    before = clock.Clock().now()
    monkeypatch.setattr(time, "time", lambda: real() + step)
    assert 0 <= clock.Clock().now() - before < 600
    assert timestamp(1_000_000) == f"<t:{1_000_000 + step}:R>"


async def test_a_tournament_goes_on_through_odd_refusals(parlour):
    parlour.chance.stack(with_pinfu_in_south(), "9m")
    await parlour.command(parlour.aki, "mahjong-mod tournament", rounds=1)
    for person in parlour.aki, parlour.ben:
        parlour.sandbox.fail(status=403, path="^/channels/", times=6)
        await parlour.press(person, parlour.channel.find("tournament"), "Enter")
        await parlour.wait(10)
        assert person.name in parlour.channel.find("tournament").text
