"""An avatar as the table shows it: a few colours, then a byte for each pixel.

It is drawn without a cache, so that no copy outlives the one that the bot holds.
"""

import io

from PIL import Image, ImageFilter

from render.drawing.palette import PORTRAIT_COLOURS, SLATE
from render.drawing.quality import LIGHT

PORTRAIT = 132  # its size on the table, in the layout's units
_SIDE = LIGHT.pixels(PORTRAIT)
_LARGEST_SIDE = 512
_HEAD = 3 * PORTRAIT_COLOURS


def few_colours(image: Image.Image) -> Image.Image:
    return image.quantize(PORTRAIT_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=8)


def colours_of(image: Image.Image) -> bytes:
    return bytes(image.getpalette() or ())[:_HEAD].ljust(_HEAD, b"\0")


def small_avatar(png: bytes) -> bytes:
    """9 KB. Empty, if it is not a PNG of a modest size."""
    try:
        with Image.open(io.BytesIO(png), formats=["PNG"]) as image:
            if max(image.size) > _LARGEST_SIDE:
                return b""
            clear = image.convert("RGBA").resize((_SIDE, _SIDE), Image.Resampling.LANCZOS)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return b""
    flat = Image.new("RGB", clear.size, SLATE)
    flat.paste(clear, mask=clear)
    few = few_colours(flat).filter(ImageFilter.ModeFilter(3))  # a photograph's grain would be sent with every move
    return colours_of(few) + few.tobytes()


def avatar_pixels(avatar: bytes, side: int) -> tuple[bytes, bytes]:
    """Its colours, and its pixels at that size."""
    colours = avatar[:_HEAD]
    if side == _SIDE:
        return colours, avatar[_HEAD:]
    kept = Image.frombytes("P", (_SIDE, _SIDE), avatar[_HEAD:])
    kept.putpalette(colours)
    resized = kept.convert("RGB").resize((side, side), Image.Resampling.BILINEAR)
    return colours, resized.quantize(palette=kept, dither=Image.Dither.NONE).tobytes()
