"""A panel answers at once, keeps its buttons in place, and takes a quick thumb as it was meant."""

import asyncio
import json

import pytest

from bot.sandbox.protocol import walk
from tests.bot.dealing import deal
from tests.bot.hands import IDLE, PINFU, with_pinfu_in_south
from tests.bot.one_hand import stored_moves
from tests.bot.parlour import labels, pictures, words_of
from tests.bot.past import deal_a_win
from tests.bot.play.noise import NOISE
from tests.bot.preferring import choose


def control(panel, label):
    return next(each for each in panel.controls() if each.label.startswith(label))


async def tap_quickly(parlour, person, *wanted):
    """All on the panel as it was, over a slow network."""
    seen = parlour.panel(person).snapshot()
    parlour.sandbox.latency = 0.1
    taps = []
    for label in wanted:
        taps.append(asyncio.create_task(person.press(seen, control(seen, label))))
        await asyncio.sleep(0.005)
    await asyncio.gather(*taps)
    await parlour.settle()
    parlour.sandbox.latency = 0


async def test_buttons_go_first_and_one_picture_follows(open_parlour):
    parlour = await open_parlour(log=True)
    aki, ben, cho, _ = await deal(parlour, with_pinfu_in_south(), "9m 9p")
    parlour.sandbox.log.clear()
    await parlour.tap(aki, "9m")
    for person, uploads in (aki, [False, True]), (ben, [False, True]), (cho, [False]):
        assert [bool(each.uploads) for each in parlour.sandbox.log if each.audience is person] == uploads
        assert pictures(parlour.panel(person), "hand")
    parlour.sandbox.log.clear()
    await parlour.tap(ben, "Riichi", "✓Riichi", "More", "Back")
    assert not any(each.uploads for each in parlour.sandbox.log)


async def test_the_text_holds_what_a_decision_needs(parlour):
    aki, ben, cho, dai = await deal(parlour, with_pinfu_in_south(), "9m 9p 1s 8s 9m", dora="1z")
    await parlour.tap(aki, "9m")
    await parlour.tap(ben, "Riichi", "9p")
    assert "**Riichi: Ben**" in parlour.panel(dai).text
    await parlour.discard_drawn(cho, dai)
    assert (
        "Ben **Riichi** 9p · Cho 1s · Dai 8s\n-# **Riichi: Ben** · 🟥 Dora South · 65 left" in parlour.panel(aki).text
    )


async def test_every_page_fits_discords_limits_with_every_switch_on(parlour):
    await choose(parlour, parlour.aki, "Data saver", "✓Auto-sort", "Tap twice")
    await parlour.sit(parlour.aki, rules="majsoul3", hints=True)
    await parlour.press(parlour.aki, parlour.panel(parlour.aki), "picture")
    await parlour.tap(parlour.aki, "More")
    panel = parlour.panel(parlour.aki)
    assert pictures(panel, "hand") and {"Auto-pull", "Quick pace", "Move tiles"} <= set(labels(panel))
    assert len(list(walk(panel.sent["components"]))) <= 40


async def test_tap_twice_to_discard(parlour):
    await choose(parlour, parlour.aki, "Tap twice")
    aki, *_ = await deal(parlour, with_pinfu_in_south(), "9m")
    await parlour.tap(aki, "1m", "9m")
    assert "Tap 9m again" in parlour.panel(aki).text and stored_moves(parlour.path) == []
    await tap_quickly(parlour, aki, "East", "East")
    assert stored_moves(parlour.path) == ["discard 1z"]


@pytest.mark.parametrize(
    ("rules", "taps", "made"),
    [
        ("marujan", ["Riichi", "9p"], ["riichi 9p"]),
        ("marujan", ["Riichi", "2s"], []),
        ("darkness", ["Face down", "9p"], ["dark 9p"]),
        ("darkness", ["Riichi", "Face down", "9p"], ["dark-riichi 9p"]),
    ],
)
async def test_a_tile_tapped_before_the_panel_has_redrawn_means_what_was_meant(parlour, rules, taps, made):
    aki, *_ = await deal(parlour, [PINFU, *IDLE], "9p", rules)
    await tap_quickly(parlour, aki, *taps)
    assert stored_moves(parlour.path) == made
    assert made or "does not fit" in parlour.panel(aki).text


async def test_riichi_that_was_taken_back_is_not_declared(parlour):
    aki, *_ = await deal(parlour, [PINFU, *IDLE], "9p")
    await parlour.tap(aki, "Riichi")
    await tap_quickly(parlour, aki, "✓Riichi", "9p")
    assert stored_moves(parlour.path) == ["discard 9p"]


async def test_exchange_picks_are_all_kept_and_then_told(parlour):
    parlour.chance.wanted = {"right"}
    aki, ben, cho, dai = await deal(parlour, with_pinfu_in_south(), "9m", "asura")
    await tap_quickly(parlour, aki, "1m", "4m", "East")
    await parlour.tap(aki, "Pass these (3/3)")
    await parlour.tap(ben, "2s", "3s", "More", "Back", "4s", "Pass these (3/3)")
    await parlour.tap(cho, "1m", "4m", "7m", "Pass these")
    await parlour.tap(dai, "1s", "4s", "7s", "Pass these")
    assert "Passed 2s 3s 4s · got 1m 4m East" in parlour.panel(ben).text


