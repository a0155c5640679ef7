"""Tiles and their notation, such as `123m406p789s11z`.

A kind is one of the 34 faces. A tile is a kind with a finish; two tiles that look alike are equal, so nothing can be
learnt from which copy a player holds.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import Annotated

from engine.errors import InputError
from engine.text import fold

Kind = int
Tile = Annotated[int, "tile"]  # kind * 4 + finish, so like tiles sort red first and opaque last

RED, PLAIN, GLASS, OPAQUE = range(4)
SUITS = "mpsz"
HONOUR_SUIT = 3
KINDS = range(34)
HONOURS = range(27, 34)
EAST, SOUTH, WEST, NORTH, WHITE, GREEN, RED_DRAGON = HONOURS
WINDS = HONOURS[:4]
DRAGONS = HONOURS[4:]
TERMINALS = frozenset({0, 8, 9, 17, 18, 26})
ORPHANS = TERMINALS | frozenset(HONOURS)
HIDDEN: Tile = 34 * 4 + PLAIN  # a tile seen from behind; sorts last

MAX_NOTATION = 1000
_HONOUR_NAMES = dict(zip("東南西北白發中発", (1, 2, 3, 4, 5, 6, 7, 6), strict=True))
_SPELLINGS = str.maketrans(
    {"萬": "m", "万": "m", "筒": "p", "索": "s"} | {name: f"#{rank}z" for name, rank in _HONOUR_NAMES.items()}
)
_GROUP = re.compile(r"#?((?:[0-9]\*?)+)([mpsz])")


def tile_of(kind: Kind, finish: int = PLAIN) -> Tile:
    return kind * 4 + finish


def kind_of(tile: Tile) -> Kind:
    return tile >> 2


def finish_of(tile: Tile) -> int:
    return tile & 3


def suit_of(kind: Kind) -> int:
    return kind // 9


def rank_of(kind: Kind) -> int:
    """1 to 9, or 1 to 7 for honours."""
    return kind % 9 + 1


def is_red(tile: Tile) -> bool:
    return tile & 3 == RED


def from_behind(tile: Tile) -> Tile:
    """What others see of a tile that stands in a hand."""
    return tile if tile & 3 == GLASS else HIDDEN


def full_set() -> tuple[Tile, ...]:
    """Four of each kind, with one red five in each suit."""
    fives = (4, 13, 22)
    return tuple(tile_of(kind, RED if kind in fives and not copy else PLAIN) for kind in KINDS for copy in range(4))


def with_red_fives(tiles: Iterable[Tile], reds: Sequence[int]) -> tuple[Tile, ...]:
    """The same kinds, with so many red fives in each suit."""
    plain = sorted(tile_of(kind_of(tile)) for tile in tiles)
    for suit, wanted in enumerate(reds):
        five = 9 * suit + 4
        for _ in range(wanted):
            plain[plain.index(tile_of(five))] = tile_of(five, RED)
    return tuple(plain)


def spell(tiles: Iterable[Tile]) -> str:
    """Writes tiles in the order given; a hidden one is `?`."""
    return "".join(["".join(map(_digit, group)) + suit for suit, group in groupby(tiles, _suit_letter)])


@cache
def _suit_letter(tile: Tile) -> str:
    return "" if tile == HIDDEN else SUITS[suit_of(kind_of(tile))]


@cache
def _digit(tile: Tile) -> str:
    if tile == HIDDEN:
        return "?"
    return "0" if is_red(tile) else f"{rank_of(kind_of(tile))}{'*' if finish_of(tile) == OPAQUE else ''}"


def parse(text: str) -> tuple[Tile, ...]:
    """Reads tiles in the order written. Spaces, case and width do not matter, and honours may be kanji."""
    if len(text) > MAX_NOTATION:
        raise InputError(f"tiles take at most {MAX_NOTATION} characters", "tiles_too_long", limit=MAX_NOTATION)
    clean = fold(text).replace(" ", "").translate(_SPELLINGS)
    tiles: list[Tile] = []
    position = 0
    while position < len(clean):
        if not (group := _GROUP.match(clean, position)):
            rest = clean[position:].partition("#")[0][:20] or "#"
            raise InputError(
                f"cannot read {rest!r} as tiles: write digits, then m, p, s or z", "tiles_unreadable", text=rest
            )
        tiles += (_tile(digit, star, group[2]) for digit, star in re.findall(r"([0-9])(\*?)", group[1]))
        position = group.end()
    return tuple(tiles)


def _tile(digit: str, star: str, suit: str) -> Tile:
    if (suit == "z" and digit not in "1234567") or (digit == "0" and star):
        raise InputError(f"there is no tile {digit}{star}{suit}", "no_such_tile", text=digit + star + suit)
    if digit == "0":
        finish = RED
    elif star:
        finish = OPAQUE
    else:
        finish = PLAIN
    return tile_of(SUITS.index(suit) * 9 + (int(digit) or 5) - 1, finish)
