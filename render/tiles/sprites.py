"""Tiles as solid things: a face, an ivory body and an amber back, in any size and state."""

from dataclasses import replace
from functools import lru_cache

from PIL import Image

from engine import tiles
from engine.tiles import HIDDEN, Tile, finish_of, is_red, kind_of, rank_of, suit_of
from render.drawing import palette
from render.drawing.canvas import Sprite, sprite_of
from render.drawing.palette import (
    AMBER,
    BLUE,
    BRONZE,
    CREAM,
    DIM,
    FLAME,
    GLASS_EDGE,
    GREY,
    INK,
    IVORY,
    PINK,
    WHITE,
    mix,
    swatch_on,
)
from render.drawing.pen import Pen
from render.drawing.quality import FINE, Quality
from render.drawing.text import lettering
from render.tiles.faces import face


class Look:
    """Bits to combine with `|`. Plain ints, since a picture combines hundreds and `enum.Flag` is slow."""

    PLAIN = 0
    NUMBERED = 1  # characters have their number in a corner
    SIDEWAYS = 2  # a quarter turn anticlockwise
    DORA = 4  # gold, with a sparkle
    SHADED = 8  # discarded as drawn
    DIMMED = 16  # called away, or of no use now
    RINGED = 32  # the tile of the moment
    VEILED = 64  # face down, but known to this viewer
    INVERTED = 128  # a half turn
    LETTERED = 256  # honours have their English initial in a corner
    INDEXED = NUMBERED | LETTERED


TURNS = (Look.PLAIN, Look.SIDEWAYS, Look.INVERTED, Look.SIDEWAYS | Look.INVERTED)  # by quarters, anticlockwise
_CARVING = Look.INDEXED | Look.INVERTED  # these leave the blank tile as it is


_HONOUR_INDICES = ("E", "S", "W", "N", "Wh", "G", "R")


def tile_size(width: int, sideways: bool = False) -> tuple[int, int]:
    """The room that a tile of that width takes, its thickness included."""
    length = round(width * 1.3)
    thickness = round(width * 0.17)
    return (length, width + thickness) if sideways else (width, length + thickness)


@lru_cache(maxsize=8192)
def tile_sprite(tile: Tile, width: int, look: int, quality: Quality) -> Sprite:
    is_plain = tile != HIDDEN and not look & Look.VEILED
    swatch = _swatch(look, finish_of(tile), quality.blends) if is_plain and quality.blends < FINE.blends else b""
    sprite = sprite_of(tile_image(tile, quality.pixels(width), look), quality=quality, swatch=swatch)
    across, down = tile_size(width, bool(look & Look.SIDEWAYS))
    return replace(sprite, mask=_outline(sprite.mask.size, sprite.mask.tobytes()), width=across, height=down)


@lru_cache(maxsize=256)
def _outline(size: tuple[int, int], bits: bytes) -> Image.Image:
    """Tiles of one shape share a mask, which halves their memory."""
    return Image.frombytes("1", size, bits)


def _swatch(look: int, finish: int, blends: int) -> bytes:
    top = _face_colour(look, finish)
    others = [palette.NIGHT, *_body_colours(look, finish)]
    if look & Look.DORA or finish == tiles.RED:
        others += AMBER, BRONZE, WHITE
    if look & Look.RINGED:
        others.append(FLAME)
    if finish == tiles.GLASS:
        others += mix(palette.GLASS, WHITE, 0.5), mix(palette.GLASS, GLASS_EDGE, 0.25)
    return swatch_on(top, (INK, palette.RED, palette.GREEN, BLUE), blends, others)


def tile_image(tile: Tile, width: int, look: int) -> Image.Image:
    if tile == HIDDEN:
        return blank_tile(width, look & ~_CARVING, None)
    if look & Look.VEILED:
        return _veiled(tile, width, look)
    image = blank_tile(width, look & ~_CARVING, finish_of(tile)).copy()
    across = image.width
    down = image.height - round(width * 0.17)
    index = _index_on_the_table(tile, look)
    sideways = bool(look & Look.SIDEWAYS)
    if not index:
        scale = 0.84
    elif sideways:
        scale = 0.72
    else:
        scale = 0.74
    art = _art(kind_of(tile), is_red(tile), round(width * scale), TURNS.index(look & TURNS[3]))
    x = (across - art.width) // 2
    y = (down - art.height + 1) // 2
    if index:  # the carving steps aside
        x = x - round(width * (0.11 if sideways else 0.05))
        y = y + round(width * (0.07 if sideways else 0.1))
    image.alpha_composite(art, (x, y))
    if index:
        letters = lettering(index, round(width * 0.32))
        inset = round(width * (0.04 if look & Look.RINGED else 0))
        image.paste(BLUE, (across - letters.width - round(width * 0.05) - inset, inset + 1), letters)
    if look & Look.DORA or is_red(tile):
        image.alpha_composite(_sparkle(round(width * 0.3)))
    return image


