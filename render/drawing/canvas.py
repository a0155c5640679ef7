"""A palette image that sprites and text are pasted on, and that remembers where each went."""

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec

from PIL import Image

from render.drawing.palette import NIGHT, PALETTE, WHITE, Colour, coloured, index_of, indexed, shades, swatch_of
from render.drawing.pen import Pen
from render.drawing.png import encode
from render.drawing.quality import FINE, WIDTH, Quality
from render.drawing.text import USUAL_FORMS, fitted, lettering

P = ParamSpec("P")
Align = Literal["left", "centre", "right"]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def inset(self, across: int, down: int) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def row(self, top: int, height: int) -> "Box":
        return Box(self.x, self.y + top, self.width, height)

    def column(self, left: int, width: int) -> "Box":
        return Box(self.x + left, self.y, width, self.height)

    def after(self, other: "Box", gap: int = 8) -> "Box":
        """What is left of this box to the right of the other."""
        return Box(other.right + gap, self.y, self.right - other.right - gap, self.height)

    def before(self, other: "Box", gap: int = 8) -> "Box":
        return Box(self.x, self.y, other.x - gap - self.x, self.height)

    def place(self, width: int, height: int, align: Align = "centre") -> "Box":
        """A box of that size inside this one, halfway down."""
        spare = self.width - width
        if align == "left":
            left = 0
        elif align == "right":
            left = spare
        else:
            left = spare // 2
        return Box(self.x + left, self.y + (self.height - height) // 2, width, height)


@dataclass(frozen=True, eq=False, slots=True)
class Sprite:
    pixels: Image.Image  # palette indices
    mask: Image.Image
    width: int  # in the layout's units, as is the height
    height: int
    quality: Quality = FINE


def sprite_of(image: Image.Image, matte: Colour = NIGHT, quality: Quality = FINE, swatch: bytes = b"") -> Sprite:
    """A palette has no half transparency, so soft edges are blended into the matte: dark suits every ground."""
    flat = Image.new("RGB", image.size, matte)
    flat.paste(image, mask=image)
    pixels = indexed(flat, swatch or swatch_of(quality.blends))
    return Sprite(pixels, _stencil(image.getchannel("A"), 96), *image.size, quality)


def _stencil(coverage: Image.Image, least: int) -> Image.Image:
    return coverage.point([0] * least + [255] * (256 - least), "1")


@lru_cache(maxsize=256)
def _reduced(sprite: Sprite, quality: Quality) -> Sprite:
    """For icons. Tiles and words are made at the size that they are shown, which is sharper."""
    size = quality.pixels(sprite.width), quality.pixels(sprite.height)
    pixels = indexed(coloured(sprite.pixels).resize(size, Image.Resampling.BOX), swatch_of(quality.blends))
    mask = _stencil(sprite.mask.convert("L").resize(size, Image.Resampling.BOX), 128)
    return Sprite(pixels, mask, sprite.width, sprite.height, quality)


@lru_cache(maxsize=256)
def _words(text: str, size: int, forms: str, ink: Colour, ground: int, quality: Quality) -> Sprite:
    full = lettering(text, size, forms)
    coverage = full.resize((max(quality.pixels(full.width), 1), quality.pixels(full.height)), Image.Resampling.BICUBIC)
    pixels = Image.frombytes("L", coverage.size, coverage.tobytes().translate(shades(ink, ground, quality.blends)))
    return Sprite(pixels, _stencil(coverage, 128 // quality.blends + 1), *full.size, quality)


@lru_cache(maxsize=128)
def turned(sprite: Sprite, quarters: int) -> Sprite:
    """Anticlockwise."""
    pixels, mask = (image.rotate(90 * quarters, expand=True) for image in (sprite.pixels, sprite.mask))
    if quarters % 2:
        return Sprite(pixels, mask, sprite.height, sprite.width, sprite.quality)
    return Sprite(pixels, mask, sprite.width, sprite.height, sprite.quality)


@lru_cache(maxsize=64)
def _smallest_panel(fill: Colour, edge: Colour | None, radius: int, border: int) -> Sprite:
    side = 2 * radius + 3
    pen = Pen(side, side)
    pen.slab(0, 0, side, side, radius, edge or fill)
    pen.slab(border, border, side - border, side - border, radius - border, fill)
    return sprite_of(pen.reduced(side, side))


def _widened(image: Image.Image, width: int) -> Image.Image:
    """Repeats the middle column."""
    half = image.width // 2
    wide = image.crop((half, 0, half + 1, image.height)).resize((width, image.height), Image.Resampling.NEAREST)
    wide.paste(image.crop((0, 0, half, image.height)))
    wide.paste(image.crop((half, 0, *image.size)), (width - half - 1, 0))
    return wide


@lru_cache(maxsize=256)
def _panel_ends(width: int, fill: Colour, edge: Colour | None, radius: int, border: int) -> list[Sprite]:
    """In pixels. Only the top and bottom need a mask; a plain fill between them is many times quicker."""
    small = _smallest_panel(fill, edge, radius, border)
    ends = ((0, top, small.width, top + radius) for top in (0, small.height - radius))
    return [
        Sprite(_widened(small.pixels.crop(end), width), _widened(small.mask.crop(end), width), width, radius)
        for end in ends
    ]


# The arguments of the call that `Image.paste` ends in, whose own checks cost more than the pasting.
Pasting = tuple[Any, ...]


def _in_pixels(box: Box, quality: Quality) -> Box:
    x = quality.pixels(box.x)
    y = quality.pixels(box.y)
    return Box(x, y, quality.pixels(box.right) - x, quality.pixels(box.bottom) - y)


def _at_pixel(sprite: Sprite, x: int, y: int) -> Pasting:
    width, height = sprite.pixels.size
    return sprite.pixels.im, (x, y, x + width, y + height), sprite.mask.im


def _filling(area: Box, index: int) -> Pasting:
    return index, (area.x, area.y, area.right, area.bottom)


def sprite_pasting(sprite: Sprite, x: int, y: int, quality: Quality) -> Pasting:
    if sprite.quality != quality:
        sprite = _reduced(sprite, quality)
    return _at_pixel(sprite, quality.pixels(x), quality.pixels(y))


@lru_cache(maxsize=2048)
def box_pasting(box: Box, index: int, quality: Quality) -> Pasting:
    return _filling(_in_pixels(box, quality), index)


@lru_cache(maxsize=512)
def _panel_pastings(box: Box, fill: Colour, edge: Colour | None, radius: int, quality: Quality) -> list[Pasting]:
    area = _in_pixels(box, quality)
    radius = quality.pixels(radius)
    border = quality.pixels(3)
    top, bottom = _panel_ends(area.width, fill, edge, radius, border)
    pastings = [_at_pixel(top, area.x, area.y), _at_pixel(bottom, area.x, area.bottom - radius)]
    if edge:
        pastings.append(_filling(area.inset(0, radius), index_of(edge)))
    return [*pastings, _filling(area.inset(border if edge else 0, radius), index_of(fill))]


class _Line(NamedTuple):
    text: str  # as it fits
    size: int
    box: Box
    pasting: Pasting


@lru_cache(maxsize=512)
def _line(
    text: str, room: Box, size: int, ink: Colour, ground: int, align: Align, quarters: int, forms: str, quality: Quality
) -> _Line:
    text, size = fitted(text, size, room.height if quarters % 2 else room.width)
    words = _words(text, size, forms, ink, ground, quality)
    if quarters:
        words = turned(words, quarters)
    box = room.place(words.width, words.height, align)
    return _Line(text, size, box, sprite_pasting(words, box.x, box.y, quality))


class _Notes:
    """What one part of a picture adds to a canvas."""

    def __init__(self) -> None:
        self.pastings: list[Pasting] | None = None  # until it has been drawn
        self.marks: list[tuple[object, Box]] = []
        self.panels: list[Box] = []
        self.lines: list[tuple[str, int]] = []


@lru_cache(maxsize=2048)
def _notes_for(*part: object) -> _Notes:
    return _Notes()


class _NotingCore:
    def __init__(self, core: Any) -> None:
        self.getpixel = core.getpixel
        self._core = core
        self.pastings: list[Pasting] = []

    def paste(self, *pasting: Any) -> None:
        self.pastings.append(pasting)
        self._core.paste(*pasting)


class Canvas:
    """`marks`, `panels` and `lines` let a test prove that nothing overlaps, straddles an edge or cannot be read."""

    def __init__(self, backdrop: Image.Image, quality: Quality = FINE, forms: str = USUAL_FORMS) -> None:
        self.quality = quality
        self.forms = forms
        self.image = backdrop.copy()
        self._core: Any = self.image.im
        self.palette = bytearray(PALETTE)
        self.box = Box(0, 0, *(round(side * WIDTH / quality.width) for side in backdrop.size))
        self.marks: list[tuple[object, Box]] = []
        self.panels: list[Box] = []
        self.lines: list[tuple[str, int]] = []  # each text, and the size that it has shrunk to

    def paste(self, pastings: Iterable[Pasting]) -> None:
        """For what is worked out once and drawn in many pictures."""
        for pasting in pastings:
            self._core.paste(*pasting)

    def repeat(self, draw: Callable[Concatenate["Canvas", P], object], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """As `draw(canvas, ...)`, laid out once for the same arguments. The ground under its text must not vary."""
        notes = _notes_for(draw, self.quality, self.forms, *args, *kwargs.items())
        if notes.pastings is None:
            noting = copy.copy(self)
            noting._core = _NotingCore(self._core)
            noting.marks = []
            noting.panels = []
            noting.lines = []
            draw(noting, *args, **kwargs)
            notes.marks = noting.marks
            notes.panels = noting.panels
            notes.lines = noting.lines
            notes.pastings = noting._core.pastings  # last, since another thread may be drawing the same part
        else:
            self.paste(notes.pastings)
        self.marks += notes.marks
        self.panels += notes.panels
        self.lines += notes.lines

    def dye(self, first: int, colours: bytes) -> None:
        """Gives colours to the picture's own indices, from the first."""
        self.palette[3 * first : 3 * first + len(colours)] = colours

    def lay(self, sprite: Sprite, x: int, y: int) -> None:
        """Without a mark, for what other things may lie on."""
        self._core.paste(*sprite_pasting(sprite, x, y, self.quality))

    def put(self, sprite: Sprite, x: int, y: int, label: object = None) -> Box:
        box = Box(x, y, sprite.width, sprite.height)
        self.lay(sprite, x, y)
        self.marks.append((label, box))
        return box

    def place(self, sprite: Sprite, room: Box, align: Align = "left", label: object = None) -> Box:
        box = room.place(sprite.width, sprite.height, align)
        return self.put(sprite, box.x, box.y, label)

    def panel(self, box: Box, fill: Colour = NIGHT, edge: Colour | None = None, radius: int = 14) -> Box:
        self.paste(_panel_pastings(box, fill, edge, radius, self.quality))
        self.panels.append(box)
        return box

    def fill(self, box: Box, colour: Colour) -> None:
        """A plain rectangle, for rules and bars."""
        self.shade(box, index_of(colour))

    def shade(self, box: Box, index: int) -> None:
        """A rectangle in one of the picture's own colours."""
        self._core.paste(*box_pasting(box, index, self.quality))

    def text(self, text: str, room: Box, size: int, ink: Colour = WHITE, align: Align = "left") -> Box:
        """One line, halfway down the room; it shrinks, and then is cut short, to fit the width."""
        spot = room.place(2, 2, align)
        ground = self._core.getpixel((self.quality.pixels(spot.x), self.quality.pixels(spot.y)))
        return self._write(_line(text, room, size, ink, ground, align, 0, self.forms, self.quality))

    def turned_text(self, text: str, room: Box, size: int, ink: Colour, ground: Colour, quarters: int) -> Box:
        """In the middle of the room, turned anticlockwise."""
        return self._write(_line(text, room, size, ink, index_of(ground), "centre", quarters, self.forms, self.quality))

    def _write(self, line: _Line) -> Box:
        self._core.paste(*line.pasting)
        self.lines.append((line.text, line.size))
        self.marks.append((line.text, line.box))
        return line.box

    def png(self) -> bytes:
        return encode(self.image, bytes(self.palette))
