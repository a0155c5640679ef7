"""The Hint button and the review."""

import re

import pytest

from bot.base.catalogue import languages, words
from bot.play.describe.advice import advice_text, edge_text, hint_sentence
from bot.play.describe.tiles import tiles_text
from engine.coach import Advice, Help, Wins, advise, hint
from engine.coach.comparison import Edge
from engine.play.moves import Move, Verb
from engine.tiles import parse
from render.table.review import ReviewedMove, draw_review
from tests.bot.parlour import labels, pictures, words_of
from tests.bot.past import READY, deal_a_win, stored
from tests.engine.players.positions import facing_riichi, position
from tests.engine.records.games import recorded
from tests.render.positions import captions, crowded
from tests.render.tidiness import assert_tidy

TWO_SIDED = "234567m23455p34s"


def hints(panel):
    """The figures of each move."""
    return [line for line in panel.text.splitlines() if re.match(r"-# \*\*.+\*\* (ready|\d away|\d向聴)", line)]


def sentence(panel):
    return panel.text.partition("💡 ")[2].partition("\n-# ⠀")[0].partition("\n-# ⏱")[0].replace("\n-# ", " ")


async def test_a_hint_is_one_sentence_then_the_numbers_and_lapses_with_the_question(parlour):
    parlour.chance.stack([TWO_SIDED], "3z")
    await parlour.sit(parlour.aki, parlour.ben, length="hand", level="easy", hints=True)
    panel = parlour.panel(parlour.aki)
    before = labels(panel)
    await parlour.tap(parlour.aki, "Hint")
    assert re.fullmatch(
        r".+West\*\*: you are then ready, waiting on .*2s.*5s, and .+Riichi.+\.", sentence(panel)
    ) and not hints(panel)
    assert labels(panel) == ["Numbers" if label == "Hint" else label for label in before]
    await parlour.tap(parlour.aki, "Numbers")
    best, *others = hints(panel)
    assert re.search(r"West\*\* ready \(8\) · win \d+%", best) and len(others) == 2
    assert "(8) tiles win: 2s 5s" in panel.text and "Tanyao" in panel.text
    assert not hints(parlour.panel(parlour.ben)) and not any("tiles win" in m.text for m in parlour.channel.messages())
    await parlour.tap(parlour.aki, "Riichi")
    assert hints(panel) == [best, *others]
    await parlour.tap(parlour.aki, "West")
    assert not sentence(panel)
    await parlour.press(parlour.aki, panel, "hint:1", forged=True)
    assert "nothing to decide" in panel.text and not hints(panel)


async def test_a_hint_is_the_same_whatever_the_others_hold(parlour):
    said = []
    for rest, person in enumerate([parlour.aki, parlour.ben]):
        parlour.chance.stack(["1368m2479p158s27z"], "4s", dora="9s", rest=rest)
        await parlour.sit(person, length="hand", hints=True)
        await parlour.tap(person, "Hint")
        await parlour.tap(person, "Numbers")
        said.append(hints(parlour.panel(person)))
    assert said[0] == said[1] and " away (" in said[0][0]


async def test_no_hint_without_hints_or_without_a_seat(parlour):
    await deal_a_win(parlour, parlour.aki)
    panel = parlour.panel(parlour.aki)
    assert "Hint" not in labels(panel)
    await parlour.press(parlour.aki, panel, "hint:1", forged=True)
    assert "has no hints" in panel.text and not hints(panel)
    table = await deal_a_win(parlour, parlour.ben, hints=True)
    assert "no seat" in (await parlour.press(parlour.aki, table, "hint:2", forged=True)).text


async def test_a_hint_stays_while_tiles_are_picked_for_the_exchange(open_parlour):
    parlour = await open_parlour(locale="ja")
    await parlour.sit(parlour.aki, rules="bloodshed", length="hand", level="easy", hints=True)
    await parlour.tap(parlour.aki, "ヒント")
    await parlour.tap(parlour.aki, "数字を見る")
    panel = parlour.panel(parlour.aki)
    assert len(shown := hints(panel)) == 3 and "役" not in panel.text
    await parlour.press(parlour.aki, panel, "move")
    assert hints(panel) == shown


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"steps": 2, "folds": True}, "2 tiles from ready; gives the hand up to stay safe; safe"),
        (
            {"steps": 2, "folds": True, "danger": 0.004},
            "2 tiles from ready; gives the hand up to stay safe; under 1% risk of dealing in",
        ),
        (
            {"steps": 0, "helpful": (Help(0, 3),), "furiten": True, "danger": 0.12},
            "ready; waits on 1m (3 unseen); furiten; no yaku in sight; under 1% to win; 12% risk of dealing in",
        ),
        (
            {"steps": 0, "helpful": (Help(21, 2, Wins.NEVER), Help(31, 2)), "yaku": ("tanyao",), "win_chance": 0.2},
            "ready; waits on White (2 unseen); 4s would have no yaku; likely Tanyao; 20% to win",
        ),
        (
            {
                "steps": 1,
                "helpful": tuple(Help(kind, 2) for kind in range(13)),
                "win_chance": 0.3,
                "yaku": ("pinfu", "ittsu"),
            },
            "1 tile from ready; helped by 13 kinds of tile (26 unseen); likely Pinfu, Ittsu; 30% to win",
        ),
    ],
)
def test_reasons_in_a_players_words(facts, expected):
    advice = Advice(Move(Verb.DISCARD, parse("5*p")), 0, **facts)
    assert advice_text(advice, "turn", words("en")) == rf"**Discard 5p\***: {expected}"


