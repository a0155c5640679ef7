"""Backdrops: felt woven with waves under a lamp, and the rays behind a yakuman."""

from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from render.canvas import Box
from render.palette import CRIMSON, FELT_DARK, FELT_LIGHT, WINE, Colour, index_of, mix
from render.pen import around

WIDTH = 1080
_TONES = 16
_WAVE = 36  # the radius of one scale of the pattern


def _dyed(tones: Image.Image, dark: Colour, light: Colour) -> Image.Image:
    return tones.point([index_of(mix(dark, light, min(tone, _TONES) / _TONES)) for tone in range(256)])


def _lamp(size: tuple[int, int], edge: int, middle: int) -> Image.Image:
    glow = Image.radial_gradient("L").resize(size, Image.Resampling.BILINEAR)
    return glow.point([round(middle + (edge - middle) * (far / 255) ** 1.5) for far in range(256)])


def _waves(size: tuple[int, int]) -> Image.Image:
    """Seigaiha, for a bot named after the river."""
    waves = Image.new("L", size)
    draw = ImageDraw.Draw(waves)
    for row, y in enumerate(range(0, size[1] + _WAVE, _WAVE // 2)):
        for x in range(row % 2 * _WAVE, size[0] + _WAVE, _WAVE * 2):
            draw.circle((x, y), _WAVE, 0, 1, 3)
            draw.circle((x, y), _WAVE * 0.6, None, 1, 3)
    return waves


@lru_cache(maxsize=12)
def felt(height: int, mats: tuple[tuple[Box, ...], ...] = ()) -> Image.Image:
    """A mat is a smooth, lighter cloth over some boxes, showing whose things lie together."""
    size = (WIDTH, height)
    tones = ImageChops.add(_lamp(size, 0, 0 if mats else 7), _waves(size))
    shape = Image.new("L", size)
    for grow, paint in ((0, 255), (-2, 128)):
        for box in (box.inset(-grow, -grow) for mat in mats for box in mat):
            ImageDraw.Draw(shape).rounded_rectangle((box.x, box.y, box.right - 1, box.bottom - 1), 18 + grow, paint)
    cloth = ImageChops.add(_lamp(size, 7, 13), _waves(size))
    tones.paste(cloth, mask=shape.point(lambda paint: 255 * (paint == 128)))
    tones.paste(_TONES, mask=shape.point(lambda paint: 255 * (paint == 255)))
    return _dyed(tones, FELT_DARK, FELT_LIGHT)


@lru_cache(maxsize=4)
def sunburst(height: int) -> Image.Image:
    size = (WIDTH, height)
    rays = Image.new("L", size)
    tips = around(WIDTH / 2, 150, 2 * max(size), 48)
    for pair in zip(tips[::2], tips[1::2], strict=True):
        ImageDraw.Draw(rays).polygon([(WIDTH / 2, 150), *pair], 6)
    return _dyed(ImageChops.add(_lamp(size, 2, 10), rays), WINE, CRIMSON)
