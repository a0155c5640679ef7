"""Which tiles are dora, and how many a hand holds."""

from collections.abc import Iterable
from functools import lru_cache

from engine.rules import Rules
from engine.scoring.score import Dora
from engine.scoring.winning_hand import WinningHand
from engine.shanten import Counts, copies, count
from engine.tiles import DRAGONS, WINDS, Kind, Tile, is_red, kind_of, suit_of


def indicated(rules: Rules, indicators: Iterable[Tile]) -> list[Kind]:
    """The kinds that these indicators make dora, once for each time."""
    return [kind for indicator in indicators for kind in _indicated_by(rules, kind_of(indicator))]


@lru_cache(1 << 10)
def _indicated_by(rules: Rules, indicator: Kind) -> tuple[Kind, ...]:
    cycle = [kind for kind in _family(indicator) if kind in rules.kinds]
    place = cycle.index(indicator)
    return tuple(cycle[(place + step) % len(cycle)] for step in rules.indicator_steps)


def dora_kinds(rules: Rules, indicators: Iterable[Tile]) -> list[Kind]:
    """Every kind that the table can see is dora."""
    return [*indicated(rules, indicators), *rules.standing_dora.values()]


def count_dora(rules: Rules, hand: WinningHand) -> tuple[Dora, ...]:
    """By source. A pulled North is one dora, besides any that an indicator gives (N2)."""
    owned = hand.counts + count(hand.pulled)
    found = {"dora": _held(owned, indicated(rules, hand.indicators))}
    for source, kind in rules.standing_dora.items():
        found[source] = copies(owned, kind)
    if hand.pulled:
        found["north"] = len(hand.pulled)
    found["red"] = sum(map(is_red, hand.tiles))
    if hand.riichi and rules.ura_dora:
        found["ura"] = _held(owned, indicated(rules, hand.ura))
    han_each = rules.riichi_dora_han if hand.riichi else {}
    return tuple(Dora(source, tiles, tiles * han_each.get(source, 1)) for source, tiles in found.items() if tiles)


def _family(kind: Kind) -> range:
    """The kinds that an indicator steps through: its suit, the winds or the dragons."""
    if kind in WINDS:
        return WINDS
    if kind in DRAGONS:
        return DRAGONS
    first = suit_of(kind) * 9
    return range(first, first + 9)


def _held(owned: Counts, kinds: Iterable[Kind]) -> int:
    return sum(copies(owned, kind) for kind in kinds)
