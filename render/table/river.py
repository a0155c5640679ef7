"""A player's discards, in lines that grow outwards from the console."""

from collections.abc import Sequence
from functools import lru_cache

from engine.play.table import RiverTile
from engine.tiles import HIDDEN
from render.table.lying import Layer, Spread, spread_of
from render.table.seating import RIVER_FAR, RIVER_NEAR
from render.tiles.sprites import Look

RIVER_TILE = 60
# A tile's width and the tiles in each line, as the river grows. The last number repeats.
_RIVER_SHAPES = ((RIVER_TILE, (6, 6, 7)), (54, (6,)), (54, (8,)), (48, (9,)), (44, (9,)), (36, (12,)))
_CROSSWISE_SHAPES = ((RIVER_TILE, (5,)), (54, (5,)), (54, (6,)), (48, (7,)), (44, (7,)), (36, (9,)))
_RIVER_START = -180
_RIVER_END = 270
_NEWEST_GROWS = 10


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
    """At the largest size that fits. The `latest` discard is larger, where there is room."""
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
        return spread_of(tiles, layer.tiles.quality, reach)
    along, out = places[-1]
    length, depth = layer.size(width + _NEWEST_GROWS, river[-1].riichi)
    if along + length <= _RIVER_END and out + depth <= RIVER_FAR - 6:
        width += _NEWEST_GROWS
        reach = max(reach, out + depth)
    newest = layer.lying(river[-1].tile, width, river_look(river[-1], latest=True), along, out)
    return spread_of(tiles, layer.tiles.quality, reach, newest)
