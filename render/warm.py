"""Filling the caches before the first game, so that no player waits for them."""

import string

from engine.tiles import HIDDEN, full_set
from render.drawing.quality import LIGHT
from render.drawing.text import lettering
from render.table.hand import HAND_TILE
from render.table.river import RIVER_TILE
from render.tiles.sprites import TURNS, Look, tile_sprite


def warm_up() -> None:
    """Carves every face, opens the main fonts and makes the commonest sprites; the rest take a millisecond each."""
    lettering(string.ascii_letters + string.digits + "東南西北", 32)
    for tile in {*full_set(), HIDDEN}:
        tile_sprite(tile, HAND_TILE, Look.INDEXED, LIGHT)
        for turn in TURNS:
            tile_sprite(tile, RIVER_TILE, Look.INDEXED | turn, LIGHT)
