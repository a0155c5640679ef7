"""Big slanted words, and the ribbons that they are written on."""

from functools import lru_cache

from PIL import Image, ImageFilter, ImageOps

from render.drawing.canvas import Align, Box, Canvas, Sprite, sprite_of
from render.drawing.palette import NIGHT, WHITE, Colour
from render.drawing.pen import Pen
from render.drawing.quality import Quality
from render.drawing.text import fitted, lettering

_SLANT = 0.18


def _in_units(image: Image.Image, width: int, height: int, quality: Quality) -> Sprite:
    size = quality.pixels(width), quality.pixels(height)
    sprite = sprite_of(image.resize(size, Image.Resampling.BOX), quality=quality)
    return Sprite(sprite.pixels, sprite.mask, width, height, quality)


@lru_cache(maxsize=128)
def _loud(text: str, size: int, ink: Colour, forms: str, quality: Quality) -> Sprite:
    edge = max(3, size // 18)
    letters = ImageOps.expand(lettering(text, size, forms), size // 4)
    shear = 1, _SLANT, -_SLANT * letters.height / 2, 0, 1, 0
    letters = letters.transform(letters.size, Image.Transform.AFFINE, shear, Image.Resampling.BILINEAR)
    outline = letters.filter(ImageFilter.GaussianBlur(edge / 2)).point(lambda coverage: min(255, coverage * 12))
    image = Image.new("RGBA", letters.size, (*NIGHT, 0))
    for drop in 0, edge:
        image.paste(NIGHT, (drop // 2, drop), outline)
    image.paste(ink, mask=letters)
    image = image.crop(image.getbbox())
    return _in_units(image, *image.size, quality)


def draw_loud(canvas: Canvas, text: str, room: Box, size: int, ink: Colour = WHITE, align: Align = "centre") -> Box:
    """Outlined, so that it reads on any ground. It shrinks much further than other text."""
    space = room.width * 9 // 10
    while size > 36 and fitted(text, size, space)[0] != text:
        size -= 12
    text, size = fitted(text, size, space)
    canvas.lines.append((text, size))
    return canvas.place(_loud(text, size, ink, canvas.forms, canvas.quality), room, align, text)


@lru_cache(maxsize=48)
def ribbon(width: int, height: int, body: Colour, trim: Colour, leftward: bool, quality: Quality) -> Sprite:
    """It is whole at the end that it flies from, and breaks into streaks at the other."""
    pen = Pen(width, height, scale=2)
    slant = height * _SLANT * 2

    def streak(top: float, bottom: float, end: float, paint: Colour) -> None:
        left = [(slant * (1 - share), height * share) for share in (bottom, top)]
        right = [(width * end - slant * share, height * share) for share in (top, bottom)]
        pen.shape([*left, *right], paint)

    for number, end in enumerate((0.93, 1, 0.91, 0.98, 0.9)):
        streak(0.1 + number * 0.16, 0.26 + number * 0.16, end, body)
    streak(0, 0.05, 1, trim)
    streak(0.95, 1, 0.93, trim)
    return _in_units(ImageOps.mirror(pen.image) if leftward else pen.image, width, height, quality)
