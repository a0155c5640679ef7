"""Tiles in words."""

from collections.abc import Iterable

from engine.tiles import EAST, GLASS, HIDDEN, OPAQUE, RED, SUITS, Tile, finish_of, kind_of, rank_of, suit_of
from render.captions import Say

_FINISHES = {RED: "red", GLASS: "glass", OPAQUE: "opaque"}


def tile_name(tile: Tile, say: Say) -> str:
    """As spoken: "5 of circles (red)"."""
    if tile == HIDDEN:
        return say("tile.hidden")
    kind = kind_of(tile)
    finish = _FINISHES.get(finish_of(tile))
    if kind >= EAST:
        name = say(f"tile.honour.{rank_of(kind)}")
    else:
        name = say(f"tile.suited.{SUITS[suit_of(kind)]}", rank=say(f"tile.rank.{rank_of(kind)}"))
    return say(f"tile.finish.{finish}", tile=name) if finish else name


def tile_label(tile: Tile, say: Say) -> str:
    """Short enough for a button: "Red 5p". Glass is the usual finish where it exists, so it has no mark."""
    if tile == HIDDEN:
        return "?"
    kind = kind_of(tile)
    if kind >= EAST:
        label = say(f"tile.short_honour.{rank_of(kind)}")
    else:
        label = say(f"tile.short_suited.{SUITS[suit_of(kind)]}", rank=rank_of(kind))
    if finish_of(tile) in (RED, OPAQUE):
        return say(f"tile.short_finish.{_FINISHES[finish_of(tile)]}", tile=label)
    return label


def tiles_text(tiles: Iterable[Tile], say: Say) -> str:
    return " ".join(tile_label(tile, say) for tile in tiles)
