"""Which tiles are dora, and how many a hand holds."""

from collections.abc import Iterable

from engine.rules import Rules
from engine.scoring.score import Dora
from engine.scoring.winning_hand import WinningHand
from engine.shanten import copies
from engine.tiles import DRAGONS, WINDS, Kind, Tile, is_red, kind_of, suit_of


def indicated(rules: Rules, indicators: Iterable[Tile]) -> list[Kind]:
    """The kinds that these indicators make dora, once for each time."""
    kinds: list[Kind] = []
    for kind in map(kind_of, indicators):
        first = suit_of(kind) * 9
        family = WINDS if kind in WINDS else DRAGONS if kind in DRAGONS else range(first, first + 9)
        cycle = [member for member in family if member in rules.kinds]
        kinds += (cycle[(cycle.index(kind) + step) % len(cycle)] for step in rules.indicator_steps)
    return kinds


def dora_kinds(rules: Rules, indicators: Iterable[Tile]) -> list[Kind]:
    """Every kind that the table can see is dora."""
    return [*indicated(rules, indicators), *rules.standing_dora.values()]


def count_dora(rules: Rules, hand: WinningHand) -> tuple[Dora, ...]:
    def held(kinds: Iterable[Kind]) -> int:
        return sum(copies(hand.counts, kind) for kind in kinds)

    found = {
        "dora": held(indicated(rules, hand.indicators)),
        **{source: held([kind]) for source, kind in rules.standing_dora.items()},
        "red": sum(map(is_red, hand.tiles)),
        "ura": held(indicated(rules, hand.ura)) if hand.riichi else 0,
    }
    worth = rules.riichi_dora_han if hand.riichi else {}
    return tuple(Dora(source, tiles, tiles * worth.get(source, 1)) for source, tiles in found.items() if tiles)
