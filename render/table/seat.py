"""The tiles in front of one player: the river, and the hand and melds along the table's edge."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.melds import Meld
from engine.play.table import RiverTile
from engine.tiles import HIDDEN, Tile
from render.drawing.canvas import Box, Canvas, Sprite, sprite_of
from render.drawing.palette import AMBER, BRONZE, CREAM, IVORY, NIGHT, WHITE
from render.drawing.pen import Pen
from render.drawing.quality import WIDTH, Quality
from render.table.cloth import Tone
from render.table.seating import EDGE, RIGHT, RIVER_FAR, RIVER_NEAR, Side
from render.tiles.rows import TileSet, meld_order
from render.tiles.sprites import TURNS, Look

RIVER_TILE = 60
# A tile's width and the tiles in each line, as the river grows. The last number repeats.
_RIVER_SHAPES = ((RIVER_TILE, (6, 6, 7)), (54, (6,)), (54, (8,)), (48, (9,)), (44, (9,)), (36, (12,)))
_CROSSWISE_SHAPES = ((RIVER_TILE, (5,)), (54, (5,)), (54, (6,)), (48, (7,)), (44, (7,)), (36, (9,)))
_RIVER_START = -180
_RIVER_END = 270
_NEWEST_GROWS = 10
_RACK_WIDTHS = (48, 44, 40, 36, 30, 24)
_RACK_START = -416
_HAND_START = -316
_STACKS_FROM = -180  # further left, a tile laid above another would reach the portrait
_STANDING = 44, 32  # a hidden tile from above: its length along the edge, and its depth
_SHADOW = 5
_HALO = 5


class Lying(NamedTuple):
    tile: Tile
    sprite: Sprite
    face: Box  # the sprite's thickness hangs below it, behind any tile that lies there


class Spread(NamedTuple):
    """Tiles in the order to draw them, with their shadows."""

    tiles: Sequence[Lying]
    shadows: Sequence[Box]
    reach: int = 0  # how far out from the middle
    newest: Lying | None = None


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


def _spread(tiles: Iterable[Lying], reach: int = 0, newest: Lying | None = None) -> Spread:
    ordered = sorted(tiles, key=lambda lying: lying.face.bottom)
    shadows = [Box(face.x + _SHADOW, face.y + _SHADOW, sprite.width - 1, sprite.height) for _, sprite, face in ordered]
    return Spread(ordered, _joined(shadows), reach, newest)


def _joined(boxes: Iterable[Box]) -> list[Box]:
    """Neighbours in a row or a column become one box, since each costs a call."""
    joined: list[Box] = []
    for box in sorted(boxes):
        for number, other in enumerate(joined):
            in_row = (box.y, box.height) == (other.y, other.height) and box.x <= other.right + 1
            in_column = (box.x, box.width) == (other.x, other.width) and box.y <= other.bottom
            if in_row or in_column:
                joined[number] = Box(other.x, other.y, box.right - other.x, box.bottom - other.y)
                break
        else:
            joined.append(box)
    return joined


def draw_spreads(canvas: Canvas, spreads: Sequence[Spread]) -> None:
    for spread in spreads:
        for shadow in spread.shadows:
            canvas.shade(shadow, Tone.SHADOW)
    for spread in spreads:
        for tile, sprite, face in spread.tiles:
            canvas.lay(sprite, face.x, face.y)
            canvas.marks.append((tile, face))
    for spread in spreads:
        if spread.newest:
            tile, sprite, face = spread.newest
            canvas.lay(_halo(sprite.width, sprite.height), face.x - _HALO, face.y - _HALO)
            canvas.lay(sprite, face.x, face.y)
            canvas.marks.append((tile, face))


# The river


@lru_cache(maxsize=32)
def _halo(width: int, height: int) -> Sprite:
    size = width + 2 * _HALO, height + 2 * _HALO
    pen = Pen(*size)
    pen.slab(0, 0, *size, 14, WHITE)
    return sprite_of(pen.reduced(*size))


def river_look(discard: RiverTile, *, latest: bool) -> int:
    look = Look.SIDEWAYS if discard.riichi else Look.PLAIN
    if latest or discard.won:
        look |= Look.RINGED
    if discard.face_down and discard.tile != HIDDEN:
        return look | Look.VEILED
    if discard.called:
        return look | Look.DIMMED
    return look | Look.SHADED if discard.drawn and not discard.face_down else look


def _river_places(
    layer: Layer, river: Sequence[RiverTile], width: int, counts: Sequence[int]
) -> tuple[list[tuple[int, int]], int]:
    """Where each tile starts, along and out, and how far out the last line ends."""
    places: list[tuple[int, int]] = []
    out = RIVER_NEAR
    line = 0
    while len(places) < len(river):
        count = counts[min(line, len(counts) - 1)]
        sizes = [layer.size(width, discard.riichi) for discard in river[len(places) : len(places) + count]]
        along = _RIVER_START
        for length, _ in sizes:
            places.append((along, out))
            along += length
        out += max(depth for _, depth in sizes)
        line += 1
    return places, out


@lru_cache(maxsize=1024)
def river_spread(layer: Layer, river: tuple[RiverTile, ...], latest: bool) -> Spread:
    """In lines that grow outwards from the console. The `latest` discard is larger, where there is room."""
    for width, counts in _CROSSWISE_SHAPES if layer.is_crosswise else _RIVER_SHAPES:
        places, reach = _river_places(layer, river, width, counts)
        if reach <= RIVER_FAR:
            break
    settled = river[:-1] if latest else river
    tiles = [
        layer.lying(each.tile, width, river_look(each, latest=False), *at)
        for each, at in zip(settled, places, strict=False)
    ]
    if not latest:
        return _spread(tiles, reach)
    along, out = places[-1]
    length, depth = layer.size(width + _NEWEST_GROWS, river[-1].riichi)
    if along + length <= _RIVER_END and out + depth <= RIVER_FAR - 6:
        width += _NEWEST_GROWS
        reach = max(reach, out + depth)
    return _spread(tiles, reach, layer.lying(river[-1].tile, width, river_look(river[-1], latest=True), along, out))


# The hand and melds


class Rack(NamedTuple):
    """What a player holds, as the viewer sees it."""

    held: tuple[Tile, ...] = ()
    apart: Tile | None = None
    melds: tuple[Meld, ...] = ()
    pulled: tuple[Tile, ...] = ()
    seat: int = 0
    seats: int = 4
    has_won: bool = False

    @property
    def is_standing(self) -> bool:
        """Else its tiles lie flat: they are glass, or open, or a winner's."""
        return not self.has_won and all(tile == HIDDEN for tile in self.held) and self.apart in (None, HIDDEN)


