"""Inputs for the yaku that a hand could aim for: the nearest route of each family."""

from typing import NamedTuple

from engine.players.hand import Hand
from engine.players.learned.numbers import UNIT, one_of
from engine.players.options import Option
from engine.players.progress import (
    NOWHERE,
    Mask,
    Progress,
    held,
    kinds_in,
    only,
    paired,
    toward_pairs,
    toward_sets,
    tripled,
)
from engine.players.routes import HONOUR_KINDS, HONOUR_YAKU, Route, measure
from engine.players.style import PLAIN_HAND

_SETS = "sets"
_PAIRS = "chiitoitsu"
_HONOUR = "honour"
_FAMILIES = (_SETS, _PAIRS, "tanyao", _HONOUR, "honitsu", "chinitsu", "toitoi", "chanta", "sanshoku", "ittsu")
_KIN = {"one-suit": "chinitsu", "all-triplets": "toitoi", **dict.fromkeys(HONOUR_YAKU, _HONOUR)}
_FURTHEST = 5  # steps
_FURTHEST_PAIRS = 3
_OUT_OF_REACH = (0.0,) * 7


class _Aim(NamedTuple):
    route: Route
    steps: int
    spare: Mask
    open_han: int  # with the dora; 0 if it cannot be opened
    kept: tuple[float, ...]  # its inputs after a discard that it can spare
    broken: tuple[float, ...]  # and after one that it needs


class Aims:
    """Routes are measured before the discard, and so once for all the options of a hand."""

    def __init__(self, hand: Hand) -> None:
        self._hand = hand
        self._steps = max(hand.steps, 0)
        nearest = {} if hand.field.view.me.riichi else self._nearest()
        self._aims = [self._aim(family, *nearest[family]) if family in nearest else None for family in _FAMILIES]
        self._openable = [aim for aim in self._aims if aim and aim.open_han]

    def inputs(self, gone: Mask) -> list[float]:
        inputs: list[float] = []
        for aim in self._aims:
            if aim is None:
                inputs += _OUT_OF_REACH
            else:
                inputs += aim.broken if gone & ~aim.spare else aim.kept
        return inputs

    def with_calls(self, option: Option, gone: Mask) -> tuple[Progress, Route, list[float]]:
        """The quickest way to a yaku that calls could win with, measured exactly if the option keeps to it."""
        if not self._openable:
            return NOWHERE, self._hand.anything, [*one_of(_FURTHEST, _FURTHEST + 1), 0.0, 0.0]
        aim = min(self._openable, key=lambda aim: (aim.steps + bool(gone & ~aim.spare), -aim.open_han))
        progress = (aim.steps + 1, 0, 0) if gone & ~aim.spare else measure(aim.route, option.counts)
        worth = likely_win(self._hand, aim.open_han, closed=False)
        return progress, aim.route, [*one_of(progress[0], _FURTHEST + 1), worth / 2, worth / (1 + progress[0])]

    def _nearest(self) -> dict[str, tuple[Route, Progress]]:
        hand = self._hand
        anything = hand.anything
        counts = hand.counts
        found = {_SETS: (anything, toward_sets(counts, anything.parts, anything.sets))}
        if anything.seven_pairs:
            pairs = toward_pairs(counts, anything.seven_pairs, anything.quad_pairs)
            if pairs[0] <= _FURTHEST_PAIRS:
                found[_PAIRS] = anything, pairs
        for route in hand.near:
            progress = measure(route, counts)
            family = _KIN.get(route.yaku, route.yaku)
            if family not in found or self._order(progress) < self._order(found[family][1]):
                found[family] = route, progress
        return found

    def _order(self, progress: Progress) -> tuple[int, float]:
        steps, helpful, _ = progress
        return steps, -self._hand.field.supply_of(helpful)

    def _aim(self, family: str, route: Route, progress: Progress) -> _Aim:
        hand = self._hand
        field = hand.field
        counts = hand.counts
        steps, helpful, spare = progress
        steps = max(steps, 0)

        usable = only(counts, route.kinds)
        honours = hand.honour_han(tripled(usable) | hand.frame.triplets | route.required)
        closed_han, open_han = hand.frame.han.get(_yaku_of(family, route, hand), (0, 0))
        bonus = sum(hand.bonus(usable))
        if_open = likely_win(hand, bonus + honours + open_han, closed=False)
        if_closed = likely_win(hand, bonus + honours + closed_han, closed=True) if hand.frame.closed else if_open

        lacking = route.required & (HONOUR_KINDS | ~held(counts)) & ~tripled(counts)
        scarcest = min([4, *[field.left[kind] for kind in kinds_in(lacking)]])
        width = field.supply_of(helpful) / (8 + 8 * steps)
        pons = field.supply_of(helpful & paired(counts)) / 4

        def inputs(steps: int) -> tuple[float, ...]:
            lag = steps - self._steps
            share = 0.5**lag
            nearness = share * 2 / (2 + steps)
            worths = (nearness * if_closed, nearness * if_open)
            return (lag == 0, share, share * width, share * pons, *worths, share * (4 - scarcest) / 2)

        can_open = family != _PAIRS and scarcest and honours + open_han >= field.rules.min_han
        han = bonus + honours + open_han if can_open else 0
        return _Aim(route, steps, spare, han, kept=inputs(steps), broken=inputs(steps + 1))


def _yaku_of(family: str, route: Route, hand: Hand) -> str:
    """The one whose han the family brings, apart from honours."""
    if family == _PAIRS:
        return "seven-pairs" if hand.field.style.scores_patterns else _PAIRS
    if family == _SETS:
        return PLAIN_HAND
    return "" if family == _HONOUR else route.yaku


def likely_win(hand: Hand, han: int, *, closed: bool) -> float:
    """With so many han in sight, and a riichi if it stays closed."""
    if closed and hand.may_riichi:
        return hand.field.stakes.win(han + hand.riichi_han, 30, tsumo=False, riichi=True) / UNIT
    return hand.field.stakes.win(max(han, 1), 30, tsumo=False) / UNIT
