"""The final scores of a game on real tiles: reading them as people type them, and settling them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.club.names import LONGEST_TEXT
from engine.errors import InputError
from engine.play.ending import final_pot, standings
from engine.play.outcomes import Standing
from engine.play.table import Table
from engine.rules import Rules
from engine.scoring.score import YAKUMAN, ron_points
from engine.text import usual_width

MOST_POINTS = 9_999_999
MOST_LEFTOVER = 100_000
# The greatest hand: four concealed kans of winds, won on a pair of dragons. The last is a local yakuman.
_GREATEST_HAND = ("daisuushii", "tsuuiisou", "suuankou-tanki", "suukantsu", "ishinouenimosannen")
_MINUSES = str.maketrans(dict.fromkeys("−–—‐ー▲△", "-"))
_SCORE = r"[+-]?(?:[0-9]{1,3}(?:[,.'’ ][0-9]{3})+|[0-9]{1,12})(?:[.,]0{1,2})?"
_WITH_EXPONENT = r"[+-]?[0-9][.,][0-9]{1,9}[eE]\+0[0-6]"  # as a spreadsheet may save it
_IN_A_LIST = re.compile(r"[+-]?[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[^\s,;/、点點점]+")


class Settlement(NamedTuple):
    """Each by seat, from the first dealer."""

    scores: Sequence[int]
    places: Sequence[int]
    results: Sequence[int]


def _normal(typed: str) -> str:
    if len(typed) > LONGEST_TEXT:
        raise _not_a_score(typed)
    return re.sub(r"([+-]) +", r"\1", usual_width(typed).translate(_MINUSES).strip())


def _not_a_score(typed: str) -> InputError:
    return InputError(f"{typed[:20]!r} is not a score", "not_a_score", typed=typed[:20])


def read_score(typed: str) -> int:
    """Scores are whole, so whatever stands before three digits groups thousands."""
    text = _normal(typed).rstrip("点點점")
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = f"-{text[1:-1]}"
    if re.fullmatch(_WITH_EXPONENT, text):
        text = str(round(float(text.replace(",", "."))))
    if re.fullmatch(_SCORE, text):
        score = int(re.sub(r"[.,]0{1,2}$|[,.'’ ]", "", text))
        if abs(score) <= MOST_POINTS:
            return score
    raise _not_a_score(typed)


def read_scores(typed: str) -> list[int]:
    return [read_score(word) for word in _IN_A_LIST.findall(_normal(typed))]


def read_points(typed: str) -> int:
    """A result as it is written, such as -20 or +7.5, in points."""
    text = _normal(typed)
    if not re.fullmatch(r"[+-]?[0-9]{1,4}([.,][0-9])?", text):
        raise InputError(f"{typed[:20]!r} is not a result", "not_league_points", typed=typed[:20])
    return round(float(text.replace(",", ".")) * 1000)


def points_in_play(rules: Rules) -> int:
    return rules.start * rules.seats


def lowest_score(rules: Rules) -> int:
    """Where going bust ends the game, all that is owed below zero was lost in its last hand.

    At worst everyone else wins that with the greatest hand. Each is counted as the dealer, which leaves room for honba
    and fees. Other rules have no floor of their own, so they get that hand's loss in every hand of two rounds.
    """
    multiples = [yaku.closed for name in _GREATEST_HAND if (yaku := rules.yaku_named(name))] or [1]
    multiple = sum(multiples) if rules.yakuman_add_up else max(multiples)
    doubling: int = 2 ** len(rules.adjustments)  # none does more than double such a payment
    payments = rules.seats - 1 if rules.bust else 2 * rules.seats
    return -payments * doubling * ron_points(YAKUMAN * multiple, dealer=True)


def _require_possible(rules: Rules, scores: Sequence[int], leftover: int) -> None:
    lowest = lowest_score(rules)
    highest = points_in_play(rules) - lowest
    for score in sorted(scores):
        if not lowest <= score <= highest:
            details = {"score": f"{score:,}", "lowest": f"{lowest:,}", "highest": f"{highest:,}"}
            raise InputError(f"no game ends with {score}", "score_impossible", **details)
        if score % 100:
            raise InputError(f"{score} is not in hundreds", "score_hundreds", score=f"{score:,}")
    if not 0 <= leftover <= MOST_LEFTOVER:
        details = {"leftover": f"{leftover:,}", "limit": f"{MOST_LEFTOVER:,}"}
        raise InputError(f"{leftover} cannot be left over", "leftover_impossible", **details)


def settle(rules: Rules, scores: Sequence[int], leftover: int = 0) -> Settlement:
    """As the referee ends a game. `leftover` is what still lay on the table, such as riichi sticks."""
    if len(scores) != rules.seats:
        raise InputError(f"{rules.seats} scores are needed", "score_count", seats=rules.seats, count=len(scores))
    _require_possible(rules, scores, leftover)
    total = sum(scores) + leftover
    if excess := total - points_in_play(rules):
        details = {"total": f"{total:,}", "wanted": f"{points_in_play(rules):,}", "off": f"{abs(excess):,}"}
        raise InputError(f"the total is off by {excess}", "total_over" if excess > 0 else "total_short", **details)
    table = Table(rules, scores=list(scores), chips=[0] * rules.seats, pot=leftover)
    table.payments = final_pot(table)
    for payment in table.payments:
        table.scores[payment.payee] += payment.amount
    return settlement_of(standings(table))


def settlement_of(ending: Sequence[Standing]) -> Settlement:
    by_seat = sorted(ending, key=lambda standing: standing.seat)
    return Settlement(
        [standing.score for standing in by_seat],
        [standing.shown_place for standing in by_seat],
        [standing.result for standing in by_seat],
    )