class _Slot(NamedTuple):
    tile: Tile
    look: int
    along: int
    lift: int = 0  # in from the edge


@lru_cache(maxsize=128)
def _standing_tiles(count: int, direction: int, quality: Quality) -> Sprite:
    """Hidden tiles on their ends: an amber back, and an ivory half on the owner's side."""
    box = Side(direction, 0).box(0, 0, count * _STANDING[0], _STANDING[1])
    pen = Pen(box.width, box.height + 8, scale=3 * quality.width / WIDTH)
    for number in range(count) if direction != RIGHT else reversed(range(count)):
        along = number * _STANDING[0]
        for out, depth, drop, paint in (0, 32, 8, BRONZE), (0, 32, 0, IVORY), (0, 20, 0, AMBER), (3, 3, 0, CREAM):
            inset = 6 if paint == CREAM else 1
            part = Side(direction, 0).box(along + inset, out, _STANDING[0] - 2 * inset, depth)
            x = part.x - box.x
            y = part.y - box.y
            if drop:
                pen.slab(x - 1, y, x + part.width + 1, y + part.height + drop, 5, NIGHT)
            pen.slab(x, y, x + part.width, y + part.height + max(drop - 1, 0), min(5, depth // 2), paint)
    sprite = sprite_of(pen.reduced(quality.pixels(box.width), quality.pixels(box.height + 8)), quality=quality)
    return Sprite(sprite.pixels, sprite.mask, box.width, box.height + 8, quality)


def _standing_hand(layer: Layer, rack: Rack, start: int) -> list[Lying]:
    length, depth = _STANDING
    runs = (len(rack.held), start), (int(rack.apart is not None), start + len(rack.held) * length + 10)
    return [
        Lying(
            HIDDEN,
            _standing_tiles(count, layer.side.direction, layer.tiles.quality),
            layer.side.box(along, EDGE - 12 - depth, count * length, depth),
        )
        for count, along in runs
        if count
    ]


def _hand_slots(layer: Layer, rack: Rack, width: int) -> tuple[list[_Slot], int]:
    """From 0, and their length. It leaves room for a drawn tile, so that drawing one moves nothing."""
    if rack.is_standing:
        return [], (len(rack.held) + 1) * _STANDING[0] + 10
    step = layer.size(width)[0]
    slots = [_Slot(tile, Look.PLAIN, number * step) for number, tile in enumerate(rack.held)]
    if rack.apart is not None:
        look = Look.RINGED if rack.has_won else Look.PLAIN
        slots.append(_Slot(rack.apart, look, len(slots) * step + 10))
    return slots, (len(rack.held) + 1) * step + 10


def _meld_slots(layer: Layer, rack: Rack, width: int, *, stacked: bool) -> tuple[list[_Slot], int]:
    """From 0, and their length. The first meld is at the owner's right. An added tile is above or beside its twin."""
    slots = [_Slot(tile, Look.DORA, number * layer.size(width)[0]) for number, tile in enumerate(rack.pulled)]
    along = len(slots) * layer.size(width)[0]
    for meld in reversed(rack.melds):
        along += 9
        for tile, sideways in meld_order(meld, rack.seat, rack.seats):
            length, depth = layer.size(width, sideways)
            slots.append(_Slot(tile, Look.SIDEWAYS if sideways else Look.PLAIN, along))
            if sideways and meld.added is not None:
                along += 0 if stacked else length
                slots.append(_Slot(meld.added, Look.SIDEWAYS, along, depth if stacked else 0))
            along += length
    return slots, along


@lru_cache(maxsize=1024)
def rack_spread(layer: Layer, rack: Rack, room: int, edge: int = EDGE, end: int = EDGE - 4) -> Spread:
    """At the largest size that fits. `room` is the depth from the river to the `edge`. The melds reach `end`."""
    for width in _RACK_WIDTHS:
        hand, hand_length = _hand_slots(layer, rack, width)
        melds, melds_length = _meld_slots(layer, rack, width, stacked=True)
        if 2 * layer.size(width, True)[1] > room or end - melds_length < _STACKS_FROM:
            melds, melds_length = _meld_slots(layer, rack, width, stacked=False)
        start = min(_HAND_START, end - melds_length - 12 - hand_length)
        if start >= _RACK_START and round(width * 1.3) <= room:
            break
    tiles = _standing_hand(layer, rack, start) if rack.is_standing else []
    for slots, offset in (hand, start), (melds, end - melds_length):
        for tile, look, along, lift in slots:
            depth = layer.size(width, bool(look & Look.SIDEWAYS))[1]
            tiles.append(layer.lying(tile, width, look, offset + along, edge - lift - depth))
    return _spread(tiles)
