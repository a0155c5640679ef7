"""Small things on the table: sticks, dice, honours and arrows. Each is drawn in a box 100 high."""

from collections.abc import Callable
from functools import lru_cache

from render.drawing.canvas import Sprite, sprite_of
from render.drawing.palette import AMBER, BLUE, BRONZE, CORAL, GOLD, GREEN, INK, IVORY, MIST, NIGHT, RED, WHITE, Colour
from render.drawing.pen import CLEAR, Pen
from render.drawing.text import lettering

_PIPS = ("4", "26", "246", "0268", "02468", "023568")  # places on a three by three grid


def _drawn(draw: Callable[[Pen], None], height: int, width: int = 100, matte: Colour = NIGHT) -> Sprite:
    pen = Pen(width, 100, scale=height * 3 / 100)
    draw(pen)
    return sprite_of(pen.reduced(height * width // 100, height), matte)


@lru_cache(maxsize=16)
def stick(length: int, height: int, honba: bool = False) -> Sprite:
    """The 1,000 stick of a riichi, or the 100 stick that counts honba."""
    pen = Pen(length, height)
    pen.slab(0, 0, length, height, height / 2.5, MIST)
    pen.slab(0, 0, length, height * 0.85, height / 2.5, IVORY)
    if honba:
        for dot in range(6):
            pen.dot(length / 2 + (dot // 2 - 1) * height * 0.4, height * (0.26 + dot % 2 * 0.34), height * 0.12, INK)
    else:
        pen.dot(length / 2, height * 0.43, height * 0.27, RED)
    return sprite_of(pen.reduced(length, height))


@lru_cache(maxsize=16)
def die(pips: int, size: int) -> Sprite:
    def draw(pen: Pen) -> None:
        pen.slab(0, 0, 100, 100, 20, IVORY)
        for place in map(int, _PIPS[pips - 1]):
            pen.dot(25 + place % 3 * 25, 25 + place // 3 * 25, *((19, RED) if pips == 1 else (10, INK)))

    return _drawn(draw, size)


@lru_cache(maxsize=64)
def arrow(direction: int, size: int, ink: Colour, ground: Colour = NIGHT) -> Sprite:
    """Directions go as the seats do: down, right, up, left."""
    points = [(50, 96), (4, 46), (32, 46), (32, 6), (68, 6), (68, 46), (96, 46)]
    for _ in range(direction):
        points = [(y, 100 - x) for x, y in points]
    return _drawn(lambda pen: pen.shape(points, ink), size, matte=ground)


@lru_cache(maxsize=16)
def void_mark(suit: int, size: int) -> Sprite:
    """A suit's sign, struck out."""

    def draw(pen: Pen) -> None:
        pen.dot(50, 50, 50, RED)
        pen.dot(50, 50, 42, IVORY)
        if suit == 0:
            sign = lettering("萬", round(pen.scale * 62))
            pen.image.paste(INK, ((pen.image.width - sign.width) // 2, round(pen.scale * 10)), sign)
        elif suit == 1:
            for radius, paint in ((29, BLUE), (19, IVORY), (13, BLUE)):
                pen.dot(50, 50, radius, paint)
        else:
            pen.path("50,24,9 50,76,9;42,22,6 58,22,6;42,50,6 58,50,6;42,78,6 58,78,6", GREEN)
        pen.path("20,80,4.5 80,20,4.5", RED)

    return _drawn(draw, size)


def _trophy(pen: Pen) -> None:
    pen.path("26,16,4 8,22,4 14,42,4 34,52,4;74,16,4 92,22,4 86,42,4 66,52,4", AMBER)
    pen.slab(24, -30, 76, 64, 26, GOLD)
    pen.slab(0, -30, 100, 4, 0, CLEAR)
    pen.slab(44, 60, 56, 84, 0, AMBER)
    pen.slab(26, 82, 74, 98, 4, GOLD)


def _belt(pen: Pen) -> None:
    pen.slab(0, 32, 100, 68, 8, RED)
    for radius, paint in ((36, BRONZE), (32, GOLD)):
        pen.dot(50, 50, radius, paint)
    pen.star(50, 52, 25, BRONZE, points=5, waist=0.45)


def _flag(pen: Pen) -> None:
    pen.path("22,8,6 22,94,6", MIST)
    pen.shape(((28, 6), (96, 34), (28, 62)), CORAL)


def _computer(pen: Pen) -> None:
    pen.path("50,10,8 50,10,8;50,10,4 50,30,4;4,58,5 96,58,5", MIST)
    pen.slab(12, 28, 88, 92, 18, MIST)
    pen.path("34,54,9 34,54,9;66,54,9 66,54,9;36,77,4 64,77,4", NIGHT)


def _away(pen: Pen) -> None:
    pen.dot(50, 50, 44, MIST)
    pen.dot(72, 34, 36, CLEAR)


def _crown(pen: Pen) -> None:
    pen.shape(((12, 76), (2, 24), (30, 46), (50, 8), (70, 46), (98, 24), (88, 76)), GOLD)
    pen.slab(12, 80, 88, 94, 3, AMBER)


def _chip(pen: Pen) -> None:
    for radius, paint in ((46, GOLD), (35, BRONZE), (30, GOLD)):
        pen.dot(50, 50, radius, paint)
    pen.slab(38, 38, 62, 62, 2, BRONZE)


_ICONS: dict[str, Callable[[Pen], None]] = {
    "trophy": _trophy,
    "belt": _belt,
    "flag": _flag,
    "computer": _computer,
    "away": _away,
    "crown": _crown,
    "chip": _chip,
    "sparkle": lambda pen: pen.star(50, 50, 50, WHITE, waist=0.28),
}


@lru_cache(maxsize=64)
def icon(name: str, size: int) -> Sprite:
    return _drawn(_ICONS[name], size)
