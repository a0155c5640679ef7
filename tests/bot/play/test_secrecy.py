"""Nothing sent to a seat or to the channel changes when the tiles hidden from that viewer are swapped."""

import json

import pytest

from engine.variants import VARIANTS
from engine.variants.mix import compose
from tests.bot.parlour import labels, words_of
from tests.bot.play.noise import NOISE
from tests.bot.quick_hands import RULES, play_quick_hand, quick_table

# Ben's and Cho's hands in two deals, which also differ in what can be called.
HANDS = ("111s345678p5678s", "999s345678p5678s"), ("111s345678p11p78s", "999s345678p5678s")
GLASS_HANDS = ("111s345678p5*9*72s", "999s345678p3*4*78s"), ("111s345678p2*4*72s", "999s345678p5*6*78s")


def shown_to(parlour, viewer):
    return [
        (NOISE.sub("", json.dumps(message.sent)), [file.data for file in message.files], message.mentions != [])
        for message in parlour.channel.messages(viewer)
    ]


async def watch(parlour, rules, hands, rest):
    """What Aki and the channel show after each step of one go-round, in which the others discard what they draw."""
    composed, seen = compose(rules), []
    people = parlour.people[: composed.seats]
    dora = "555z"[-1 - composed.opening_indicators :] if composed.dead_wall else ""
    parlour.chance.stack(["111999m1122p334s", *hands], "9p 2s 9p 9p 2p", rules=rules, dora=dora, rest=rest)
    await parlour.sit(*people, rules=rules, watch="open")

    async def answer(person):
        panel = parlour.panel(person)
        offered = labels(panel, "move")
        if "Pick 3" in panel.text:
            await parlour.tap(person, *{parlour.aki: ["1p", "2p", "9p"]}.get(person, ["3p", "4p", "5p"]), "Pass these")
        elif "Give up a suit" in panel.text:
            await parlour.tap(person, next(label for label in offered if "Characters" in label))
        elif "Your turn" in panel.text:
            await parlour.tap(person, *(label for label in offered if label.startswith("Face down")))
            tiles = parlour.panel(person).controls("move", enabled=None)[:15]
            await parlour.press(person, panel, tiles[9] if person is parlour.aki else tiles[-1])
        elif "Pass" in offered:
            await parlour.tap(person, "Pass")
        return bool(offered)

    for person in people * (1 + len(composed.opening)):
        seen.append(shown_to(parlour, parlour.aki))
        await answer(person)
        while asked := [other for other in people if "Pass" in labels(parlour.panel(other), "move")]:
            await answer(asked[0])
    return [*seen, shown_to(parlour, parlour.aki)]


@pytest.mark.parametrize("rules", [variant.name for variant in VARIANTS])
async def test_swapping_hidden_tiles_changes_nothing_that_is_sent(open_parlour, rules):
    composed, views = compose(rules), []
    for rest, hands in enumerate(GLASS_HANDS if composed.has_glass else HANDS):
        fourth = ["345p2346782348m"][: composed.seats - 3]
        parlour = await open_parlour()
        views.append(await watch(parlour, rules, [*hands, *fourth], rest))
        await parlour.stop()
    assert views[0] == views[1]
    assert len({str(view) for view in views[0]}) > composed.seats


async def spectate_last_hand(parlour, hands, rest):
    """All that a spectator can get while the last hand is in play, and after a moderator has ended the game in it."""
    emi = parlour.sandbox.add_person("Emi")
    await quick_table(parlour, hands=3)
    parlour.chance.stack(
        ["111999m1122p334s", *hands, "345p2346782348m"], "9p 2s 9p 9p 2p", dora="5z", rest=rest, rules=RULES
    )
    for hand in range(3):
        await play_quick_hand(parlour, hand)
    await parlour.discard_drawn(parlour.dai)
    await parlour.wait(100)
    table = parlour.table()
    for custom_id in "watch:1", "watch:1:3:0", "watch:1:2:999", "replay:1", "share-hand:1:3", "pick:1":
        await parlour.press(emi, table, custom_id, forged=True)
    await parlour.follow(emi, "tables")
    seen = [shown_to(parlour, emi)]
    assert "Last hand" in table.text and len(parlour.posted("broadcast")) == 3
    await parlour.press(parlour.aki, table, "end:1", forged=True)
    await parlour.wait(600)
    await parlour.restart()
    assert not parlour.bot.app.tables.by_game
    assert "Hand: " not in words_of(await parlour.press(emi, table, "watch:1:3:0", forged=True))
    return [*seen, shown_to(parlour, emi)]


async def test_swapping_the_hand_in_play_changes_nothing_that_a_spectator_of_a_broadcast_gets(open_parlour):
    views = []
    for rest, hands in enumerate(HANDS):
        parlour = await open_parlour(pace=1)
        views.append(await spectate_last_hand(parlour, hands, rest))
        await parlour.stop()
    assert views[0] == views[1]
