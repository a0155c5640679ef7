"""Filling the caches before the first game, so that no player waits for them."""

import string

from engine.tiles import HIDDEN, full_set
from render.drawing.quality import LIGHT
from render.drawing.text import lettering
from render.tiles.sprites import Look, tile_sprite


def warm_up() -> None:
    """Carves every face, opens the main fonts and makes the commonest sprites; the rest take a millisecond each."""
    lettering(string.ascii_letters + string.digits + "東南西北", 32)
    for tile in {*full_set(), HIDDEN}:
        for width in (54, 74):
            tile_sprite(tile, width, Look.INDEXED, LIGHT)
