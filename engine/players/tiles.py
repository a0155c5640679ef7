"""Quick judgements of single tiles."""

from collections.abc import Container, Sequence
from functools import lru_cache

import numpy as np

from engine.play.table import View
from engine.players.network import Floats
from engine.players.progress import SUIT, Mask, held, kinds_in, mask_of, paired
from engine.scoring.dora import dora_kinds
from engine.shanten import ONE, Counts, copies
from engine.tiles import (
    DRAGONS,
    EAST,
    GLASS,
    HONOURS,
    KINDS,
    NORTH,
    Kind,
    Tile,
    finish_of,
    is_red,
    kind_of,
    rank_of,
    suit_of,
)

_REACH = (0.5, 0.75, 1.0, 1.05, 1.05, 1.05, 1.0, 0.75, 0.5)  # by rank: how readily a tile joins a run
SORT = (2, 1, 0, 0, 0, 0, 0, 1, 2) * 3 + (3,) * 7  # by kind: middle, two or eight, terminal, honour
DEPTH = (0, 1, 2, 3, 4, 3, 2, 1, 0) * 3 + (5,) * 7  # by kind: 0 for a terminal, up to 4 for a five; 5 for an honour
_MASK_BYTES = 13


def _ranks(low: int, high: int) -> Mask:
    return mask_of(kind for kind in range(EAST) if low <= rank_of(kind) <= high)


_1_TO_7 = _ranks(1, 7)
_1_TO_8 = _ranks(1, 8)
_2_TO_7 = _ranks(2, 7)
_2_TO_8 = _ranks(2, 8)
_2_TO_9 = _ranks(2, 9)
_3_TO_8 = _ranks(3, 8)
_3_TO_9 = _ranks(3, 9)
_HONOURS = mask_of(HONOURS)


def as_rows(masks: Sequence[Mask]) -> Floats:
    """By mask and kind: 1 where the mask has the kind."""
    packed = np.frombuffer(b"".join([mask.to_bytes(_MASK_BYTES, "little") for mask in masks]), np.uint8)
    bits = np.unpackbits(packed, bitorder="little").reshape(len(masks), -1)
    return bits[:, : 3 * len(KINDS) : 3].astype(np.float32)


def inward(kind: Kind, ranks: int) -> Kind | None:
    """The kind so many ranks toward the middle of its suit. Mirrored tiles then look alike to a network."""
    suit, rank = divmod(kind, 9)
    rank += -ranks if rank > 4 else ranks
    return 9 * suit + rank if kind < EAST and 0 <= rank < 9 else None


def is_suji(kind: Kind, discarded: Container[Kind]) -> bool:
    """Every two-sided wait on it would be furiten."""
    rank = rank_of(kind)
    return (rank <= 3 or kind - 3 in discarded) and (rank >= 7 or kind + 3 in discarded)


def beside(kinds: Mask) -> Mask:
    return (kinds & _1_TO_8) << 3 | (kinds & _2_TO_9) >> 3


def making_two_sided(kinds: Mask) -> Mask:
    return (kinds & _2_TO_7) << 3 | (kinds & _3_TO_8) >> 3


def completing_runs(counts: Counts) -> Mask:
    kinds = held(counts)
    as_lowest = kinds >> 3 & kinds >> 6 & _1_TO_7
    as_middle = kinds << 3 & kinds >> 3 & _2_TO_8
    as_highest = kinds << 3 & kinds << 6 & _3_TO_9
    return as_lowest | as_middle | as_highest


def set_makers(counts: Counts) -> tuple[Mask, Mask]:
    """The kinds that would add a set to the hand: as a triplet, and else as a run."""
    makers = _makers(counts & SUIT) | _makers(counts >> 27 & SUIT) << 27 | _makers(counts >> 54 & SUIT) << 54
    pons = paired(counts) & (makers | ~counts & _HONOURS)
    return pons, makers & ~pons


def any_makers(counts: Counts) -> tuple[Mask, Mask]:
    """As `set_makers`, for a hand that would break one set up to make another."""
    return paired(counts), completing_runs(counts) & ~paired(counts)


@lru_cache(1 << 13)
def _makers(suit: Counts) -> Mask:
    sets = _most_sets(suit)
    kinds = kinds_in(paired(suit) | completing_runs(suit))
    return sum([ONE[kind] for kind in kinds if _most_sets(suit + ONE[kind]) > sets])


@lru_cache(1 << 14)
def _most_sets(suit: Counts) -> int:
    """Each octal digit is one rank. The lowest is left out, made a triplet, or starts a run."""
    if not suit:
        return 0
    while not suit & 7:
        suit >>= 3
    most = _most_sets(suit >> 3)
    if suit & 7 >= 3:
        most = max(most, 1 + _most_sets(suit - 3))
    if suit & 0o70 and suit & 0o700:
        most = max(most, 1 + _most_sets(suit - 0o111))
    return most


def valued_honours(view: View, seat: int) -> tuple[Kind, ...]:
    """A double wind comes twice."""
    return *DRAGONS, view.wind_of(seat), EAST + view.round.wind


def dora_han(view: View) -> list[int]:
    """By kind."""
    han = [0] * len(KINDS)
    for kind in dora_kinds(view.rules, view.indicators):
        han[kind] += 1
    return han


def supply(left: Sequence[int], kinds: Mask) -> int:
    return sum([left[kind] for kind in kinds_in(kinds)])


def connection(counts: Counts, kind: Kind) -> float:
    """How well a held tile sits with the others: about 1 for a lone middle tile, 3 in a good shape."""
    twins = 1.5 * (copies(counts, kind) - 1)
    if kind >= EAST:
        return twins
    suit, rank = divmod(kind, 9)
    near = (counts >> 27 * suit & SUIT) << 6 >> 3 * rank  # five octal digits, with the tile's own in the middle
    adjacent = bool(near & 0o70) + bool(near & 0o7000)
    two_apart = bool(near & 0o7) + bool(near & 0o70000)
    return _REACH[rank] * (1 + 1.2 * adjacent + 0.6 * two_apart) + twins


class Keeping:
    """How much the viewer would rather keep a tile, other things being equal."""

    def __init__(self, view: View, left: Sequence[int]) -> None:
        self.counts = view.me.counts
        self.left = left
        self.dora = dora_kinds(view.rules, view.indicators)
        if view.rules.pulls_north:
            self.dora.append(NORTH)
        self.valued = valued_honours(view, view.seat)

    def __call__(self, tile: Tile) -> float:
        kind = kind_of(tile)
        worth = connection(self.counts, kind) + 1.5 * (self.dora.count(kind) + is_red(tile))
        if kind >= EAST:
            worth += self.left[kind] ** 2 * (0.01 + 0.055 * self.valued.count(kind))
        elif any(abs(dora - kind) <= 1 and suit_of(dora) == suit_of(kind) for dora in self.dora):
            worth += 0.4
        if finish_of(tile) == GLASS:  # the opaque copy tells others less
            worth -= 0.05
        return worth
