"""Backdrops: felt, mats with waves on them, and the rays behind a yakuman."""

from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from render.canvas import Box
from render.palette import CRIMSON, FELT_DARK, FELT_LIGHT, WINE, Colour, index_of, mix
from render.pen import around

WIDTH = 1080
_TONES = 16
_HEM, _CLOTH = 1, 2
_WAVE = 40  # the radius of one scale of the pattern


def _dyed(tones: Image.Image, dark: Colour, light: Colour) -> Image.Image:
    dyes = [index_of(mix(dark, light, tone / _TONES)) for tone in range(_TONES + 1)]
    return tones.point(dyes + dyes[-1:] * (255 - _TONES))


def _shading(size: tuple[int, int], top: int, bottom: int) -> Image.Image:
    """Light that changes only from row to row costs almost nothing to compress."""
    tones = bytes(round(top + (bottom - top) * y / size[1]) for y in range(size[1]))
    return Image.frombytes("L", (1, size[1]), tones).resize(size, Image.Resampling.NEAREST)


def _waves(size: tuple[int, int], rows: int) -> Image.Image:
    """Seigaiha along the lower edge, for a bot named after the river."""
    waves = Image.new("L", size)
    draw = ImageDraw.Draw(waves)
    for row in reversed(range(rows)):
        for x in range(row % 2 * _WAVE, size[0] + _WAVE, _WAVE * 2):
            centre = (x, size[1] + (1 - row) * _WAVE // 2)
            draw.circle(centre, _WAVE, 0, 2, 3)
            draw.circle(centre, _WAVE * 0.62, None, 2, 3)
    return waves


@lru_cache(maxsize=12)
def felt(height: int) -> Image.Image:
    return _dyed(_shading((1, height), 10, 2), FELT_DARK, FELT_LIGHT).resize((WIDTH, height), Image.Resampling.NEAREST)


@lru_cache(maxsize=8)
def matted_felt(height: int, mats: tuple[tuple[Box, ...], ...]) -> Image.Image:
    """A mat is a lighter cloth over some boxes, showing whose things lie together."""
    tones = Image.new("L", (WIDTH, height))
    for mat in mats:
        shape = Image.new("L", tones.size)
        for inset, paint in ((0, _HEM), (2, _CLOTH)):
            for box in (box.inset(inset, inset) for box in mat):
                corners = (box.x, box.y, box.right - 1, box.bottom - 1)
                ImageDraw.Draw(shape).rounded_rectangle(corners, 18 - inset, paint)
        bounds = shape.getbbox()
        shape = shape.crop(bounds)
        cloth = ImageChops.add(_shading(shape.size, 14, 6), _waves(shape.size, 4))
        cloth.paste(_TONES, mask=shape.point(lambda paint: 255 * (paint == _HEM)))
        tones.paste(cloth, bounds, shape.point(lambda paint: 255 * bool(paint)))
    return _dyed(tones, FELT_DARK, FELT_LIGHT)


@lru_cache(maxsize=4)
def sunburst(height: int) -> Image.Image:
    size = (WIDTH, height)
    rays = Image.new("L", size)
    tips = around(WIDTH / 2, 150, 2 * max(size), 48)
    for pair in zip(tips[::2], tips[1::2], strict=True):
        ImageDraw.Draw(rays).polygon([(WIDTH / 2, 150), *pair], 6)
    return _dyed(ImageChops.add(_shading(size, 10, 0), rays), WINE, CRIMSON)
