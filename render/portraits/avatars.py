"""An avatar as Discord sends it, made small enough to keep and to pass around."""

import io

from PIL import Image

from render.drawing.palette import SLATE

AVATAR_SIDE = 128  # pixels
_LARGEST_SIDE = 512
_KEPT_COLOURS = 64


def small_avatar(png: bytes) -> bytes:
    """At most 17 KB. Empty, if it is not a PNG of a modest size."""
    try:
        with Image.open(io.BytesIO(png), formats=["PNG"]) as image:
            if max(image.size) > _LARGEST_SIDE:
                return b""
            clear = image.convert("RGBA").resize((AVATAR_SIDE, AVATAR_SIDE), Image.Resampling.LANCZOS)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return b""
    flat = Image.new("RGB", clear.size, SLATE)
    flat.paste(clear, mask=clear)
    file = io.BytesIO()
    flat.quantize(_KEPT_COLOURS).save(file, "PNG")
    return file.getvalue()


def avatar_image(avatar: bytes, side: int) -> Image.Image:
    return Image.open(io.BytesIO(avatar)).convert("RGB").resize((side, side), Image.Resampling.LANCZOS)
