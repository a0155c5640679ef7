"""Trying a hand of a replay."""

from tests.bot.features.daily.quick_deal import JUNK
from tests.bot.parlour import labels, pictures
from tests.bot.quick_hands import CHILD_READY, RULES


async def test_a_hand_is_played_from_a_seat_and_set_beside_the_original(parlour):
    aki, ben, cho, _ = parlour.people
    parlour.chance.stack([JUNK[0], CHILD_READY, *JUNK[2:]], "8m 5m", rules=RULES, dora="1z")
    await parlour.sit(aki, ben, rules=RULES, length="hand")
    tiles = labels(parlour.panel(aki), "move")
    await parlour.discard_drawn(aki)
    await parlour.tap(ben, "Ron")
    posted = len(parlour.channel.messages())

    replay = await parlour.follow(cho, "menu:club", "replay-latest")
    first = await parlour.press(cho, replay, "Try this hand")
    panel = await parlour.press(cho, replay, "Try this hand")
    assert labels(panel, "move") == tiles and "Hint" in labels(panel) and not first.controls()
    await parlour.press(cho, panel, "1m")
    assert "−16,000" in panel.text
    outcome = await parlour.press(cho, panel, "outcome")
    assert "You: Discard 1m → another won, **−16,000**" in outcome.text and pictures(outcome, "parting")
    assert "Aki, in the game: Discard 8m → dealt in, **−2,000**" in outcome.text
    assert "no longer" in (await parlour.press(aki, parlour.panel(aki), "outcome:3", forged=True)).text

    await parlour.press(cho, outcome, "Try it again")
    await parlour.discard_drawn(cho)
    assert "played alike" in (await parlour.press(cho, parlour.panel(cho), "outcome")).text

    panel = await parlour.press(ben, await parlour.follow(ben, "menu:club", "replay-latest"), "Try this hand")
    assert {"Ron", "Tsumo", "Pass"} & set(labels(panel))
    assert len(parlour.channel.messages()) == posted
    assert "Cho" not in (await parlour.command(aki, "mahjong history")).text
