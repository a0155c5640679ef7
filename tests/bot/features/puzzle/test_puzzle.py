"""The day's puzzle, its daily post, and the drills."""

from datetime import date

from bot.base.catalogue import words
from bot.base.store.choices import Preferences
from bot.features.puzzle import store as puzzles
from engine.teaching.drills import scoring_question, waits_question
from engine.teaching.puzzle import Puzzle
from engine.tiles import parse, rank_of
from tests.bot.managing import admin_page, set_zone
from tests.bot.parlour import labels, pictures, words_of

say = words("en")
DAY = 24 * 3600
KNOWN = Puzzle(parse("233456m46p123344s"), *parse("1z"))  # 3s leaves 19 tiles, and 2m leaves 15
RIGHT, SLOWER, BACK = "3 of bamboo", "2 of characters", "4 of circles"


async def prepare(parlour):
    """Everyone reads words, and the hand is known for days to come."""
    for person in parlour.people:
        await parlour.services.choices.set_preferences(parlour.guild.id, person.id, Preferences(text_only=True))
    for day in range(10, 20):
        await puzzles.propose(parlour.services.database, date(2027, 3, day), KNOWN)


async def skip_a_day(parlour):
    parlour.clock.time += DAY
    await parlour.wait(0)


async def solve(parlour, person, tile):
    page = await parlour.command(person, "mahjong puzzle")
    await parlour.press(person, page, tile)
    return page


async def test_a_server_has_one_puzzle_a_day_even_across_a_restart(parlour):
    page = await parlour.command(parlour.aki, "mahjong puzzle")
    assert page.ephemeral
    assert len(labels(page, "solve")) == 14
    (picture,) = pictures(page, "puzzle")
    await parlour.restart()
    assert pictures(await parlour.command(parlour.ben, "mahjong puzzle"))[0].data == picture.data
    await skip_a_day(parlour)
    assert labels(await parlour.command(parlour.ben, "mahjong puzzle")) != labels(page)
    await parlour.press(parlour.aki, page, "solve")
    assert say("puzzle.solution") in pictures(page, "puzzle")[0].alt


async def test_an_answer_is_explained_beside_the_others_and_cannot_be_changed(parlour):
    await prepare(parlour)
    second_copy = await parlour.command(parlour.aki, "mahjong puzzle")
    page = await solve(parlour, parlour.aki, SLOWER)
    assert f"The answer is {RIGHT}" in page.text
    assert "any of **19** unseen" in page.text
    assert f"After {SLOWER} only **15** do" in page.text
    await parlour.press(parlour.aki, second_copy, RIGHT)
    assert second_copy.text == page.text == (await parlour.command(parlour.aki, "mahjong puzzle")).text

    assert say("puzzle.step_back", tile=BACK) in (await solve(parlour, parlour.ben, BACK)).text
    await solve(parlour, parlour.cho, RIGHT)
    lines = (await solve(parlour, parlour.dai, RIGHT)).text.splitlines()
    votes = lines[lines.index(say("puzzle.votes", count=4)) + 1 :][:3]
    assert votes == [f"{RIGHT} 50% (2) ✅", f"{SLOWER} 25% (1)", f"{BACK} 25% (1)"]
    assert parlour.channel.messages() == []


async def test_a_streak_takes_a_right_answer_on_each_day(parlour):
    await prepare(parlour)
    for tile, days, best in (RIGHT, 1, 1), (RIGHT, 2, 2), (SLOWER, 0, 2), (RIGHT, 1, 2):
        assert say("puzzle.streak", days=days, best=best) in (await solve(parlour, parlour.aki, tile)).text
        await skip_a_day(parlour)
    unanswered = await parlour.command(parlour.aki, "mahjong puzzle")
    await skip_a_day(parlour)
    await parlour.press(parlour.aki, unanswered, RIGHT)
    assert say("puzzle.late") in unanswered.text
    assert say("puzzle.streak", days=1, best=2) in (await solve(parlour, parlour.aki, RIGHT)).text

    asked = await parlour.command(parlour.aki, "mahjong forget-me")
    await parlour.press(parlour.aki, asked, say("forget.erase.here"))
    assert await parlour.services.database.read("SELECT * FROM puzzle_answers") == []


