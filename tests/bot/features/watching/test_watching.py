"""The broadcast, the lines under a live table, picks and the recap, by pressing buttons."""

import asyncio
import contextlib

import pytest

from bot.base.pacing import Pacer
from bot.chat.channels import Channel
from bot.features.watching import broadcast
from tests.bot.erasing import forget
from tests.bot.managing import set_default
from tests.bot.parlour import labels, words_of
from tests.bot.preferring import choose
from tests.bot.quick_hands import play_quick_hand, quick_table


def thread_of(parlour):
    return next((channel for channel in parlour.guild.channels if channel.parent), None)


@pytest.fixture
def emi(parlour):
    return parlour.sandbox.add_person("Emi")


async def test_the_option_the_switch_and_the_default_all_show_in_the_lobby(parlour):
    lobby = await parlour.open_lobby(parlour.aki)
    assert "Broadcast on" not in lobby.text
    assert "Join" in (await parlour.press(parlour.ben, lobby, "broadcast")).text and "Broadcast on" not in lobby.text
    await parlour.press(parlour.ben, lobby, "join")
    await parlour.press(parlour.aki, lobby, "broadcast")
    await parlour.wait(6)
    assert "Broadcast on" in lobby.text and parlour.ben in parlour.channel.messages()[-1].mentions
    await parlour.restart()
    shown = lobby.snapshot()
    await parlour.press(parlour.ben, lobby, "join")
    await parlour.press(parlour.aki, lobby, "start")
    assert "already" in (await parlour.press(parlour.aki, shown, "broadcast")).text
    assert "📺 Broadcast" in labels(parlour.table())
    assert "Broadcast:** on" in (await set_default(parlour, "broadcast", "open")).text
    assert "Broadcast on" in (await parlour.open_lobby(parlour.cho)).text
    assert "Broadcast on" not in (await parlour.open_lobby(parlour.dai, watch="closed")).text


async def test_a_hand_plays_back_in_a_thread_at_its_pace_and_on_through_a_restart(open_parlour):
    parlour = await open_parlour(pace=1)
    parlour.guild.allow("create_public_threads")
    await quick_table(parlour)
    await parlour.wait(60)
    assert thread_of(parlour) is None
    await play_quick_hand(parlour, 0)
    (playback,) = parlour.posted("broadcast", thread_of(parlour))
    assert "Ben waits on 5m / 8m" in playback.text and words_of(playback).count("Hand: ") == 4
    assert "would deal in with 8m" in words_of(playback) and not parlour.posted("broadcast")
    await parlour.wait(6)
    assert "1 of 2" in playback.text
    await parlour.restart()
    await parlour.wait(30)
    assert "Ron! Ben wins on Aki's 8m" in playback.text
    await play_quick_hand(parlour, 1)
    assert [len(parlour.guild.channels), len(parlour.posted("broadcast", thread_of(parlour)))] == [2, 2]


async def test_a_channel_with_no_turn_to_spare_still_gets_each_hands_deal_and_end(open_parlour, monkeypatch):
    monkeypatch.setattr(Pacer, "wait_for_spare", lambda _: asyncio.Event().wait())
    monkeypatch.setattr(broadcast, "PATIENCE", 0)
    parlour = await open_parlour(pace=1)
    await quick_table(parlour)
    await play_quick_hand(parlour, 0)
    await parlour.wait(15)
    (first,) = parlour.posted("broadcast")
    assert "East 1" in first.text and "1 of 2" in first.text
    await play_quick_hand(parlour, 1)
    assert "Ron! Ben" in first.text and "East 2" in parlour.posted("broadcast")[1].text


