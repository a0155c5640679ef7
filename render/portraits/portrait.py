"""A round portrait, in a ring of its seat's colour."""

from functools import lru_cache

from PIL import Image

from render.captions import Plate
from render.drawing.canvas import Box, Canvas, Sprite, sprite_of
from render.drawing.palette import (
    CORAL,
    FIRST_PORTRAIT,
    GOLD,
    MINT,
    NIGHT,
    PORTRAIT_COLOURS,
    SKY,
    Colour,
    mix,
)
from render.drawing.pen import CLEAR, Pen
from render.drawing.quality import Quality
from render.drawing.text import drawable_name, lettering
from render.portraits.animals import animal
from render.portraits.avatars import avatar_image

SEAT_COLOURS = (GOLD, SKY, MINT, CORAL)
_SAMPLE = 64  # pixels across the copy that a portrait's colours are chosen from


@lru_cache(maxsize=64)
def _ring(colour: Colour, size: int, quality: Quality) -> Sprite:
    side = quality.pixels(size)
    pen = Pen(100, 100, scale=side * 3 / 100)
    for radius, paint in (50, NIGHT), (48.5, colour), (44, NIGHT), (42.5, CLEAR):
        pen.dot(50, 50, radius, paint)
    ring = sprite_of(pen.reduced(side, side), quality=quality)
    return Sprite(ring.pixels, ring.mask, size, size, quality)


@lru_cache(maxsize=16)
def _disc(side: int) -> Image.Image:
    pen = Pen(side, side, scale=1)
    pen.dot(side / 2, side / 2, side * 0.46, NIGHT)
    return pen.image.getchannel("A").convert("1")


def _initial(letter: str, colour: Colour, side: int, forms: str) -> Image.Image:
    image = Image.new("RGB", (side, side), mix(NIGHT, colour, 0.25))
    mask = lettering(letter, side // 2, forms)
    mask = mask.crop(mask.getbbox())
    image.paste(colour, ((side - mask.width) // 2, (side - mask.height) // 2), mask)
    return image


@lru_cache(maxsize=1024)
def _face(
    avatar: bytes, character: str, letter: str, seat: int, size: int, quality: Quality, forms: str
) -> tuple[Sprite, bytes]:
    """With the few colours of its own that it adds to the palette. They are the same at every size."""

    def drawn(side: int) -> Image.Image:
        if character:
            return animal(character, side)
        return avatar_image(avatar, side) if avatar else _initial(letter, SEAT_COLOURS[seat], side, forms)

    side = quality.pixels(size)
    swatch = drawn(_SAMPLE).quantize(PORTRAIT_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=8)
    few = drawn(side).quantize(palette=swatch, dither=Image.Dither.NONE)
    first = FIRST_PORTRAIT + seat * PORTRAIT_COLOURS
    pixels = Image.frombytes("L", few.size, few.tobytes()).point(lambda index: min(first + index, 255))
    colours = bytes(few.getpalette() or ())[: 3 * PORTRAIT_COLOURS]
    return Sprite(pixels, _disc(side), size, size, quality), colours


def draw_portrait(canvas: Canvas, plate: Plate, seat: int, box: Box) -> Box:
    """The box is square."""
    letter = drawable_name(plate.name, plate.username)[0].upper()[0]
    face, colours = _face(plate.avatar, plate.character, letter, seat, box.width, canvas.quality, canvas.forms)
    canvas.dye(FIRST_PORTRAIT + seat * PORTRAIT_COLOURS, colours)
    canvas.lay(face, box.x, box.y)
    canvas.lay(_ring(SEAT_COLOURS[seat], box.width, canvas.quality), box.x, box.y)
    return box