async def test_the_day_is_the_servers_and_tomorrow_stays_shut(parlour):
    await prepare(parlour)
    page = await parlour.command(parlour.aki, "mahjong puzzle")
    assert "2027-03-10" in page.text.replace("\\", "")
    for custom_id in "puzzle:2027-03-11", "solve:2027-03-11:0", "puzzle:2020-01-01":
        assert (await parlour.press(parlour.aki, page, custom_id, forged=True)).text == say("refused.puzzle_unknown")
    await set_zone(parlour, "Auckland")
    assert "2027-03-11" in (await parlour.command(parlour.aki, "mahjong puzzle")).text.replace("\\", "")


async def test_the_daily_post_comes_once_a_day_at_its_hour_until_it_is_stopped(parlour):
    await prepare(parlour)
    channel = parlour.sandbox.add_channel(parlour.guild, "puzzles")
    saved = await admin_page(parlour, "Daily puzzle")
    await parlour.press(parlour.aki, saved, "puzzle-post-set:hour", ["1"])
    await parlour.press(parlour.aki, saved, "puzzle-post-set:channel", [str(channel.id)])
    assert say("admin.puzzle", channel=channel.id, hour=1) in saved.text
    (post,) = parlour.posted("puzzle", channel)
    question = await parlour.press(parlour.ben, post, "puzzle")
    assert question.ephemeral
    assert RIGHT in labels(question)

    await parlour.wait(12 * 3600)  # to 00:30
    assert len(channel.messages()) == 1
    await parlour.wait(3600)
    await parlour.restart(downtime=3600)
    assert len(channel.messages()) == 2
    await parlour.restart(downtime=3 * DAY)
    assert len(channel.messages()) == 3
    assert "2027-03-14" in words_of(channel.messages()[-1])

    await parlour.press(parlour.aki, saved, "puzzle-post-set:channel", [])
    await parlour.restart(downtime=DAY)
    assert len(channel.messages()) == 3


async def test_a_channel_that_refuses_the_post_is_not_saved(parlour):
    parlour.sandbox.fail(50013, times=None)
    page = await admin_page(parlour, "Daily puzzle")
    await parlour.press(parlour.aki, page, "puzzle-post-set:channel", [str(parlour.channel.id)])
    assert say("refused.cannot_post", channel=parlour.channel.id) in page.text
    assert say("admin.no_puzzle") in (await admin_page(parlour)).text


def round_of(page, kind):
    _, seed, streak, *_ = page.controls(kind)[0].custom_id.split(":")
    return int(seed), int(streak)


async def test_the_waits_drill_counts_a_streak_and_keeps_taps_that_outrun_it(parlour):
    await prepare(parlour)
    page = await parlour.command(parlour.aki, "mahjong puzzle", drill="waits")
    for streak in 1, 2, 3:
        unchanged = page.snapshot()
        for wait in waits_question(*round_of(page, "pick_wait")).waits:
            await parlour.press(parlour.aki, unchanged, f"{rank_of(wait)} of")
        await parlour.press(parlour.aki, page, "Check")
        assert say("drill.streak", count=streak) in page.text
        await parlour.press(parlour.aki, page, "Next")
    ranks = set(map(rank_of, waits_question(*round_of(page, "pick_wait")).waits))
    false = min(set(range(1, 10)) - ranks)
    for label in f"{min(ranks)} of", f"✓{min(ranks)} of", f"{false} of", "Check":
        await parlour.press(parlour.aki, page, label)
    assert f"not complete with {false} of" in page.text
    assert page.text.count(say("drill.waits.missed")) == len(ranks)
    await parlour.press(parlour.aki, page, "Next")
    assert round_of(page, "pick_wait")[1] == 0


async def test_the_scoring_drill_hides_the_score_until_it_is_answered(parlour):
    page = await parlour.command(parlour.aki, "mahjong puzzle", drill="scoring")
    for miss, mark in (0, "✅"), (1, "❌"):
        question = scoring_question(round_of(page, "check_score")[0])
        han = say("picture.han", han=question.paid.score.han)
        assert han not in words_of(page)
        place = question.choices.index(question.payment) - miss
        await parlour.press(parlour.aki, page, page.controls("check_score")[place])
        assert page.text.startswith(mark)
        assert han in pictures(page, "puzzle")[0].alt
        await parlour.press(parlour.aki, page, "Next")
