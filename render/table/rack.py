"""A player's hand and melds, along their edge of the table."""

from functools import lru_cache
from typing import NamedTuple

from engine.melds import Meld
from engine.tiles import HIDDEN, Tile
from render.drawing.canvas import Sprite, sprite_of
from render.drawing.palette import AMBER, BRONZE, CREAM, IVORY, NIGHT
from render.drawing.pen import Pen
from render.drawing.quality import WIDTH, Quality
from render.table.lying import Layer, Lying, Spread, spread_of
from render.table.seating import EDGE, RIGHT, Side
from render.tiles.rows import meld_order
from render.tiles.sprites import Look

_RACK_WIDTHS = (48, 44, 40, 36, 30, 24)
_RACK_START = -416
_HAND_START = -316
_STACKS_FROM = -180  # further left, a tile laid above another would reach the portrait
_STANDING = 44, 32  # a hidden tile from above: its length along the edge, and its depth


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
    return spread_of(tiles, layer.tiles.quality)
