"""Inputs for a hand that is ready or a tile from it: its waits, or those that its next draw leads to."""

from functools import lru_cache
from typing import NamedTuple

from engine.players.appraisal import appraise
from engine.players.hand import Hand
from engine.players.learned.numbers import UNIT
from engine.players.options import Option
from engine.players.progress import Mask, kinds_in, paired
from engine.players.routes import Route, measure
from engine.players.tiles import SORT, completing_runs, is_suji
from engine.shanten import ONE, Counts
from engine.tiles import EAST, Kind

_RONS = [(0.8, 1.1, 1.35, 1.5)[sort] for sort in SORT]  # by kind: rons for each tsumo
_RACE = 9  # the waits with which a ready hand wins half of the time
_GOOD_WAIT = 4.5  # tiles
NOT_READY = (0.0,) * 14
NO_NEXT_STEP = (0.0,) * 8


class _Wins(NamedTuple):
    """A ready hand's waits, counted in unseen tiles, and the same weighted by what each win is worth."""

    drawn: float = 0.0
    fed: float = 0.0
    drawn_gain: float = 0.0
    gain: float = 0.0
    chance: float = 0.0
    worth: float = 0.0


def of_waits(option: Option, waits: Mask, spent: Mask) -> list[float]:
    hand = option.hand
    field = hand.field
    now = _wins(hand, option.counts, waits, spent, riichi=option.riichi)
    if_declared = _Wins()
    if hand.may_riichi and not option.riichi:
        if_declared = _wins(hand, option.counts, waits, spent, riichi=True)

    # How safe the waits look to the others
    by_sort = [0.0] * 4
    suji = 0.0
    for kind in kinds_in(waits) if now.fed else ():
        by_sort[SORT[kind]] += field.left[kind] / 4
        if kind < EAST and is_suji(kind, kinds_in(spent)):
            suji += field.left[kind] / 4
    return [
        now.drawn / 6,
        now.fed / 6,
        2 * now.chance,
        now.worth,
        now.gain / (now.drawn + now.fed + 0.01) / 2,
        now.drawn_gain / 12,
        now.worth * option.riichi,
        if_declared.worth,
        not now.fed,
        *by_sort,
        suji,
    ]


def of_next_step(option: Option, spent: Mask) -> list[float]:
    """For a hand one tile from ready. After each draw or call it takes the widest wait."""
    hand = option.hand
    field = hand.field
    counts = option.counts
    pons = paired(counts)
    chis = completing_runs(counts) if field.rules.chi else 0

    def width(swap: _Swap) -> float:
        return field.supply_of(swap.waits) / (3 if swap.waits & spent else 1)

    rate = 0.01
    gain = chance = good = risk = calls = call_gain = 0.0
    for kind, swaps in _ways_to_ready(hand.anything, counts):
        supply = field.supply[kind]
        if not supply:
            continue
        swap = max(swaps, key=width)
        furiten = spent | ONE[swap.discard]
        by_draw = _wins(hand, swap.ready, swap.waits, furiten, riichi=hand.may_riichi)
        rate += supply
        gain += supply * by_draw.worth
        chance += supply * by_draw.chance
        good += supply * (by_draw.drawn > _GOOD_WAIT)
        risk += supply * field.later[swap.discard] / UNIT
        if ONE[kind] & (pons | chis):
            offered = supply * _RONS[kind] / (1 if ONE[kind] & pons else 3)
            by_call = by_draw
            if hand.frame.closed:
                by_call = _wins(hand, swap.ready, swap.waits, furiten, riichi=False, opened=True)
            calls += offered * by_call.chance
            call_gain += offered * by_call.worth
    by_drawing = [2 * gain / (rate + 20), gain / rate, chance / 8, 2 * chance / rate, good / 12]
    return [*by_drawing, calls / 4, call_gain / 4, 5 * risk / rate]


class _Swap(NamedTuple):
    discard: Kind
    ready: Counts
    waits: Mask


@lru_cache(1 << 10)
def _ways_to_ready(route: Route, counts: Counts) -> list[tuple[Kind, list[_Swap]]]:
    """Each draw that makes the hand ready, with the discards that then do."""
    found = []
    _, helpful, _ = measure(route, counts)
    for kind in kinds_in(helpful):
        drawn = counts + ONE[kind]
        _, _, spare = route.progress(drawn)
        swaps = []
        for discard in kinds_in(spare):
            ready = drawn - ONE[discard]
            steps, waits, _ = measure(route, ready)
            if steps == 0:
                swaps.append(_Swap(discard, ready, waits))
        if swaps:
            found.append((kind, swaps))
    return found


def _wins(hand: Hand, ready: Counts, waits: Mask, spent: Mask, *, riichi: bool, opened: bool = False) -> _Wins:
    field = hand.field
    rules = field.rules
    win = field.stakes.win
    closed = hand.frame.closed and not opened
    for_tsumo = closed and rules.needs_yaku  # a han more
    can_ron = not (rules.furiten and waits & spent) and (riichi or opened or hand.may_ron_quietly)
    bonus = sum(hand.bonus(ready))
    stick = field.stakes.stick if riichi and not field.view.me.riichi else 0.0  # which a win brings back
    drawn = fed = drawn_gain = fed_gain = 0.0
    for kind in kinds_in(waits):
        rate = field.supply[kind]
        if not rate:
            continue
        value = appraise(hand.frame, ready, kind)
        yaku_han = value.closed + hand.riichi_han * riichi if closed else value.open
        han = yaku_han + bonus + field.dora[kind]
        if yaku_han + for_tsumo >= rules.min_han:
            fu = value.tsumo_fu if closed else value.open_fu
            drawn += rate
            drawn_gain += rate * (win(han + for_tsumo, fu, tsumo=True, riichi=riichi) + stick) / UNIT
        if yaku_han >= rules.min_han and can_ron:
            fu = value.closed_fu if closed else value.open_fu
            fed += rate * _RONS[kind]
            fed_gain += rate * _RONS[kind] * (win(han, fu, tsumo=False, riichi=riichi) + stick) / UNIT
    race = drawn + fed + _RACE
    gain = drawn_gain + fed_gain
    return _Wins(drawn, fed, drawn_gain, gain, (drawn + fed) / race, gain / race)
