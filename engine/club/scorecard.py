"""The final scores of a game on real tiles: reading them as people type them, and settling them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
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
_WITH_DECIMALS = r"[+-]?[0-9]{0,6}[.,][0-9]{1,20}([eE][+-]0[0-6])?"
_IN_A_LIST = re.compile(r"[+-]?[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[^\s,;/、点點점]+")


class Settlement(NamedTuple):
    """Each by seat, from the first dealer."""

    scores: Sequence[int | None]  # None for a game of which only the results were kept
    places: Sequence[int]
    results: Sequence[int]


def _normal(typed: str) -> str:
    if len(typed) > LONGEST_TEXT:
        raise _not_a_score(typed)
    return re.sub(r"([+-]) +", r"\1", usual_width(typed).translate(_MINUSES).strip())


def _not_a_score(typed: str) -> InputError:
    return InputError(f"{typed[:20]!r} is not a score", "not_a_score", typed=typed[:20])


def read_amount(typed: str) -> float:
    """A score or a result in any unit, such as 32,400 or 32.4."""
    text = re.sub(r"(?i) ?(pts?|[p点點점])$|^±", "", _normal(typed))
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus, as is the next
        text = f"-{text[1:-1]}"
    elif text.endswith("-"):
        text = f"-{text[:-1]}"
    if re.fullmatch(_WITH_DECIMALS, text) and not re.fullmatch(_SCORE, text):
        return float(text.replace(",", "."))
    if re.fullmatch(_SCORE, text):  # whatever stands before three digits groups thousands
        score = int(re.sub(r"[.,]0{1,2}$|[,.'’ ]", "", text))
        if abs(score) <= MOST_POINTS:
            return score
    raise _not_a_score(typed)


def read_amounts(typed: str, count: int) -> list[float]:
    """A comma may group thousands, part the amounts or begin decimals. Whichever gives `count` of them is meant."""
    text = _normal(typed)
    splits = _IN_A_LIST.findall(text), re.findall(r"[^\s,]+", text), re.findall(r"[^\s;/]+", text)
    words = next((each for each in splits if len(each) == count), splits[0])
    return [read_amount(word) for word in words]


def read_points(typed: str) -> int:
    """A result as it is written, such as -20 or +7.5, in points."""
    text = _normal(typed)
    if not re.fullmatch(r"[+-]?[0-9]{1,4}([.,][0-9])?", text):
        raise InputError(f"{typed[:20]!r} is not a result", "not_league_points", typed=typed[:20])
    return round(float(text.replace(",", ".")) * 1000)


def points_in_play(rules: Rules) -> int:
    return rules.start * rules.seats


@lru_cache(64)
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


def settle(rules: Rules, scores: Sequence[int], leftover: int = 0, places: Sequence[float] = ()) -> Settlement:
    """As the referee ends a game. `leftover` is what still lay on the table. Any `places` settle ties."""
    _require_count(rules, scores)
    _require_possible(rules, scores, leftover)
    total = sum(scores) + leftover
    if excess := total - points_in_play(rules):
        details = {"total": f"{total:,}", "wanted": f"{points_in_play(rules):,}", "off": f"{abs(excess):,}"}
        raise InputError(f"the total is off by {excess}", "total_over" if excess > 0 else "total_short", **details)
    order = list(range(rules.seats))  # the referee gives a tie to the earlier of these
    if places and len(set(scores)) < len(set(zip(scores, places, strict=True))):
        order.sort(key=places.__getitem__)
        rules = replace(rules, shared_ties=False)
    table = Table(rules, scores=[scores[seat] for seat in order], chips=[0] * rules.seats, pot=leftover)
    table.payments = final_pot(table)
    for payment in table.payments:
        table.scores[payment.payee] += payment.amount
    return settlement_of([replace(standing, seat=order[standing.seat]) for standing in standings(table)])


def settle_results(rules: Rules, results: Sequence[int], leftover: int = 0, places: Sequence[float] = ()) -> Settlement:
    """They stand as they are. Clubs round them, so no scores are worked back from them."""
    _require_count(rules, results)
    if sum(results) not in (0, -leftover):
        raise InputError("the results do not add up to 0", "results_total", total=f"{sum(results) / 1000:+g}")
    for result in results:
        if abs(result) > points_in_play(rules) - lowest_score(rules):
            raise InputError(f"no game gives {result}", "result_impossible", result=f"{result / 1000:+g}")
    merits = list(zip((-result for result in results), places or [0] * rules.seats, strict=True))
    return Settlement([None] * rules.seats, [sorted(merits).index(merit) + 1 for merit in merits], list(results))


def holds_uma(rules: Rules, results: Sequence[int]) -> bool:
    """Whether each place is at least as far above the next as these rules' uma and oka put it."""
    prizes = list(rules.uma)
    if rules.oka:
        prizes[0] += (rules.target - rules.start) * rules.seats
    gaps = [higher - lower for higher, lower in pairwise(sorted(results, reverse=True))]
    if rules.shared_ties and min(gaps) <= 100:
        return True
    rounding = 1000
    return all(gap + rounding >= higher - lower for gap, (higher, lower) in zip(gaps, pairwise(prizes), strict=True))


def _require_count(rules: Rules, amounts: Sequence[float]) -> None:
    if len(amounts) != rules.seats:
        raise InputError(f"{rules.seats} scores are needed", "score_count", seats=rules.seats, count=len(amounts))


def settlement_of(ending: Sequence[Standing]) -> Settlement:
    by_seat = sorted(ending, key=lambda standing: standing.seat)
    return Settlement(
        [standing.score for standing in by_seat],
        [standing.shown_place for standing in by_seat],
        [standing.result for standing in by_seat],
    )
