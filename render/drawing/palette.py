"""The one palette that every picture shares, so that drawing is pasting bytes and encoding is quick."""

from collections.abc import Iterable
from functools import cache, lru_cache

from PIL import Image

from render.drawing.quality import FINE

Colour = tuple[int, int, int]

INK = (20, 24, 32)
RED = (200, 20, 28)
GREEN = (4, 104, 52)
BLUE = (20, 52, 132)
IVORY = (252, 248, 236)
GREY = (212, 212, 204)
PINK = (252, 212, 204)
CREAM = (252, 232, 148)
GLASS = (176, 228, 240)
GLASS_EDGE = (48, 148, 184)
DIM = (132, 152, 148)
AMBER = (232, 156, 44)
BRONZE = (148, 88, 24)
FELT_DARK = (8, 52, 44)
FELT_LIGHT = (32, 124, 96)
NIGHT = (8, 24, 28)
SLATE = (28, 56, 60)
WHITE = (252, 252, 252)
MIST = (168, 200, 192)
GOLD = (252, 204, 80)
FLAME = (252, 48, 84)
MINT = (116, 232, 164)
CORAL = (252, 140, 128)
SKY = (116, 188, 252)
WINE = (56, 8, 20)
CRIMSON = (148, 20, 36)
INDIGO = (28, 28, 76)
VIOLET = (100, 64, 168)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def _ramp(start: Colour, end: Colour, steps: int) -> list[Colour]:
    return [mix(start, end, step / steps) for step in range(steps + 1)]


_RAMPS = (
    *((IVORY, ink, 5) for ink in (INK, RED, GREEN, BLUE)),
    *((face, ink, 4) for face in (GREY, CREAM, GLASS) for ink in (INK, RED, GREEN, BLUE)),
    *((DIM, ink, 4) for ink in (INK, RED, GREEN, BLUE)),
    *((NIGHT, ink, 5) for ink in (WHITE, GOLD, MIST, MINT, CORAL, FLAME)),
    *((ground, WHITE, 4) for ground in (FELT_LIGHT, CRIMSON, VIOLET, GLASS_EDGE)),
    *((mix(face, INK, 0.2), ink, 3) for face in (CREAM, PINK) for ink in (INK, RED)),
    *((mix(GLASS, GLASS_EDGE, 0.25), ink, 3) for ink in (INK, RED, GREEN, BLUE)),
    *((bright, NIGHT, 4) for bright in (AMBER, GLASS)),
    (NIGHT, SKY, 3),
    (PINK, RED, 4),
    (IVORY, FLAME, 3),
    (FELT_DARK, NIGHT, 2),
    (INDIGO, GOLD, 4),
    (FELT_DARK, FELT_LIGHT, 16),
    (WINE, CRIMSON, 8),
    (CRIMSON, GOLD, 4),
    (INDIGO, VIOLET, 4),
    (BRONZE, AMBER, 3),
    (AMBER, CREAM, 3),
    (GLASS, WHITE, 2),
    (NIGHT, SLATE, 2),
    (IVORY, GREY, 3),
)
COLOURS = tuple(dict.fromkeys(colour for ramp in _RAMPS for colour in _ramp(*ramp)))
# The indices after these are each picture's own: first for its cloth, and then for each seat's portrait.
FIRST_CLOTH = len(COLOURS)
FIRST_PORTRAIT = FIRST_CLOTH + 8
PORTRAIT_COLOURS = (256 - FIRST_PORTRAIT) // 4


def packed(colours: Iterable[Colour]) -> bytes:
    return bytes(channel for colour in colours for channel in colour)


PALETTE = packed(COLOURS).ljust(3 * 256, b"\0")


@lru_cache(maxsize=4096)
def index_of(colour: Colour) -> int:
    red, green, blue = colour
    distances = [(r - red) ** 2 + (g - green) ** 2 + (b - blue) ** 2 for r, g, b in COLOURS]
    return distances.index(min(distances))


@cache
def swatch_of(blends: int) -> bytes:
    """The indices of the ramps' colours, with no more steps to a ramp than that."""
    if blends >= FINE.blends:
        return bytes(range(len(COLOURS)))
    wanted = (colour for start, end, steps in _RAMPS for colour in _ramp(start, end, min(steps, blends)))
    return bytes(dict.fromkeys(map(index_of, wanted)))


def swatch_on(ground: Colour, inks: Iterable[Colour], blends: int, others: Iterable[Colour]) -> bytes:
    """Only the steps from one ground to its inks, and some others. Fewer colours compress better."""
    wanted = [*(colour for ink in inks for colour in _ramp(ground, ink, blends)), *others]
    return bytes(dict.fromkeys(map(index_of, wanted)))


@lru_cache(maxsize=64)
def _as_palette(swatch: bytes) -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(packed(COLOURS[index] for index in swatch))
    return image


def indexed(image: Image.Image, swatch: bytes) -> Image.Image:
    """An RGB image as palette indices. Mode L, because Pillow copies a P image's palette at every turn."""
    quantized = image.quantize(palette=_as_palette(swatch), dither=Image.Dither.NONE)
    return Image.frombytes("L", image.size, quantized.tobytes().translate(swatch.ljust(256, b"\0")))


def coloured(indices: Image.Image) -> Image.Image:
    """Palette indices as an RGB image."""
    image = indices.copy()
    image.putpalette(PALETTE)
    return image.convert("RGB")


@lru_cache(maxsize=512)
def shades(ink: Colour, ground: int, blends: int = FINE.blends) -> bytes:
    """For each coverage from 0 to 255, the index of that much ink on the ground's index."""
    start = COLOURS[ground] if ground < FIRST_CLOTH else SLATE  # every cloth is about as dark
    steps = [index_of(colour) for colour in _ramp(start, ink, blends)]
    return bytes(steps[round(coverage * blends / 255)] for coverage in range(256))
