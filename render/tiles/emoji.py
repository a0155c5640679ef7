"""Tiles as Discord emoji. A button shows one at 22 px, so the face is wider than life and its index is large."""

import io

from PIL import Image

from engine.tiles import HIDDEN, OPAQUE, Tile, finish_of, is_red, kind_of
from render.drawing.palette import BLUE
from render.drawing.text import lettering
from render.tiles.faces import face
from render.tiles.sprites import Look, blank_tile, corner_index

SIDE = 128


def emoji_png(tile: Tile) -> bytes:
    image = blank_tile(SIDE, Look.PLAIN, None if tile == HIDDEN else finish_of(tile))
    # An opaque tile keeps more of its amber back, which is what tells it from glass without colour.
    cut = image.height - (24 if finish_of(tile) == OPAQUE else 10)
    square = Image.new("RGBA", (SIDE, SIDE))
    square.paste(image.crop((0, 0, SIDE, SIDE)))
    foot = SIDE - (image.height - cut) * 2 // 3
    square.paste(image.crop((0, cut, SIDE, image.height)).resize((SIDE, SIDE - foot)), (0, foot))
    if tile != HIDDEN:
        index = corner_index(tile)
        art = face(kind_of(tile), is_red(tile)).resize((88 if index else 104, foot - 8), Image.Resampling.LANCZOS)
        square.alpha_composite(art, (4 if index else 12, 5))
        if index:
            letters = lettering(index, 54 if index.isdigit() else 42)
            square.paste(BLUE, (SIDE - letters.width - 4, -5), letters)
    file = io.BytesIO()
    square.save(file, "PNG")
    return file.getvalue()
