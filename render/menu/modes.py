"""The gallery of event modes: each on its own cloth, with a few tiles that show what it changes."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image

from engine.tiles import GLASS, HIDDEN, kind_of, parse, tile_of
from engine.variants.mix import compose
from render.captions import Say, han_forms
from render.drawing.canvas import Box
from render.drawing.palette import CREAM, CRIMSON, GOLD, INDIGO, NIGHT, SLATE, WHITE, Colour
from render.drawing.pen import Pen
from render.drawing.quality import WIDTH
from render.menu.poster import Poster, sign_of
from render.table.cloth import cloth_of
from render.tiles.sprites import Look, tile_image

COLUMNS = 2
_GAP = 14
_CARD = 420  # high
_TILE = 92


def _tiles(text: str, look: int = Look.PLAIN) -> list[Image.Image]:
    return [tile_image(tile, 2 * _TILE, look) for tile in parse(text)]


def _glass(text: str) -> list[Image.Image]:
    return [tile_image(tile_of(kind_of(tile), GLASS), 2 * _TILE, Look.PLAIN) for tile in parse(text)]


def _back(look: int = Look.PLAIN) -> Image.Image:
    return tile_image(HIDDEN, 2 * _TILE, look)


def _card(colour: Colour, emblem: str) -> Image.Image:
    width = _TILE + 8
    height = 140
    pen = Pen(width, height, scale=2)
    pen.slab(0, 0, width, height, 12, GOLD)
    pen.slab(4, 4, width - 4, height - 4, 9, colour)
    sign = sign_of(emblem, 116, "JP")
    pen.image.paste(GOLD, (width - sign.width // 2, height - sign.height // 2), sign)
    return pen.image


_SCENES: dict[str, Callable[[], list[Image.Image]]] = {
    "asura": lambda: _tiles("9m1p1s", Look.RINGED),
    "bloodshed": lambda: [*_tiles("2p8p3s"), *_tiles("7m", Look.DIMMED)],
    "clairvoyance": lambda: [*_glass("3p7s"), _back(), *_glass("6z")],
    "darkness": lambda: [*_tiles("1z"), _back(Look.DIMMED), *_tiles("6p"), _back(Look.DIMMED)],
    "dreamland": lambda: [_card(CRIMSON, "⚖"), _card(INDIGO, "🍀"), _card(SLATE, "⏳")],
    "dorara": lambda: _tiles("7m3p7z", Look.DORA),
}
EVENT_MODES = tuple(_SCENES)


def _draw_fan(poster: Poster, pieces: list[Image.Image], room: Box) -> None:
    for number, piece in enumerate(pieces):
        step = number - (len(pieces) - 1) / 2
        middle = room.x + room.width / 2 + step * (_TILE + 14), room.y + room.height / 2 + step * step * 7
        poster.lay(piece, middle, -step * 8)


def _draw_mode(poster: Poster, mode: str, box: Box, say: Say) -> None:
    cloth = cloth_of(compose(mode))
    inside = poster.table(box, cloth, 9, 26).inset(18, 12)
    heading = inside.row(4, 80)
    sign = sign_of(cloth.emblem, 62, poster.forms)
    spot = heading.column(0, 80).place(sign.width, sign.height)
    poster.raised(sign, spot.x, spot.y, GOLD)
    poster.text(say(f"rule_set.{mode}.name"), heading.column(92, heading.width - 92), 58, WHITE)
    _draw_fan(poster, _SCENES[mode](), inside.row(92, 160))
    room = inside.row(276, inside.height - 276)
    poster.paragraph(say(f"menu.mode.{mode}").splitlines(), room, 40, CREAM)


def draw_modes(say: Say) -> Poster:
    width = (WIDTH - _GAP) // COLUMNS - _GAP
    poster = Poster(WIDTH, _GAP + (_CARD + _GAP) * len(EVENT_MODES) // COLUMNS, NIGHT, han_forms(say))
    for number, mode in enumerate(EVENT_MODES):
        row, column = divmod(number, COLUMNS)
        _draw_mode(poster, mode, Box(_GAP + column * (width + _GAP), _GAP + row * (_CARD + _GAP), width, _CARD), say)
    return poster


@lru_cache(maxsize=8)
def modes_picture(say: Say) -> bytes:
    return draw_modes(say).webp()
