"""How far a hand is from the complete hands of one route, which draws bring it nearer, and which tiles it can spare.

Shanten gives one number for every hand. A player needs the tiles too, thousands of times a decision, and for just the
hands that have some yaku. So each suit's complete shapes are listed, one bit each, and all are matched at once.

Counts keep three bits for each kind, and so 27 for each suit: a shift by 3 moves one rank, and by 27 one suit.
"""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import TypeVar, cast

from engine.shanten import ONE, Counts, orphans_shanten
from engine.tiles import KINDS, ORPHANS, Kind

T = TypeVar("T")
Mask = int  # a set of kinds, written as Counts with one of each
Group = Counts  # a run or a triplet
Progress = tuple[int, Mask, Mask]  # tiles from ready, the draws that help, the tiles that can go

EVERY: Mask = sum(ONE[kind] for kind in KINDS)
EVERY_ORPHAN: Mask = sum(ONE[kind] for kind in ORPHANS)
SUIT = (1 << 27) - 1
_HONOURS = (1 << 21) - 1
_SIZES = 10  # of a shape in one suit, numbered `2 * sets + pair`
# By size: each way to share it out in two, with no second pair
_HALVES = [[(one, size - one) for one in range(size + 1) if size % 2 or not one % 2] for size in range(_SIZES)]
# By a set of sizes, as bits: where the marks of each lie
_SHIFTS = [tuple(27 * size for size in range(_SIZES) if sizes >> size & 1) for sizes in range(1 << _SIZES)]
FAR = 20
NOWHERE: Progress = FAR, 0, 0
_SHARED: dict[object, object] = {}
_MORE_THAN = [str.maketrans("01234", "0" * (held + 1) + "1" * (4 - held)) for held in range(5)]


def mask_of(kinds: Iterable[Kind]) -> Mask:
    return sum(ONE[kind] for kind in set(kinds))


def held(counts: Counts) -> Mask:
    return (counts | counts >> 1 | counts >> 2) & EVERY


def paired(counts: Counts) -> Mask:
    return (counts >> 1 | counts >> 2) & EVERY


def tripled(counts: Counts) -> Mask:
    """The kinds held three or four times."""
    return (counts >> 2 | counts >> 1 & counts) & EVERY


def quads(counts: Counts) -> Mask:
    return counts >> 2 & EVERY


def only(counts: Counts, kinds: Mask) -> Counts:
    return counts & 7 * kinds


def without(counts: Counts, kinds: Mask) -> Counts:
    return counts & ~(7 * kinds)


def lowest_kind(counts: Counts) -> Kind:
    return ((counts & -counts).bit_length() - 1) // 3


@lru_cache(1 << 12)
def kinds_in(mask: Mask) -> tuple[Kind, ...]:
    kinds = []
    while mask:
        kinds.append(lowest_kind(mask))
        mask &= mask - 1
    return tuple(kinds)


class SuitShape:
    """What a route allows in one suit, shifted down to the first."""

    def __init__(self, groups: tuple[Group, ...], pairs: Mask, required: tuple[Group, ...]) -> None:
        self.groups = groups
        self.pairs = pairs
        self.required = required

    @cached_property
    def columns(self) -> list[list[list[int]]]:
        """By size, rank and number: the complete shapes that hold more than that number of the rank."""
        columns: list[list[list[int]]] = [[] for _ in range(2 * len(self.required))]
        pairs = [2 * ONE[rank] for rank in kinds_in(self.pairs)]
        shapes = {sum(self.required)}
        while True:
            columns.append(_by_rank(shapes))
            columns.append(_by_rank(_grown(shapes, pairs)))
            if len(columns) >= _SIZES:
                return columns
            shapes = _grown(shapes, self.groups)


def _by_rank(shapes: set[int]) -> list[list[int]]:
    """In octal, a shape is one digit for each rank, so every ninth digit belongs to the same one."""
    if not shapes:
        return []
    digits = "".join(f"{shape:09o}" for shape in shapes)
    return [[int(digits[8 - rank :: 9].translate(table), 2) for table in _MORE_THAN] for rank in range(9)]


part = cache(SuitShape)


def _grown(shapes: set[int], groups: Iterable[Group]) -> set[int]:
    grown = {shape + group for group in groups for shape in shapes}
    return {shape for shape in grown if not shape >> 2 & (shape >> 1 | shape) & EVERY}  # no fifth copy


@lru_cache(1 << 15)
def _fit(allowed: SuitShape, suit: int) -> tuple[bytes, int]:
    """For each size of shape: the tiles missing, and 27 bits that mark ranks as helpful (1) or spare (2)."""
    numbers = [min(4, suit >> 3 * rank & 7) for rank in range(9)]
    tiles = [(rank, copy) for rank, number in enumerate(numbers) for copy in range(number)]
    missing = bytearray([FAR] * _SIZES)
    marks = 0
    for size, columns in enumerate(allowed.columns):
        if not columns:
            continue
        best, kept = _keeping_most(columns, tiles)
        marked = 0
        for rank, number in enumerate(numbers):
            if best & columns[rank][number]:
                marked |= 1 << 3 * rank
            if number and best & columns[rank][number - 1] != best:
                marked |= 2 << 3 * rank
        sets, pair = divmod(size, 2)
        missing[size] = 3 * sets + 2 * pair - kept
        marks |= marked << 27 * size
    return _shared(bytes(missing)), marks