@pytest.mark.parametrize(
    ("game", "seat", "expected"),
    [
        (
            lambda: position({0: "123m345m789m5678p"}, "9p"),
            0,
            "**Discard 3m**: you are then one tile from ready, and it wins less often than “Riichi with 5p”,"
            " but for enough more points to make up for that.",
        ),
        (
            lambda: position({0: "123m456p999s11s78p"}, "4z"),
            0,
            "**Riichi with North**: you are then ready, waiting on 3p 6p 9p,"
            " and riichi lets you win on a discard that you could not without it.",
        ),
        (lambda: position({0: "234567m23p22678s"}, "4p"), 0, "**Tsumo**: it wins the hand."),
        (
            lambda: position({2: "234m67p3459s11s55z"}, "5z", ["0 discard 5z"]),
            2,
            "**Pon with White White, then discard 9s**: you are then ready, waiting on 5p 8p,"
            " and it leaves the hand nearer to ready than “Pass”.",
        ),
        (lambda: facing_riichi("3589m2468p4688s6z", "5p"), 3, "less likely to deal in|give this hand up"),
    ],
)
def test_a_hint_says_what_to_do_and_why(game, seat, expected):
    game = game()
    best, *others = ranked = advise(game.view(seat), game.questions[seat])
    said = hint_sentence(hint(ranked), words("en"), lambda tiles: tiles_text(tiles, words("en")))
    assert said == expected or ("|" in expected and re.search(expected, said))
    assert all(edge_text(best, other, words("ja")) for other in others)


@pytest.mark.parametrize("language", languages())
def test_every_reason_has_its_words(language):
    assert len({words(language)(f"coach.edge.{reason}", other="") for reason in Edge}) == len(Edge)


async def test_a_declined_win_is_reviewed_from_the_standings_and_opens_the_replay_there(parlour):
    parlour.chance.stack([READY, "119m19p19s234567z"], "1z 9m")
    await parlour.sit(parlour.aki, parlour.ben, length="hand", level="easy")
    await parlour.tap(parlour.aki, "East")
    await parlour.tap(parlour.ben, "Ron")
    review = await parlour.press(parlour.aki, parlour.posted("standings")[0], "review")
    assert review.viewer is parlour.aki and len(pictures(review, "review")) == 1
    assert "What would you do?" in review.text and not re.search("Played|Better|points", review.text)
    assert "Hand: " not in words_of(review)
    assert "coach's choice too" in (await parlour.press(parlour.aki, review, "Tsumo")).text
    answer = await parlour.press(parlour.aki, review, "Discard East")
    assert answer.viewer is parlour.aki and "the move that was played" in answer.text and "is **sure**" in answer.text
    assert "Played · **Discard East**" in answer.text and "**Tsumo** is better: it wins the hand now" in answer.text
    for forged in "review-answer:1:0:0:0", f"{review.controls()[0].custom_id[:-2]}:9":
        assert "is better" not in (await parlour.press(parlour.aki, review, forged, forged=True)).text
    replay = await parlour.press(parlour.aki, answer, "See it in the replay")
    assert "move 0 of" in replay.text and words_of(replay).count("Hand: ") == 4
    await parlour.press(parlour.aki, review, "review-seat", ["1"])
    assert "Review of Ben" in review.text and "Well played" in review.text and not review.files


async def test_a_review_has_the_three_costliest_and_an_onlooker_chooses_whose(parlour):
    await stored(parlour, recorded(), parlour.ben, parlour.aki)
    review = await parlour.press(parlour.cho, await parlour.command(parlour.cho, "mahjong history"), "review")
    assert "had no seat" in review.text
    await parlour.press(parlour.cho, review, "review-seat", ["1"])
    answers = [await parlour.press(parlour.cho, review, f"Answer {place}") for place in (1, 2, 3)]
    costs = [int(re.search(r"about ([\d,]+) points", each.text)[1].replace(",", "")) for each in answers]
    assert len(pictures(review)) == 3 and costs == sorted(costs, reverse=True)
    replay = await parlour.press(parlour.cho, answers[1], "See it in the replay")
    await parlour.press(parlour.cho, replay, "▶")
    played = re.search(r"Played · \*\*(.+?)(, then.+?)?\*\*", answers[1].text)[1]
    assert rf"Aki (South)\: {played}" in replay.text
    settings = await parlour.command(parlour.cho, "mahjong settings")
    await parlour.press(parlour.cho, settings, "prefer-display", ["text_only"])
    await parlour.press(parlour.cho, settings, "language", ["ja"])
    spoken = await parlour.press(parlour.cho, replay, "review")
    assert not spoken.files and spoken.text.count("あなたは南") == 3


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", ["asura", "sanma", "dreamland"])
def test_the_review_picture_is_tidy(name, language):
    view, say = crowded(name), words(language)
    played = ReviewedMove(say("review.verb.exchange"), parse("123m"))
    assert_tidy(
        draw_review(view, captions(language), played, ReviewedMove(say("review.verb.dark-riichi"), parse("0p")))
    )