async def test_bloodshed_says_that_the_three_are_of_one_suit_and_holds_to_it(parlour):
    await parlour.sit(parlour.aki, rules="bloodshed")
    assert "of one suit" in parlour.panel(parlour.aki).text
    offered = labels(parlour.panel(parlour.aki), "move")
    await tap_quickly(parlour, parlour.aki, offered[0], offered[-1])
    assert "does not fit" in parlour.panel(parlour.aki).text
    assert "Pass these (1/3)" in [each.label for each in parlour.panel(parlour.aki).controls(enabled=False)]


async def test_an_open_hand_with_no_yaku_is_told_that_it_cannot_win(parlour):
    aki, ben, *_ = await deal(parlour, [IDLE[0], "23m456p789s13s99p5z", *IDLE[1:]], "9m")
    await parlour.tap(aki, "1m")
    await parlour.tap(ben, "Chi", "White")
    assert "this hand cannot win" in parlour.panel(ben).text


async def test_dreamlands_cards_show_where_the_decision_is_made(parlour):
    parlour.chance.wanted = {"discipline", "overprepared", "glitter"}
    parlour.chance.stack([PINFU, *IDLE], "9p", rules="dreamland")
    await parlour.sit(*parlour.people, rules="dreamland")
    assert len(parlour.posted("cards")) == len(parlour.posted("table")) == 1
    panel = parlour.panel(parlour.aki)
    assert "no ron unless in riichi" in panel.text
    assert "Riichi −2,000" in labels(panel)


async def test_the_data_saver_sends_a_picture_only_on_request_and_for_results(open_parlour):
    parlour = await open_parlour(emoji=True)
    await choose(parlour, parlour.aki, "Data saver")
    await deal_a_win(parlour, parlour.aki)
    panel = parlour.panel(parlour.aki)
    assert not panel.files and "**E** you 25,000" in panel.text and "<:kawa_" in panel.text
    await parlour.press(parlour.aki, panel, "picture")
    assert pictures(panel, "hand")
    await parlour.press(parlour.aki, panel, "picture")
    assert not panel.files
    await parlour.tap(parlour.aki, "Tsumo")
    assert "Tsumo" in words_of(panel) and panel.files


async def test_a_quick_pace_plays_the_computers_at_once_and_lists_what_they_did(open_parlour):
    parlour = await open_parlour(pace=1)
    await parlour.sit(parlour.aki, level="easy")
    await parlour.tap(parlour.aki, "No calls", "More", "Quick pace")
    await parlour.discard_drawn(parlour.aki)
    text = parlour.panel(parlour.aki).text
    assert "Your turn" in text and text.splitlines()[1].count(" · ") == 2


async def test_a_rematch_invites_the_same_people_back_with_one_tap_each(parlour):
    aki, ben, cho, _ = parlour.people
    await deal_a_win(parlour, aki, ben, cho)
    await parlour.press(ben, await parlour.play(aki), "Rematch")
    invitation = parlour.channel.messages()[-1]
    assert invitation.mentions == [aki, cho]
    await parlour.press(aki, invitation, "Join")
    lobby = parlour.channel.find("start")
    assert "**Aki**" in lobby.text and f"<@{cho.id}> *invited*" in lobby.text


# Nothing tells who could call

COULD_PON = "44m22368p2468s55z"


async def sent_after_a_discard(open_parlour, west, people):
    """To each audience: the dealer discards 4m, which South cannot use."""
    parlour = await open_parlour(log=True, pace=1)
    parlour.chance.stack([IDLE[0], "19m19p19s1234677z", west, IDLE[2]], "9m 9p", dora="9s")
    await parlour.sit(*parlour.people[:people])
    await parlour.tap(parlour.aki, "More", "Slam next")
    parlour.sandbox.log.clear()
    await parlour.tap(parlour.aki, "4m")
    if "Pass" in labels(parlour.panel(parlour.cho) or parlour.table()):
        await parlour.wait(2)
        await parlour.tap(parlour.cho, "Pass")
    sent = {}
    for request in parlour.sandbox.log:
        body = NOISE.sub("", json.dumps(request.body))
        sent.setdefault(getattr(request.audience, "name", None), []).append((body, request.uploads))
    await parlour.stop()
    return sent


async def test_among_people_a_claim_changes_nothing_that_onlookers_are_sent(open_parlour):
    could = await sent_after_a_discard(open_parlour, COULD_PON, 4)
    could_not = await sent_after_a_discard(open_parlour, IDLE[1], 4)
    assert "Call 4m" in could["Cho"][0][0]
    for audience in "Aki", "Dai", None:
        assert could[audience] == could_not[audience]


@pytest.mark.parametrize("people", [1, 2])
async def test_a_computers_claim_changes_nothing_that_anyone_is_sent(open_parlour, people):
    could = await sent_after_a_discard(open_parlour, COULD_PON, people)
    assert could == await sent_after_a_discard(open_parlour, IDLE[1], people)
    assert "69 left" in could["Aki"][0][0]
