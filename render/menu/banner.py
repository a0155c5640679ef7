"""The picture at the top of the menu: Kawa means river, and tiles float down it."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from engine.tiles import parse
from engine.variants.mix import compose
from render.captions import Say, han_forms
from render.drawing.canvas import Box
from render.drawing.palette import CREAM, GLASS, GOLD, IVORY, NIGHT, RED
from render.drawing.pen import Pen
from render.drawing.quality import WIDTH
from render.menu.poster import Poster, sign_of
from render.table.cloth import cloth_of
from render.tiles.sprites import Look

HEIGHT = 620
_FLOATING = "123m 406p 1s 567z"
_RIPPLES = ((-112, 2, 0.2), (-78, 5, 0.26), (-20, 3, 0.2), (40, 3, 0.2), (88, 6, 0.3), (122, 3, 0.22), (150, 2, 0.14))


def _course(x: float) -> float:
    """The height of the river's middle."""
    return 440 - 0.075 * (x - WIDTH / 2) + 34 * math.sin((x - 40) / WIDTH * math.tau)


def _draw_river(poster: Poster, felt: Box) -> None:
    scale = 2
    water = Image.new("L", (felt.width * scale, felt.height * scale))
    draw = ImageDraw.Draw(water)

    def bank(offset: float, sway: float) -> list[tuple[float, float]]:
        heights = ((x, _course(x) + offset + sway * math.sin(x / 70 + offset)) for x in range(0, WIDTH + 1, 4))
        return [((x - felt.x) * scale, (y - felt.y) * scale) for x, y in heights]

    for reach, depth in (134, 12), (100, 24), (56, 34):
        draw.polygon([*bank(-reach * 0.8, 4), *reversed(bank(reach, 4))], depth)
    for offset, weight, strength in _RIPPLES:
        draw.line(bank(offset, 6), round(255 * strength), weight * scale, "curve")
    poster.tint(water.reduce(scale), felt.x, felt.y, GLASS)


def _draw_tiles(poster: Poster) -> None:
    """They grow as they come nearer."""
    tiles = parse(_FLOATING)
    x = 78.0
    for number, tile in enumerate(tiles):
        width = 74 + number * 5
        slope = math.degrees(math.atan2(_course(x - 5) - _course(x + 5), 10))
        bob = 9 if number % 2 else -9
        look = Look.DORA if number == len(tiles) - 1 else Look.PLAIN
        poster.tile(tile, width, (x, _course(x) + bob), slope + bob / 3, look)
        x += width + 7


def _seal(emblem: str, side: int, forms: str) -> Image.Image:
    pen = Pen(side, side, scale=2)
    pen.slab(0, 0, side, side, side * 0.16, RED)
    pen.slab(8, 8, side - 8, side - 8, side * 0.12, IVORY)
    pen.slab(12, 12, side - 12, side - 12, side * 0.1, RED)
    sign = sign_of(emblem, round(side * 1.36), forms)
    pen.image.paste(IVORY, (side - sign.width // 2, side - sign.height // 2), sign)
    return pen.image


def draw_banner(say: Say) -> Poster:
    cloth = cloth_of(compose())
    poster = Poster(WIDTH, HEIGHT, NIGHT, han_forms(say))
    felt = poster.table(Box(0, 0, WIDTH, HEIGHT), cloth, 14, 30)
    _draw_river(poster, felt)
    _draw_tiles(poster)
    poster.lay(_seal(cloth.emblem, 156, poster.forms), (150, 140), 5)
    words = Box(264, 26, WIDTH - 264 - 50, 240)
    poster.text("Kawa", words.row(0, 170), 150, GOLD)
    poster.text(say("menu.motto"), words.row(176, 60).inset(8, 0), 42, CREAM)
    return poster


@lru_cache(maxsize=8)
def banner_picture(say: Say) -> bytes:
    return draw_banner(say).webp()
