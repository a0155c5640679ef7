"""Tiles lying on the table, each turned to face its owner, with their shadows."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.tiles import Tile
from render.drawing.canvas import Box, Canvas, Pasting, Sprite, box_pasting, sprite_of, sprite_pasting
from render.drawing.palette import WHITE
from render.drawing.pen import Pen
from render.drawing.quality import Quality
from render.table.cloth import Tone
from render.table.seating import Side
from render.tiles.rows import TileSet
from render.tiles.sprites import TURNS, Look

_SHADOW = 5
_HALO = 5


class Lying(NamedTuple):
    tile: Tile
    sprite: Sprite
    face: Box  # the sprite's thickness hangs below it, behind any tile that lies there


class Spread(NamedTuple):
    """Some tiles, ready to paste."""

    shadows: Sequence[Pasting]
    tiles: Sequence[Pasting]
    newest: Sequence[Pasting]
    marks: Sequence[tuple[Tile, Box]]
    reach: int  # how far out from the middle


class Layer(NamedTuple):
    """Lays tiles for one seat."""

    side: Side
    tiles: TileSet
    upright: bool

    @property
    def is_crosswise(self) -> bool:
        """Upright tiles lie across the line of a seat at the side."""
        return self.upright and self.side.direction % 2 == 1

    def size(self, width: int, sideways: bool = False) -> tuple[int, int]:
        """Along the owner's edge, and towards the owner."""
        length = round(width * 1.3)
        return (length, width) if sideways != self.is_crosswise else (width, length)

    def lying(self, tile: Tile, width: int, look: int, along: int, out: int) -> Lying:
        sideways = bool(look & Look.SIDEWAYS)
        quarters = 0 if self.upright else self.side.direction
        if sideways:
            quarters += 1
        sprite = self.tiles.sprite(tile, width, look & ~Look.SIDEWAYS | TURNS[quarters % 4])
        return Lying(tile, sprite, self.side.box(along, out, *self.size(width, sideways)))


def spread_of(tiles: Iterable[Lying], quality: Quality, reach: int = 0, newest: Lying | None = None) -> Spread:
    """The `newest` has a halo, and lies above the others."""
    ordered = sorted(tiles, key=lambda lying: lying.face.bottom)
    shadows = [Box(face.x + _SHADOW, face.y + _SHADOW, sprite.width - 1, sprite.height) for _, sprite, face in ordered]
    marks = [(tile, face) for tile, _, face in ordered]
    above = []
    if newest:
        tile, sprite, face = newest
        above.append(sprite_pasting(_halo(sprite.width, sprite.height), face.x - _HALO, face.y - _HALO, quality))
        above.append(sprite_pasting(sprite, face.x, face.y, quality))
        marks.append((tile, face))
    return Spread(
        shadows=[box_pasting(shadow, Tone.SHADOW, quality) for shadow in shadows],
        tiles=[sprite_pasting(sprite, face.x, face.y, quality) for _, sprite, face in ordered],
        newest=above,
        marks=marks,
        reach=reach,
    )


def draw_spreads(canvas: Canvas, spreads: Sequence[Spread]) -> None:
    for spread in spreads:
        canvas.paste(spread.shadows)
    for spread in spreads:
        canvas.paste(spread.tiles)
    for spread in spreads:
        canvas.paste(spread.newest)
        canvas.marks += spread.marks


@lru_cache(maxsize=32)
def _halo(width: int, height: int) -> Sprite:
    size = width + 2 * _HALO, height + 2 * _HALO
    pen = Pen(*size)
    pen.slab(0, 0, *size, 14, WHITE)
    return sprite_of(pen.reduced(*size))
