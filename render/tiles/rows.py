"""Tiles in company: hands, melds, and rows that shrink to fit their room."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from engine.melds import Meld
from engine.play.table import Table
from engine.scoring.dora import dora_kinds
from engine.tiles import HIDDEN, Kind, Tile, kind_of
from render.captions import Captions, Say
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

    indices: int = Look.INDEXED
    dora: frozenset[Kind] = frozenset()
    quality: Quality = FINE

    @classmethod
    def of(cls, table: Table, captions: Captions, ura: Iterable[Tile] = (), quality: Quality = FINE) -> Self:
        dora = frozenset(dora_kinds(table.rules, (*table.indicators, *ura)))
        return cls(index_looks(captions.say, wanted=captions.indices), dora, quality)

    @property
    def plain(self) -> "TileSet":
        """For indicators and waits, which are not marked as dora."""
        return TileSet(self.indices, quality=self.quality)

    def sprite(self, tile: Tile, width: int, look: int = Look.PLAIN) -> Sprite:
        look |= self.indices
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
        pieces = []
        x = 0
        for tile, sideways in meld_order(meld, owner, seats):
            sprite = self.sprite(tile, width, Look.SIDEWAYS if sideways else Look.PLAIN)
            pieces.append(Piece(tile, sprite, x))
            if sideways and meld.added is not None:
                pieces.append(Piece(meld.added, self.sprite(meld.added, width, Look.SIDEWAYS), x, sprite.height))
            x += sprite.width
        return grouped(pieces, gap=width // 6)


def index_looks(say: Say, *, wanted: bool) -> int:
    """Someone who reads kanji needs no English initial on an honour."""
    if not wanted:
        return Look.PLAIN
    return Look.INDEXED if say("language.honour_initials") == "yes" else Look.NUMBERED


def meld_order(meld: Meld, owner: int, seats: int) -> list[tuple[Tile, bool]]:
    """From the owner's left, without an added tile, and whether each lies sideways."""
    if meld.called is None or meld.source is None:
        return [(tile, False) for tile in (HIDDEN, meld.tiles[0], meld.tiles[-1], HIDDEN)]
    order = [(tile, False) for tile in meld.own_tiles]
    turns = (meld.source - owner) % seats
    if turns == seats - 1:
        place = 0
    elif turns == 1:
        place = len(order)
    else:
        place = 1
    order.insert(place, (meld.called, True))
    return order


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
