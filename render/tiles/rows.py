"""Tiles in company: hands, melds, and rows that shrink to fit their room."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from engine.melds import Meld
from engine.play.table import Table
from engine.scoring.dora import dora_kinds
from engine.tiles import HIDDEN, Kind, Tile, kind_of
from render.drawing.canvas import Align, Box, Canvas, Sprite
from render.drawing.quality import FINE, Quality
from render.tiles.sprites import Look, tile_sprite


class Piece(NamedTuple):
    tile: Tile
    sprite: Sprite
    x: int = 0
    lift: int = 0


class TileGroup(NamedTuple):
    """Tiles that stay together on one row, standing on its baseline."""

    pieces: Sequence[Piece]
    width: int
    height: int
    gap: int = 0  # before it


def grouped(pieces: Sequence[Piece], gap: int = 0) -> TileGroup:
    """The pieces come from left to right."""
    width = pieces[-1].x + pieces[-1].sprite.width if pieces else 0
    return TileGroup(pieces, width, max([piece.lift + piece.sprite.height for piece in pieces], default=0), gap)


@dataclass(frozen=True)
class TileSet:
    """Makes tiles that know whether they are dora and whether to carry an index."""

    indices: bool = True
    dora: frozenset[Kind] = frozenset()
    quality: Quality = FINE

    @classmethod
    def of(cls, table: Table, indices: bool, ura: Iterable[Tile] = (), quality: Quality = FINE) -> Self:
        return cls(indices, frozenset(dora_kinds(table.rules, (*table.indicators, *ura))), quality)

    def sprite(self, tile: Tile, width: int, look: int = Look.PLAIN) -> Sprite:
        if self.indices:
            look |= Look.INDEXED
        if kind_of(tile) in self.dora:
            look |= Look.DORA
        return tile_sprite(tile, width, look, self.quality)

    def run(self, tiles: Iterable[Tile], width: int, look: int = Look.PLAIN, gap: int = 0) -> TileGroup:
        return grouped([Piece(tile, self.sprite(tile, width, look), n * width) for n, tile in enumerate(tiles)], gap)

    def pulled(self, norths: Sequence[Tile], width: int) -> list[TileGroup]:
        """Norths laid aside, which are dora: one group, or none."""
        return [self.run(norths, width, Look.DORA, gap=width // 3)] if norths else []

    def meld(self, meld: Meld, owner: int, seats: int, width: int) -> TileGroup:
        """The called tile lies sideways on the side that it came from, with an added one above it."""
        gap = width // 6
        if meld.called is None or meld.source is None:
            return self.run((HIDDEN, meld.tiles[0], meld.tiles[-1], HIDDEN), width, gap=gap)
        tiles = list(meld.own_tiles)
        turns = (meld.source - owner) % seats
        if turns == seats - 1:
            turned = 0
        elif turns == 1:
            turned = len(tiles)
        else:
            turned = 1
        tiles.insert(turned, meld.called)
        pieces = []
        x = 0
        for place, tile in enumerate(tiles):
            sprite = self.sprite(tile, width, Look.SIDEWAYS if place == turned else Look.PLAIN)
            pieces.append(Piece(tile, sprite, x))
            if place == turned and meld.added is not None:
                pieces.append(Piece(meld.added, self.sprite(meld.added, width, Look.SIDEWAYS), x, sprite.height))
            x += sprite.width
        return grouped(pieces, gap)


def span(row: Sequence[TileGroup]) -> int:
    return sum(group.gap + group.width for group in row) - row[0].gap if row else 0


def height_of(row: Sequence[TileGroup]) -> int:
    return max((group.height for group in row), default=0)


def flowed(groups: Iterable[TileGroup], room: int) -> list[list[TileGroup]]:
    rows: list[list[TileGroup]] = []
    x = room + 1
    for group in groups:
        x += group.gap + group.width
        if x > room:
            rows.append([])
            x = group.width
        rows[-1].append(group)
    return rows


def draw_row(canvas: Canvas, row: Sequence[TileGroup], room: Box, align: Align = "left") -> Box:
    """Stands the row on the room's lower edge."""
    box = room.place(span(row), room.height, align)
    x = box.x - (row[0].gap if row else 0)
    for group in row:
        x += group.gap
        for tile, sprite, offset, lift in group.pieces:
            canvas.put(sprite, x + offset, room.bottom - lift - sprite.height, tile)
        x += group.width
    return box


def draw_fitted(
    canvas: Canvas,
    room: Box,
    widths: Iterable[int],
    rows_at: Callable[[int], list[list[TileGroup]]],
    *,
    low: bool,
) -> None:
    """Draws rows at the top of the room, or low in it, at the first tile width at which they fit."""
    for width in widths:
        rows = rows_at(width)
        if sum(map(height_of, rows)) <= room.height and all(span(row) <= room.width for row in rows):
            break
    left_over = room.height - sum(map(height_of, rows))
    spare = min(8, left_over // max(1, len(rows) - 1))
    top = (left_over - spare * (len(rows) - 1)) * low
    for row in rows:
        draw_row(canvas, row, room.row(top, height_of(row)))
        top += height_of(row) + spare
