"""What the broadcast says is what the referee would."""

from collections import Counter
from itertools import pairwise

import pytest

from bot.base.catalogue import languages, words
from bot.features.watching.describe.commentary import broadcast_text, commentary
from bot.play.describe.voice import LIMIT
from engine.watching.moments import Happening, edited, ended_hands
from render.captions import Plate
from tests.engine.situations import CASES, HANDS, play, played
from tests.engine.watching.claims import check_game, check_moments, check_values
from tests.engine.watching.games import RULE_SETS, lively
from tests.render.positions import CROWDED_PLATES, captions

PLATES = tuple(Plate(name) for name in "ABCD")
NO_YAKU = "12367m345p789s77z"


def lines_of(game, language="en"):
    shown = edited(game.rules, ended_hands(game.events)[0])
    return [
        commentary(moment, shown.view(moment), captions(language, PLATES[: game.rules.seats]))
        for moment in shown.moments
    ]


def test_the_claims_hold_in_every_mode():
    records = [*map(lively, RULE_SETS), lively("wrc", seed=8)]
    tested = sum(map(check_game, records), Counter())
    wanted = ("tiles that deal in", "counts in the wall", "values", Happening.FOLD, Happening.HELD, Happening.READY)
    assert [claim for claim in wanted if not tested[claim]] == []


def test_every_situation_that_ends_its_hand_is_told_truly_in_both_languages():
    told = Counter()
    for name in list(CASES)[::2]:
        game = played(name).game
        for hand in ended_hands(game.events):
            told += check_moments(game.rules, hand)
            check_values(game.rules, hand)
            assert all(lines_of(game, "ja" if len(hand) % 2 else "en"))
    assert told[Happening.WIN] > 100 and told[Happening.NO_WIN] > 10


def go_round(*first, draws="9p 9s 9p", **keys):
    """Seat 0 draws the first tile and moves. The others discard what they draw, and the wall runs out."""
    rest = [f"{seat} discard {tile}" for seat, tile in enumerate(draws.split()[-3:], 1)]
    return lines_of(play(draws=draws, live=len(draws.split()), moves=[*first, *rest, "pass"], **keys).game)


def test_a_win_that_is_declined():
    assert "B could win on A's 8m, and lets it go!" in go_round("0 discard 8m", "pass", draws="8m 9p 9s 9p")


def test_a_winning_tile_that_gets_past_for_want_of_a_yaku():
    hands = [HANDS[0], NO_YAKU, *HANDS[2:]]
    lines = go_round("0 discard 8m", "pass", draws="8m 9p 9s 9p", hands=hands, rules="wrc+renhou=off")
    assert "A narrow escape! A's 8m completes B's hand, but B lacks the yaku." in lines


def test_a_winning_tile_that_gets_past_face_down():
    lines = go_round("0 dark 8m", "pass", draws="8m 9p 9s 9p", rules="darkness")
    assert "A slips 8m past B face down. It was a winning tile!" in lines


def test_a_winning_tile_is_drawn_and_held():
    moves = ["0 discard 9p", "1 discard 9s", "2 discard 1z", "3 discard 9p", "pass"]
    game = play(draws="9p 9s 5m 9p", live=4, moves=moves, rules="wrc").game
    assert lines_of(game)[-3:] == [
        "Danger! C draws 5m, a winning tile for B.",
        "C holds back 5m, and B must go on waiting.",
        "Exhaustive draw. Ready at the end: B.",
    ]
    assert lines_of(game)[0] == "B waits on 5m / 8m, with 1 in the wall. Holding a winning tile: C, D."


def test_a_quiet_moment_never_says_the_same_again():
    for rules in RULE_SETS:
        record = lively(rules)
        moments = edited(record.rules, ended_hands(record.events)[0]).moments
        told = zip(moments, lines_of(record), strict=True)
        quiet = [line for moment, line in told if moment.happening is Happening.QUIET]
        assert all(before != after for before, after in pairwise(quiet)), rules


@pytest.mark.parametrize("language", languages())
def test_the_alt_text_has_room_for_every_seat_at_the_end_of_a_hand(language):
    for rules in RULE_SETS:
        record = lively(rules)
        shown = edited(record.rules, ended_hands(record.events)[0])
        text = broadcast_text(shown.view(shown.moments[-2]), captions(language, CROWDED_PLATES[: record.rules.seats]))
        before_a_hand = words(language).messages["describe.hand"].partition("{")[0]
        assert len(text) < LIMIT and text.count(before_a_hand) == record.rules.seats
