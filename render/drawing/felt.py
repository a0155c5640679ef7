"""Backdrops: felt, and the rays behind a yakuman."""

from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from render.drawing.palette import CRIMSON, FELT_DARK, FELT_LIGHT, WINE, Colour, index_of, mix
from render.drawing.pen import around
from render.drawing.quality import FINE, Quality
from render.drawing.quality import WIDTH as WIDTH

_TONES = 16


def _dyed(tones: Image.Image, dark: Colour, light: Colour) -> Image.Image:
    dyes = [index_of(mix(dark, light, tone / _TONES)) for tone in range(_TONES + 1)]
    return tones.point(dyes + dyes[-1:] * (255 - _TONES))


def _shading(size: tuple[int, int], top: int, bottom: int) -> Image.Image:
    """Light that changes only from row to row costs almost nothing to compress."""
    tones = bytes(round(top + (bottom - top) * y / size[1]) for y in range(size[1]))
    return Image.frombytes("L", (1, size[1]), tones).resize(size, Image.Resampling.NEAREST)


@lru_cache(maxsize=12)
def felt(height: int, quality: Quality = FINE) -> Image.Image:
    size = quality.width, quality.pixels(height)
    return _dyed(_shading((1, size[1]), 10, 2), FELT_DARK, FELT_LIGHT).resize(size, Image.Resampling.NEAREST)


@lru_cache(maxsize=4)
def sunburst(height: int) -> Image.Image:
    size = (WIDTH, height)
    rays = Image.new("L", size)
    tips = around(WIDTH / 2, 150, 2 * max(size), 48)
    for pair in zip(tips[::2], tips[1::2], strict=True):
        ImageDraw.Draw(rays).polygon([(WIDTH / 2, 150), *pair], 6)
    return _dyed(ImageChops.add(_shading(size, 10, 0), rays), WINE, CRIMSON)
