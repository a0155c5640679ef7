"""The computer players, who are river animals. Each fills a square of 100, of which a circle is shown."""

from collections.abc import Callable

from PIL import Image

from render.drawing.palette import INK, IVORY, WHITE
from render.drawing.pen import Pen


def _eye(pen: Pen, x: float, y: float, radius: float) -> None:
    pen.dot(x, y, radius, INK)
    pen.dot(x - radius * 0.3, y - radius * 0.35, radius * 0.38, WHITE)


def _otter(pen: Pen) -> None:
    fur = (150, 98, 62)
    dark = (98, 60, 40)
    cream = (250, 230, 198)
    pen.slab(0, 0, 100, 100, 0, (150, 216, 228))
    pen.oval(50, 102, 34, 36, fur)
    pen.oval(50, 102, 21, 30, cream)
    for x in 19, 81:
        pen.dot(x, 31, 9, fur)
        pen.dot(x, 31, 5, dark)
    pen.oval(50, 50, 37, 31, fur)
    pen.oval(50, 66, 29, 16, cream)
    for side in -1, 1:
        pen.oval(50 + side * 10, 60, 14, 11, cream)
        _eye(pen, 50 + side * 18, 44, 5.4)
        pen.oval(50 + side * 17, 33.5, 4, 2.2, cream)
        pen.stroke([(50, 62, 1.2), (50 + side * 5, 67, 1.2), (50 + side * 11, 65, 1)], dark)
        for drop in -3, 5:
            pen.stroke([(50 + side * 22, 62 + drop / 3, 0.9), (50 + side * 43, 60 + drop * 1.6, 0.6)], dark)
        pen.oval(50 + side * 16, 90, 8, 7, dark)
    pen.oval(50, 55, 8, 5.4, INK)


def _heron(pen: Pen) -> None:
    slate = (44, 56, 88)
    pen.slab(0, 0, 100, 100, 0, (132, 116, 196))
    pen.dot(26, 74, 15, (252, 214, 150))
    pen.oval(74, 104, 34, 22, (168, 184, 208))
    pen.path("62,42,14 70,58,11 58,76,10 58,100,15", IVORY)
    pen.path("66,28,4 82,30,2.6 95,44,0.8;66,28,3 82,22,2 94,27,0.8", slate)
    pen.shape(((44, 31), (3, 48), (46, 49)), (252, 188, 60))
    pen.path("8,47,0.5 44,42,1", (190, 116, 32))
    pen.oval(57, 38, 19, 16, IVORY)
    pen.path("46,28,1.5 58,25,4.6 73,31,4", slate)
    pen.dot(53, 38, 6, (252, 188, 60))
    _eye(pen, 53, 38, 4.2)
    pen.path("56,68,1 53,74,1.4;52,80,1 51,87,1.4;58,82,1 57,89,1.4", slate)


def _frog(pen: Pen) -> None:
    green = (104, 188, 76)
    dark = (36, 96, 52)
    pale = (232, 244, 180)
    pen.slab(0, 0, 100, 100, 0, (252, 204, 200))
    pen.oval(50, 104, 36, 32, green)
    pen.oval(50, 60, 41, 27, green)
    pen.oval(50, 74, 29, 13, pale)
    pen.oval(50, 100, 22, 22, pale)
    pen.oval(50, 58, 36, 14, green)
    for side in -1, 1:
        pen.dot(50 + side * 21, 34, 16, green)
        pen.dot(50 + side * 21, 34, 11.5, WHITE)
        _eye(pen, 50 + side * 20, 35, 7.4)
        pen.oval(50 + side * 31, 57, 6, 4, (248, 140, 132))
        pen.dot(50 + side * 4, 51, 1.3, dark)
    pen.path("27,61,1.2 37,68,1.8 50,70,2 63,68,1.8 73,61,1.2", dark)


def _kingfisher(pen: Pen) -> None:
    blue = (24, 124, 200)
    bright = (104, 216, 240)
    orange = (244, 128, 40)
    pen.slab(0, 0, 100, 100, 0, (252, 232, 164))
    pen.oval(44, 92, 32, 36, orange)
    pen.oval(20, 90, 22, 34, blue)
    pen.shape(((62, 38), (99, 52), (62, 55)), INK)
    pen.oval(42, 43, 29, 27, blue)
    pen.oval(57, 63, 12, 7, IVORY)
    pen.path("66,45,3 48,46,7 30,50,6", orange)
    pen.path("26,52,6 18,56,4", IVORY)
    pen.path("66,54,2 48,60,4.5 28,68,5", blue)
    _eye(pen, 51, 42, 6)
    for x, y in (30, 28), (40, 23), (51, 25), (24, 38), (36, 33), (18, 78), (27, 84), (20, 90):
        pen.oval(x, y, 2.8, 1.7, bright)


_ANIMALS: dict[str, Callable[[Pen], None]] = {
    "otter": _otter,
    "heron": _heron,
    "frog": _frog,
    "kingfisher": _kingfisher,
}


def animal(character: str, side: int) -> Image.Image:
    pen = Pen(100, 100, scale=side * 3 / 100)
    _ANIMALS[character](pen)
    return pen.reduced(side, side).convert("RGB")