async def test_the_standings_and_the_recap_do_not_wait_and_the_last_hand_outlives_its_table(open_parlour):
    parlour = await open_parlour(pace=1)
    emi = parlour.sandbox.add_person("Emi")
    await quick_table(parlour)
    picks = await parlour.press(emi, parlour.table(), "pick")
    await parlour.press(emi, picks, "Ben")
    await parlour.press(emi, picks, "Aki")
    assert "picked **Aki**" in picks.text
    assert "for spectators" in (await parlour.press(parlour.ben, parlour.table(), "pick")).text
    for hand in range(3):
        await play_quick_hand(parlour, hand)
    assert "Picks have closed" in (await parlour.press(emi, picks, "Ben")).text
    assert "The hand before\\: Dai won (2 han 30 fu)" in parlour.table().text
    assert "Aki, for 3rd\\: ron 2,300 · direct 1,300" in parlour.table().text
    assert "For 3rd: ron 2,300 · direct 1,300" in parlour.panel(parlour.aki).text
    assert "you lead by 2,000" in parlour.panel(parlour.dai).text
    await play_quick_hand(parlour, 3)
    assert (
        not parlour.bot.app.tables.by_game
        and "The last hand! Dai leads by 2,000" in parlour.posted("broadcast")[-1].text
    )
    (recap,) = parlour.posted("recap")
    assert recap.id > parlour.posted("standings")[0].id
    assert "picked the winner: 1 of 1" in words_of(recap) and "Picked by 1" in words_of(recap)
    await parlour.restart()
    await parlour.wait(60)
    assert ["Ron!" in playback.text for playback in parlour.posted("broadcast")] == [True] * 4
    await parlour.restart(downtime=600)
    assert len(parlour.posted("recap")) == 1 and len(parlour.posted("broadcast")) == 4
    assert "Ron! Aki" in (await parlour.press(emi, parlour.posted("broadcast")[-1], "watch")).text


async def test_a_playback_begins_only_after_its_result_card_and_the_last_after_the_standings(parlour):
    await quick_table(parlour)
    fault = parlour.sandbox.fail(status=503, times=None, method="PATCH", path="^/channels/")
    await parlour.discard_drawn(parlour.aki)
    await parlour.tap(parlour.ben, "Ron")
    assert not parlour.posted("result") and not parlour.posted("broadcast")
    fault.clear()
    await parlour.wait(15)
    for person in parlour.people:
        if "The hand is over" in (panel := parlour.panel(person)).text and panel.controls("move"):
            await parlour.press(person, panel, "move")
    for hand in range(1, 4):
        await play_quick_hand(parlour, hand)
    playbacks = parlour.posted("broadcast")
    assert all(card.id < playback.id for card, playback in zip(parlour.posted("result"), playbacks, strict=True))
    assert parlour.posted("standings")[0].id < playbacks[-1].id


@pytest.mark.parametrize("hands", [1, 4], ids=["open-table", "released-table"])
async def test_someone_forgotten_during_a_playback_is_anonymous_in_its_next_moment(open_parlour, hands):
    parlour = await open_parlour(pace=1)
    await quick_table(parlour)
    for hand in range(hands):
        await play_quick_hand(parlour, hand)
    playback = parlour.posted("broadcast")[-1]
    assert "1 of 2" in playback.text and "Aki" in words_of(playback)
    assert bool(parlour.bot.app.tables.by_game) == (hands == 1)
    await forget(parlour, parlour.aki)
    await parlour.wait(15)
    assert "Ron!" in playback.text and "Anonymous" in playback.text and "Aki" not in words_of(playback)


async def test_a_recap_that_waits_for_its_channel_leaves_out_someone_forgotten_meanwhile(parlour, monkeypatch):
    await quick_table(parlour, watch="closed")
    for hand in range(3):
        await play_quick_hand(parlour, hand)
    question = await parlour.command(parlour.cho, "mahjong forget-me")
    usual_turn = Channel.turn

    @contextlib.asynccontextmanager
    async def slow_turn(channel, owner):
        if owner == "club" and question.controls("forget"):
            await parlour.cho.press(question, f"forget:{parlour.cho.id}:here")
            await parlour.sandbox.until(lambda: not question.controls("forget"), 60)
        async with usual_turn(channel, owner):
            yield

    monkeypatch.setattr(Channel, "turn", slow_turn)
    await play_quick_hand(parlour, 3)
    (recap,) = parlour.posted("recap")
    assert "Anonymous" in words_of(recap) and "Cho" not in words_of(recap)


async def test_a_recap_that_discord_would_not_take_is_posted_after_a_restart(parlour):
    await quick_table(parlour, watch="closed")
    for hand in range(3):
        await play_quick_hand(parlour, hand)
    parlour.guild.block_word("The story of")
    await play_quick_hand(parlour, 3)
    assert parlour.posted("standings") and not parlour.posted("recap") and not parlour.posted("broadcast")
    parlour.guild.blocked_words.clear()
    await parlour.restart()
    assert len(parlour.posted("recap")) == 1


