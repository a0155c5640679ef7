"""How far a hand is from ready: 0 is ready, and -1 is complete.

A hand is counted into one integer, three bits a kind, so that a suit is a key into a table. For each number of sets,
with and without the pair, the table holds how many of the suit's tiles could be kept. No shape uses a fifth copy.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from engine.tiles import KINDS, ORPHANS, Kind, Tile

Counts = int

ONE: tuple[Counts, ...] = tuple(1 << 3 * kind for kind in range(35))  # hidden tiles pile up in the 35th place
_EACH_KIND = sum(ONE[kind] for kind in KINDS)
_EACH_ORPHAN = sum(ONE[kind] for kind in ORPHANS)
_SUIT = (1 << 27) - 1

# While a suit is searched, bit `16 * (2 * sets + pair) + kept` says that such a choice of groups exists.
_SHAPES = range(10)
_PAIR = 16
_SET = 32
_ANY_SHAPE = (1 << 160) - 1
_NO_PAIR_YET = sum(0xFFFF << _SET * sets for sets in range(5))


def count(tiles: Iterable[Tile]) -> Counts:
    return sum([ONE[tile >> 2] for tile in tiles])


def copies(counts: Counts, kind: Kind) -> int:
    return counts >> 3 * kind & 7


def shanten(counts: Counts, melds: int = 0, quad_pairs: bool = False) -> int:
    """For concealed tiles with or without a drawn one. With `quad_pairs`, four alike may be two of seven pairs."""
    steps = standard_shanten(counts, melds)
    return steps if melds else min(steps, pairs_shanten(counts, quad_pairs), orphans_shanten(counts))


def standard_shanten(counts: Counts, melds: int) -> int:
    first = _merge(_numbers(counts & _SUIT), _numbers(counts >> 27 & _SUIT))
    second = _merge(_numbers(counts >> 54 & _SUIT), _honours(counts >> 81 & 0x1FFFFF))
    return _missing(first, second, 4 - melds) - 1


def pairs_shanten(counts: Counts, quad_pairs: bool) -> int:
    pairs = ((counts >> 1 | counts >> 2) & _EACH_KIND).bit_count()
    if quad_pairs:
        return 6 - pairs - (counts >> 2 & _EACH_KIND).bit_count()
    kinds = ((counts | counts >> 1 | counts >> 2) & _EACH_KIND).bit_count()
    return 6 - pairs + (7 - kinds if kinds < 7 else 0)


def orphans_shanten(counts: Counts) -> int:
    paired = (counts >> 1 | counts >> 2) & _EACH_ORPHAN
    return 13 - (counts & _EACH_ORPHAN | paired).bit_count() - bool(paired)


@lru_cache(1 << 12)
def waits(counts: Counts, melds: int = 0, quad_pairs: bool = False) -> tuple[Kind, ...]:
    """The kinds that would complete a hand that has not drawn."""
    if shanten(counts, melds, quad_pairs):
        return ()
    near = counts | counts << 3 | counts >> 3  # but for kokushi, a wait is a kind in the hand or next to one
    kinds = KINDS if not melds and not orphans_shanten(counts) else [kind for kind in KINDS if near >> 3 * kind & 7]
    return tuple(k for k in kinds if copies(counts, k) < 4 and shanten(counts + ONE[k], melds, quad_pairs) < 0)


@lru_cache(1 << 15)
def _numbers(suit: int) -> int:
    return _most_kept(_search(suit, 9, 7))


@cache
def _honours(suit: int) -> int:
    return _most_kept(_search(suit, 7, 0))


@lru_cache(1 << 13)
def _search(suit: int, ranks: int, run_starts: int) -> dict[tuple[int, int], int]:
    """The choices of groups over the first ranks, keyed by how many runs still need one and two more ranks."""
    if not ranks:
        return {(0, 0): 1}
    rank = ranks - 1
    held = suit >> 3 * rank
    found: dict[tuple[int, int], int] = {}
    for (ending, going_on), shapes in _search(suit & ONE[rank] - 1, rank, run_starts).items():
        for starting in range(3 if rank < run_starts else 1):  # three like runs are three triplets
            used = ending + going_on + starting
            if used > 4:
                break
            grown = shapes << min(used, held)
            if used <= 2:
                grown |= (shapes & _NO_PAIR_YET) << _PAIR + min(used + 2, held)
            if used <= 1:
                grown |= shapes << _SET + min(used + 3, held)
            key = going_on, starting
            found[key] = found.get(key, 0) | grown << _SET * starting & _ANY_SHAPE
    return found


def _most_kept(found: dict[tuple[int, int], int]) -> int:
    """Four bits for each shape."""
    return sum((found[0, 0] >> 16 * shape & 0xFFFF).bit_length() - 1 << 4 * shape for shape in _SHAPES)


def _kept_together(first: int, second: int, shape: int) -> int:
    parts = range(shape + 1) if shape & 1 else range(0, shape + 1, 2)
    return max((first >> 4 * part & 15) + (second >> 4 * (shape - part) & 15) for part in parts)


@cache
def _merge(first: int, second: int) -> int:
    return sum(_kept_together(first, second, shape) << 4 * shape for shape in _SHAPES)


@cache
def _missing(first: int, second: int, sets: int) -> int:
    return 3 * sets + 2 - _kept_together(first, second, 2 * sets + 1)
