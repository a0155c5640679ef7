"""Animations."""

import io
from collections.abc import Iterable
from typing import Any

from PIL import Image

from render.drawing.canvas import Canvas


def animation(frames: Iterable[tuple[Canvas, float]], *, looping: bool, compact: bool) -> bytes:
    """A GIF of pictures of one size, each shown for so many seconds. They all take the last one's palette.

    A `compact` one is about a third smaller, and takes twice as long to encode.
    """
    canvases, seconds = zip(*frames, strict=True)
    images: list[Image.Image] = [canvas.image for canvas in canvases]
    for image in images:
        image.putpalette(canvases[-1].palette)
    options: dict[str, Any] = {"duration": [round(1000 * each) for each in seconds], "optimize": compact}
    if looping:
        options["loop"] = 0
    file = io.BytesIO()
    images[0].save(file, "GIF", save_all=True, append_images=images[1:], **options)
    return file.getvalue()