async def test_a_failing_broadcast_stops_no_clock_and_a_lost_thread_moves_it_to_the_channel(open_parlour):
    parlour = await open_parlour(pace=1)
    parlour.guild.allow("create_public_threads")
    await quick_table(parlour)
    await play_quick_hand(parlour, 0)
    outage = parlour.sandbox.fail(status=503, times=None, path=f"/channels/{thread_of(parlour).id}/")
    await parlour.wait(30)
    (runner,) = parlour.bot.app.tables.by_game.values()
    assert (
        runner.clocks_run
        and runner.snapshot.due
        and "1 of 2" in parlour.posted("broadcast", thread_of(parlour))[0].text
    )
    outage.clear()
    thread_of(parlour).delete()
    await parlour.wait(30)
    assert "Ron! Ben" in parlour.posted("broadcast")[0].text


async def test_a_deleted_playback_comes_back_and_a_blocked_name_is_left_out(open_parlour):
    parlour = await open_parlour(pace=1)
    await quick_table(parlour)
    await play_quick_hand(parlour, 0)
    parlour.posted("broadcast")[0].delete()
    parlour.guild.block_word("Aki")
    await parlour.wait(30)
    assert "Ron! Player 2 wins on Player 1's 8m" in parlour.posted("broadcast")[0].text


async def test_stepping_privately_reaches_only_hands_that_have_ended(parlour, emi):
    await quick_table(parlour)
    assert "when this hand has ended" in (await parlour.press(emi, parlour.table(), "watch")).text
    await play_quick_hand(parlour, 0)
    stepper = await parlour.press(emi, parlour.table(), "watch")
    assert stepper.viewer is emi and labels(stepper) == ["▶"]
    await parlour.press(emi, stepper, "▶")
    assert "Ron! Ben" in stepper.text
    await parlour.press(emi, stepper, "watched:1:1:0", forged=True)
    assert "East 1" in stepper.text
    await choose(parlour, emi, "Text only")
    await parlour.press(emi, stepper, "▶")
    assert not stepper.files and stepper.text.count("Hand\\: ") == 4
    elsewhere = await parlour.follow(emi, "Watch", channel=parlour.sandbox.add_channel(parlour.sandbox.add_guild()))
    assert "No game is being played" in elsewhere.text
    assert "no finished game" in (await parlour.press(emi, elsewhere, "watch:1:0:0", forged=True)).text


async def test_a_table_without_a_broadcast_opens_no_hand_and_is_listed_with_its_scores(parlour, emi):
    await quick_table(parlour, watch="closed")
    await play_quick_hand(parlour, 0)
    assert "no broadcast" in (await parlour.press(emi, parlour.table(), "watch:1:0:0", forged=True)).text
    await parlour.open_lobby(emi)
    listed = (await parlour.follow(emi, "tables")).text
    assert "East 2" in listed and listed.endswith("**32,000** Ben\n**30,000** Cho\n**30,000** Dai\n**28,000** Aki")
    assert f"/{parlour.channel.id}/{parlour.table().id})" in listed and "Game 2" not in listed


async def test_a_table_is_not_listed_for_someone_who_cannot_open_its_channel(parlour, emi):
    staff_room = parlour.sandbox.add_channel(parlour.guild)
    staff_room.hide_from(emi)
    await parlour.sit(parlour.aki, channel=staff_room)
    assert "Aki" in (await parlour.follow(parlour.ben, "tables")).text
    assert "No game" in (await parlour.follow(emi, "tables")).text


async def test_in_japanese_with_three_seats_and_a_house_rule(open_parlour):
    parlour = await open_parlour(locale="ja")
    parlour.chance.stack(["123456789p234s1z"], "1z", rules="majsoul3+red=0")
    await parlour.sit(parlour.aki, length="hand", rules="majsoul3+red=0", watch="open")
    await parlour.tap(parlour.aki, "ツモ")
    (playback,) = parlour.posted("broadcast")
    assert "ツモ！Akiが" in playback.text and words_of(playback).count("手牌：") == 3
    assert not parlour.posted("recap")