def _keeping_most(columns: list[list[int]], tiles: list[tuple[int, int]]) -> tuple[int, int]:
    """The shapes that use most of the tiles, and how many that is."""
    keeping = [-1]  # by number: the shapes that use at least so many of the tiles so far
    for rank, copy in tiles:
        uses = columns[rank][copy]
        most = len(keeping) - 1
        if one_more := keeping[most] & uses:
            keeping.append(one_more)
        for kept in range(most, 0, -1):
            keeping[kept] |= keeping[kept - 1] & uses
    return keeping[-1], len(keeping) - 1


def _shared(value: T) -> T:
    """One copy of each, to keep the tables small."""
    return cast(T, _SHARED.setdefault(value, value))


@lru_cache(1 << 13)
def _together(first: bytes, second: bytes) -> list[tuple[int, int, int]]:
    """For two suits, by the size of both: the fewest tiles missing, and each one's sizes that reach it, as bits."""
    found = []
    for halves in _HALVES:
        least = min([first[one] + second[other] for one, other in halves])
        firsts = 0
        seconds = 0
        for one, other in halves:
            if first[one] + second[other] == least:
                firsts |= 1 << one
                seconds |= 1 << other
        found.append(_shared((least, firsts, seconds)))
    return found


@lru_cache(1 << 15)
def _share_out(man: bytes, pin: bytes, sou: bytes, honours: bytes, sets: int) -> tuple[int, list[tuple[int, ...]]]:
    """The fewest tiles missing, and for each suit where its marks lie for the sizes that reach it."""
    front = _together(man, pin)
    back = _together(sou, honours)
    halves = _HALVES[2 * sets + 1]
    least = min([front[one][0] + back[other][0] for one, other in halves])
    sizes = [0, 0, 0, 0]
    for one, other in halves:
        if front[one][0] + back[other][0] == least:
            sizes[0] |= front[one][1]
            sizes[1] |= front[one][2]
            sizes[2] |= back[other][1]
            sizes[3] |= back[other][2]
    return least, [_SHIFTS[each] for each in sizes]


def toward_sets(counts: Counts, parts: tuple[SuitShape, ...], sets: int) -> Progress:
    man, man_marks = _fit(parts[0], counts & SUIT)
    pin, pin_marks = _fit(parts[1], counts >> 27 & SUIT)
    sou, sou_marks = _fit(parts[2], counts >> 54 & SUIT)
    honours, honour_marks = _fit(parts[3], counts >> 81 & _HONOURS)
    missing, shifts = _share_out(man, pin, sou, honours, sets)
    if missing >= FAR:
        return NOWHERE
    in_man = in_pin = in_sou = in_honours = 0  # written out, since this is the players' innermost loop
    for shift in shifts[0]:
        in_man |= man_marks >> shift
    for shift in shifts[1]:
        in_pin |= pin_marks >> shift
    for shift in shifts[2]:
        in_sou |= sou_marks >> shift
    for shift in shifts[3]:
        in_honours |= honour_marks >> shift
    marks = in_man & SUIT | (in_pin & SUIT) << 27 | (in_sou & SUIT) << 54 | in_honours << 81
    return missing - 1, marks & EVERY, marks >> 1 & EVERY


def toward_pairs(counts: Counts, allowed: Mask, quad_pairs: bool) -> Progress:
    own = only(counts, allowed)
    kinds = held(own)
    pairs = paired(own)
    made = pairs.bit_count()
    spare = held(counts) ^ kinds
    if quad_pairs:
        unpaired = own & EVERY
        made += quads(own).bit_count()
    else:
        unpaired = kinds ^ pairs
        spare |= tripled(own)
    kinds_short = 7 - made - unpaired.bit_count()
    if kinds_short > 0:
        return 6 - made + kinds_short, unpaired | allowed & ~kinds, spare
    if kinds_short < 0:
        spare |= unpaired
    return 6 - made, unpaired, spare


def toward_orphans(counts: Counts) -> Progress:
    kinds = held(counts)
    pairs = paired(counts) & EVERY_ORPHAN
    surplus = pairs if pairs.bit_count() > 1 else pairs & tripled(counts)
    helpful = EVERY_ORPHAN & ~kinds if pairs else EVERY_ORPHAN
    return orphans_shanten(counts), helpful, kinds & ~EVERY_ORPHAN | surplus


def nearer(first: Progress, second: Progress) -> Progress:
    """Where they are equally near, the helpful and the spare tiles of both."""
    if first[0] == second[0]:
        return first[0], first[1] | second[1], first[2] | second[2]
    return first if first[0] < second[0] else second
