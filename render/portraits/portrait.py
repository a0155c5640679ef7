"""A round portrait, in a ring of its seat's colour."""

from functools import cache, lru_cache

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
from render.portraits.avatars import avatar_pixels, colours_of, few_colours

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
    return pen.image.getchannel("A").point(lambda coverage: 255 if coverage else 0, "1")


def _initial(letter: str, colour: Colour, side: int, forms: str) -> Image.Image:
    image = Image.new("RGB", (side, side), mix(NIGHT, colour, 0.25))
    mask = lettering(letter, side // 2, forms)
    mask = mask.crop(mask.getbbox())
    image.paste(colour, ((side - mask.width) // 2, (side - mask.height) // 2), mask)
    return image


@lru_cache(maxsize=512)
def _drawn_pixels(character: str, letter: str, seat: int, side: int, forms: str) -> tuple[bytes, bytes]:
    """An animal's or an initial's colours, which are the same at every size, and its pixels."""

    def drawn(side: int) -> Image.Image:
        return animal(character, side) if character else _initial(letter, SEAT_COLOURS[seat], side, forms)

    swatch = few_colours(drawn(_SAMPLE))
    return colours_of(swatch), drawn(side).quantize(palette=swatch, dither=Image.Dither.NONE).tobytes()


@cache
def _moved_to(first: int) -> bytes:
    return bytes(range(first, first + PORTRAIT_COLOURS)).ljust(256, bytes([first]))


def draw_portrait(canvas: Canvas, plate: Plate, seat: int, box: Box) -> Box:
    """The box is square. The portrait adds a few colours of its own to the picture's palette."""
    quality = canvas.quality
    side = quality.pixels(box.width)
    if plate.avatar:
        colours, pixels = avatar_pixels(plate.avatar, side)
    else:
        letter = drawable_name(plate.name, plate.username).upper()[0]
        colours, pixels = _drawn_pixels(plate.character, letter, seat, side, canvas.forms)
    first = FIRST_PORTRAIT + seat * PORTRAIT_COLOURS
    canvas.dye(first, colours)
    face = Image.frombytes("L", (side, side), pixels.translate(_moved_to(first)))
    canvas.lay(Sprite(face, _disc(side), box.width, box.width, quality), box.x, box.y)
    canvas.lay(_ring(SEAT_COLOURS[seat], box.width, quality), box.x, box.y)
    return box
