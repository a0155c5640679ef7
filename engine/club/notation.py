"""The ways in which clubs write a game down. What the figures add up to tells them apart."""

from collections.abc import Sequence
from enum import StrEnum

from engine.club.scorecard import Settlement, points_in_play, read_amounts, settle, settle_results
from engine.errors import InputError
from engine.rules import Rules

_MOST_STICKS = 9000  # in points: scores that fall this far short are still taken for scores


class Notation(StrEnum):
    """The more telling comes first."""

    POINTS = "points"  # final scores: 32,400
    HUNDREDS = "hundreds"  # 324
    THOUSANDS = "thousands"  # 32.4
    RESULTS = "results"  # with uma and oka: +42.4
    RESULT_TENTHS = "result_tenths"  # +424
    RESULT_POINTS = "result_points"  # +42,400
    GAIN_POINTS = "gain_points"  # won or lost since the start, without uma: +7,400
    GAIN_HUNDREDS = "gain_hundreds"  # +74
    GAIN_THOUSANDS = "gain_thousands"  # +7.4

    @property
    def unit(self) -> int:
        """In points."""
        if self.endswith("points"):
            return 1
        return 100 if self.endswith(("hundreds", "tenths")) else 1000

    @property
    def is_result(self) -> bool:
        return self.startswith("result")

    @property
    def is_gain(self) -> bool:
        return self.startswith("gain")

    def in_points(self, amounts: Sequence[float]) -> list[int]:
        unit = self.unit
        return [round(amount * unit) for amount in amounts]


_OF_SCORES = tuple((each, each.unit) for each in (Notation.POINTS, Notation.HUNDREDS, Notation.THOUSANDS))


def notation_of(rules: Rules, amounts: Sequence[float]) -> Notation | None:
    """None unless they add up as a game's do. All that add up to 0 are given as results."""
    if len(amounts) != rules.seats or not any(amounts):
        return None
    total = sum(amounts)
    is_large = max(map(abs, amounts)) >= 1000
    if abs(total) < 0.001:
        if not is_large:
            return Notation.RESULTS
        return Notation.RESULT_POINTS if rules.start else Notation.POINTS
    for notation, unit in _OF_SCORES:
        short = points_in_play(rules) - round(total * unit)
        if rules.start and 0 <= short <= _MOST_STICKS and short % 1000 == 0:
            return notation
    return None


def settle_written(
    rules: Rules, notation: Notation, amounts: Sequence[float], leftover: int = 0, places: Sequence[float] = ()
) -> Settlement:
    points = notation.in_points(amounts)
    if notation.is_result:
        return settle_results(rules, points, leftover, places)
    if notation.is_gain:
        points = [rules.start + gain for gain in points]
    return settle(rules, points, leftover, places)


def settle_typed(rules: Rules, typed: str, leftover: int = 0) -> Settlement:
    """Final scores in points, hundreds or thousands, or results. A wrong total is told in the likeliest of these."""
    amounts = read_amounts(typed, rules.seats)
    notation = notation_of(rules, amounts)
    if notation is Notation.RESULT_POINTS:
        raise InputError("they may or may not hold the uma", "scores_sum_to_zero")
    return settle_written(rules, notation or _likeliest(rules, amounts), amounts, leftover)


def _likeliest(rules: Rules, amounts: Sequence[float]) -> Notation:
    if max(map(abs, amounts), default=0) >= 2000:
        return Notation.POINTS
    totals = {Notation.RESULTS: 0} | {notation: points_in_play(rules) // unit for notation, unit in _OF_SCORES}
    return min(totals, key=lambda notation: abs(totals[notation] - sum(amounts)))