def _veiled(tile: Tile, width: int, look: int) -> Image.Image:
    """A dark back, with the face shown small on it."""
    image = blank_tile(width, look & (Look.SIDEWAYS | Look.RINGED) | Look.DIMMED, None).copy()
    small = tile_image(tile, round(width * 0.64), look & TURNS[3])
    image.alpha_composite(small, ((image.width - small.width) // 2, round(width * 0.15)))
    return image


def corner_index(tile: Tile) -> str:
    """Circles and bamboo can be counted, so only tiles with kanji have one."""
    suit = suit_of(kind_of(tile))
    rank = rank_of(kind_of(tile))
    if suit == 0:
        return str(rank)
    return _HONOUR_INDICES[rank - 1] if suit == tiles.HONOUR_SUIT else ""


def _index_on_the_table(tile: Tile, look: int) -> str:
    """The white dragon is blank, which is index enough."""
    if kind_of(tile) == tiles.WHITE:
        return ""
    wanted = Look.LETTERED if suit_of(kind_of(tile)) == tiles.HONOUR_SUIT else Look.NUMBERED
    return corner_index(tile) if look & wanted else ""


@lru_cache(maxsize=256)
def _art(kind: int, red: bool, width: int, quarters: int) -> Image.Image:
    art = face(kind, red).resize((width, round(width * 4 / 3)), Image.Resampling.LANCZOS)
    return art.rotate(90 * quarters, expand=True)


@lru_cache(maxsize=32)
def _sparkle(size: int) -> Image.Image:
    pen = Pen(100, 100, scale=size / 25)
    pen.star(50, 50, 54, BRONZE, waist=0.46)
    pen.star(50, 50, 38, WHITE, waist=0.4)
    return pen.reduced(size, size)


def _face_colour(look: int, finish: int | None) -> palette.Colour:
    if finish is None:
        return BRONZE if look & Look.DIMMED else AMBER
    if look & Look.DIMMED:
        return DIM
    if finish == tiles.GLASS:
        return mix(palette.GLASS, GLASS_EDGE, 0.25) if look & Look.SHADED else palette.GLASS
    if look & Look.DORA:
        colour = CREAM
    elif finish == tiles.RED:
        colour = PINK
    else:
        colour = IVORY
    if look & Look.SHADED:
        return GREY if colour == IVORY else mix(colour, INK, 0.2)
    return colour


def _body_colours(look: int, finish: int | None) -> tuple[palette.Colour, palette.Colour]:
    """The upper and lower layers of its thickness."""
    if finish is None:
        return BRONZE, GREY
    if look & Look.DIMMED:
        return mix(DIM, INK, 0.5), palette.SLATE
    if finish == tiles.GLASS:
        return mix(palette.GLASS, GLASS_EDGE, 0.5), GLASS_EDGE
    return mix(_face_colour(look, finish), INK, 0.25), AMBER


@lru_cache(maxsize=512)
def blank_tile(width: int, look: int, finish: int | None) -> Image.Image:
    """An uncarved tile; with no finish it lies face down."""
    across, down = tile_size(width, bool(look & Look.SIDEWAYS))
    thickness = round(width * 0.17)
    radius = width * 0.13
    line = max(1, width // 48)
    top = _face_colour(look, finish)
    upper, lower = _body_colours(look, finish)
    pen = Pen(across, down)
    pen.slab(0, 0, across, down, radius + line, palette.NIGHT)
    right = across - line
    foot = down - thickness
    pen.slab(line, line, right, down - line, radius, lower)
    pen.slab(line, line, right, foot + thickness // 2, radius, upper)
    pen.slab(line, line, right, foot, radius, CREAM if finish is None else mix(top, WHITE, 0.5))
    pen.slab(line * 2, line * 2.4, right, foot, radius, top)
    if finish is None:
        pen.star(across / 2, foot / 2, width * 0.2, mix(top, CREAM, 0.35), waist=0.45)
    elif finish == tiles.GLASS and not look & Look.DIMMED:
        _glaze(pen, across, foot, width)
    if look & Look.RINGED or (look & Look.DORA and not look & Look.DIMMED):
        ring = Pen(across, down)
        ringed = bool(look & Look.RINGED)
        weight = round(width * (0.09 if ringed else 0.05))
        ring.slab(0, 0, across, down if ringed else foot + 1, radius, FLAME if ringed else AMBER)
        ring.slab(weight, weight, across - weight, foot - (0 if ringed else weight - 1), radius * 0.6, (0, 0, 0, 0))
        pen.image.alpha_composite(ring.image)
    return pen.reduced(across, down)


def _glaze(pen: Pen, across: int, foot: int, width: int) -> None:
    """Two streaks of reflected light, and the far edges seen through the tile."""
    edge = width * 0.07
    far = mix(palette.GLASS, GLASS_EDGE, 0.25)
    pen.slab(edge, foot - edge * 2.2, across - edge, foot - edge * 1.4, 1, far)
    pen.slab(across - edge * 1.6, edge * 1.5, across - edge, foot - edge * 1.4, 1, far)
    for near, away in ((0.3, 0.62), (0.74, 0.84)):
        pen.shape(
            ((width * near, edge), (width * away, edge), (edge, width * away * 1.2), (edge, width * near * 1.2)),
            mix(palette.GLASS, WHITE, 0.5),
        )
