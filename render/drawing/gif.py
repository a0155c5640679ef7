"""Animations."""

import io
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from PIL import Image

from render.drawing.canvas import Canvas


class Frame(NamedTuple):
    draw: Callable[[], Canvas]
    seconds: float


def animation(frames: Sequence[Frame], *, looping: bool, compact: bool) -> bytes:
    """A GIF of pictures of one size. They all take the last one's palette.

    A `compact` one is about a third smaller, and takes twice as long to encode.
    """
    options: dict[str, Any] = {"duration": [round(1000 * frame.seconds) for frame in frames], "optimize": compact}
    if looping:
        options["loop"] = 0
    images = _images(frames)
    file = io.BytesIO()
    next(images).save(file, "GIF", save_all=True, append_images=images, **options)
    return file.getvalue()


def _images(frames: Sequence[Frame]) -> Iterator[Image.Image]:
    """One at a time, since Pillow keeps a copy of each."""
    last = frames[-1].draw()
    earlier = (frame.draw() for frame in frames[:-1])
    for canvas in chain(earlier, [last]):
        canvas.image.putpalette(last.palette)
        yield canvas.image
