"""Games of other sites, recorded from logs that other programs' self-play wrote."""

import json

from jansou.io.tenhou_json import dump_tenhou_json

from tests.bot.clubhouse import profile
from tests.bot.erasing import forget, tables_of
from tests.bot.league_night import open_league
from tests.bot.parlour import labels, pictures, words_of
from tests.engine.records.other_programs import by_jansou

NAMES = ["kitsune", "tanuki", "NoName", "@everyone"]


def log_of(seed, **changes):
    return dump_tenhou_json(by_jansou(seed)) | {"name": NAMES} | changes


def final_scores(log):
    """By the log's own figures. Its last hand ends in one win, which takes the sticks."""
    _, scores, _, _, *tiles, (_, changes, _) = log["log"][-1]
    sticks = [1000 * any(str(tile).startswith("r") for tile in discards) for discards in tiles[2::3]]
    return [score + change - stick for score, change, stick in zip(scores, changes, sticks, strict=True)]


async def send(parlour, person, log, **options):
    file = parlour.sandbox.world.attach("game.json", json.dumps(log).encode())
    return await parlour.command(person, "mahjong record", log=file, **options)


def last_card(parlour):
    return [message for message in parlour.channel.messages() if "Another site" in message.text][-1]


async def test_a_log_counts_once_it_is_confirmed_and_its_names_are_remembered(parlour):
    aki, ben, cho, _ = parlour.people
    log = log_of(1)
    await open_league(parlour, length="south")
    asked = await send(parlour, ben, log)
    assert asked.ephemeral and "Who is who?" in asked.text and "@everyone" not in asked.text
    assert "only games that you played in" in (await parlour.press(ben, asked, "Record")).text
    for menu, person in zip(asked.controls("log-who"), (ben, cho), strict=False):
        await parlour.press(ben, asked, menu, [str(person.id)])
    await parlour.press(ben, asked, "Record")
    card = last_card(parlour)
    assert "counts for **Autumn**" in card.text and "Replay" not in labels(card)
    assert all(f"{score:,}".replace("-", "−") in card.text for score in final_scores(log))
    assert "no finished game" in (await parlour.command(ben, "mahjong history", game=1)).text.lower()
    await parlour.press(cho, card, "Confirm")
    assert "Power 0" in (shown := await profile(parlour, ben)) and "1 game" in shown
    assert "already recorded" in (await send(parlour, aki, log, east=ben, guests="A,B,C", date="2027-03-01")).text

    await parlour.restart()
    replay = await parlour.press(aki, await parlour.command(aki, "mahjong history"), "Replay")
    assert pictures(replay) and "Ben" in words_of(replay) and "NoName" in words_of(replay)
    assert not (await parlour.press(aki, replay, "More")).controls("record")
    assert "What would you do?" in (await parlour.press(cho, card, "Review")).text

    again = await send(parlour, cho, log_of(2, name=["tanuki", "@everyone", "KITSUNE", "usagi"]))
    chosen = [menu.payload.get("default_values") for menu in again.controls("log-who")[:4]]
    assert [each[0]["id"] if each else None for each in chosen] == [str(cho.id), None, str(ben.id), None]
    await parlour.press(cho, again, "Record")
    await parlour.press(aki, last_card(parlour), "Confirm")
    known = await send(parlour, cho, log_of(3, name=["usagi", "tanuki", "@everyone", "kitsune"]))
    assert "Confirm" in labels(known) and not known.ephemeral

    await parlour.press(cho, known, "Withdraw")
    await forget(parlour, ben)
    await parlour.wait(900)
    assert "kitsune" not in repr(tables_of(parlour)).lower() and len(tables_of(parlour)["games"]) == 2
    assert "Ben" not in words_of(await parlour.press(aki, card, "Replay"))


async def test_a_log_that_cannot_count_is_refused_with_the_cause(parlour):
    log = log_of(1)
    await open_league(parlour, rules="ema", length="south")
    refusals = {
        "not of a whole game": await send(parlour, parlour.aki, {"log": log["log"][:1]}),
        "began with 100,000": await send(parlour, parlour.aki, log),
        "either the": await send(parlour, parlour.aki, log, scores="1 2 3 4"),
    }
    assert [cause for cause, answer in refusals.items() if cause not in answer.text] == []
