"""What is carved on each tile, on a clear ground of 300 by 400."""

import math
from functools import cache

from PIL import Image

from engine.tiles import HONOUR_SUIT, Kind, rank_of, suit_of
from render.drawing.palette import AMBER, BLUE, GREEN, INK, RED, Colour
from render.drawing.pen import CLEAR, Pen, around
from render.tiles.kanji import STROKES

Spot = tuple[int, int, Colour]


def _grid(xs: tuple[int, ...], ys: tuple[int, ...], colour: Colour) -> list[Spot]:
    return [(x, y, colour) for y in ys for x in xs]


_COINS: dict[int, tuple[int, list[Spot]]] = {  # radius and places
    2: (82, [(150, 106, GREEN), (150, 294, BLUE)]),
    3: (64, [(72, 76, BLUE), (150, 200, RED), (228, 324, BLUE)]),
    4: (65, _grid((78, 222), (105, 295), BLUE)),
    5: (60, [*_grid((70, 230), (80, 320), BLUE), (150, 200, RED)]),
    6: (56, _grid((86, 214), (66,), BLUE) + _grid((86, 214), (216, 336), RED)),
    7: (47, [(54, 54, BLUE), (150, 94, BLUE), (246, 134, BLUE), *_grid((94, 206), (244, 346), RED)]),
    8: (47, _grid((90, 210), (51, 150, 250, 349), BLUE)),
    9: (47, _grid((51, 150, 249), (75, 325), BLUE) + _grid((51, 150, 249), (200,), RED)),
}
_CANES: dict[int, tuple[int, list[Spot]]] = {  # length and places
    2: (168, _grid((150,), (104, 296), GREEN)),
    3: (168, [(150, 104, GREEN), *_grid((76, 224), (296,), GREEN)]),
    4: (168, _grid((82, 218), (104, 296), GREEN)),
    5: (168, [*_grid((56, 244), (104, 296), GREEN), (150, 200, RED)]),
    6: (168, _grid((56, 150, 244), (104, 296), GREEN)),
    7: (116, [(150, 68, RED), *_grid((56, 150, 244), (200, 332), GREEN)]),
    9: (116, _grid((56, 244), (68, 200, 332), GREEN) + _grid((150,), (68, 200, 332), RED)),
}


@cache
def face(kind: Kind, red: bool) -> Image.Image:
    pen = Pen(300, 400, scale=1.5)
    (_characters, _circles, _bamboo, _honour)[suit_of(kind)](pen, rank_of(kind), RED if red else None)
    if red and suit_of(kind) != HONOUR_SUIT:  # the dot that marks a red five for those who cannot see red
        pen.dot(*((28, 186), (150, 32), (150, 52))[suit_of(kind)], 19, RED)
    return pen.reduced(150, 200)


def _kanji(pen: Pen, character: str, box: tuple[int, int, int, int], colour: Colour, weight: float) -> None:
    pen.path(STROKES[character], colour, box, (box[2] + box[3]) / 200 * weight)


def _characters(pen: Pen, rank: int, dye: Colour | None) -> None:
    _kanji(pen, "一二三四伍六七八九"[rank - 1], (38, 10, 224, 166), dye or INK, 1.3)
    _kanji(pen, "萬", (36, 192, 228, 196), RED, 1.25)


def _honour(pen: Pen, rank: int, _: Colour | None) -> None:
    if (character := "東南西北白發中"[rank - 1]) in STROKES:
        _kanji(pen, character, (12, 42, 276, 320), {"發": GREEN, "中": RED}.get(character, INK), 1.35)


def _coin(pen: Pen, x: float, y: float, radius: float, colour: Colour) -> None:
    for share, paint in ((1, colour), (0.66, CLEAR), (0.53, colour), (0.13, CLEAR)):
        pen.dot(x, y, radius * share, paint)


def _circles(pen: Pen, rank: int, dye: Colour | None) -> None:
    if rank > 1:
        radius, spots = _COINS[rank]
        for x, y, colour in spots:
            _coin(pen, x, y, radius, dye or colour)
        return
    pen.dot(150, 200, 142, BLUE)
    pen.dot(150, 200, 122, CLEAR)
    for point in around(150, 200, 92, 12):
        pen.dot(*point, 22, GREEN)
    pen.dot(150, 200, 90, GREEN)
    pen.dot(150, 200, 78, CLEAR)
    _coin(pen, 150, 200, 66, RED)


def _cane(pen: Pen, start: tuple[float, float], end: tuple[float, float], radius: float, colour: Colour) -> None:
    (x0, y0) = start
    (x1, y1) = end
    length = math.dist(start, end)
    across_x = (y1 - y0) / length * radius * 0.6
    across_y = (x0 - x1) / length * radius * 0.6

    def at(share: float) -> tuple[float, float]:
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share

    pen.stroke([(*at(share), radius * 0.8) for share in (0.06, 0.94)], colour)
    for x, y in map(at, (0, 0.5, 1)):
        pen.stroke([(x + side * across_x, y + side * across_y, radius * 0.5) for side in (-1, 1)], colour)
    for groove in ((0.14, 0.37), (0.63, 0.86)):
        pen.stroke([(*at(share), radius * 0.14) for share in groove], CLEAR)


def _bamboo(pen: Pen, rank: int, dye: Colour | None) -> None:
    if rank == 1:
        _peacock(pen)
    elif rank == 8:  # a W over an M
        for outer, inner, peak in ((30, 170, 50), (370, 230, 350)):
            for side in (-1, 1):
                _cane(pen, (150 + side * 118, outer), (150 + side * 118, inner), 24, GREEN)
                _cane(pen, (150 + side * 74, inner + (peak - inner) * 0.06), (150 + side * 19, peak), 23, GREEN)
    else:
        length, spots = _CANES[rank]
        for x, y, colour in spots:
            _cane(pen, (x, y - length / 2 + 13), (x, y + length / 2 - 13), 27 if rank > 4 else 31, dye or colour)


def _peacock(pen: Pen) -> None:
    for bend, tip in (
        ((226, 226), (266, 262)),
        ((222, 266), (254, 334)),
        ((192, 290), (196, 364)),
        ((160, 296), (130, 360)),
    ):
        for grow, paint in ((5, CLEAR), (0, GREEN)):
            pen.stroke([(160, 214, 10 + grow), (*bend, 15 + grow), (*tip, 30 + grow)], paint)
        for radius, colour in ((19, AMBER), (11, RED)):
            pen.dot(*tip, radius, colour)
    _cane(pen, (18, 304), (104, 296), 15, GREEN)
    pen.path("98,236,8 84,262,6 66,290,5;120,240,8 106,266,6 92,290,5", RED)
    body = "78,82,25 92,116,17 78,166,29 108,204,46 156,212,32 190,226,12"
    pen.path(body, BLUE)
    for feather in ("216,186,17 286,168,2", "214,156,19 284,112,2", "196,134,19 262,62,2", "166,126,17 208,44,2"):
        pen.path(f"128,190,14 {feather}", CLEAR, weight=1.35)
        pen.path(f"128,190,14 {feather}", GREEN)
    pen.path("122,192,20 150,168,20 176,146,3", CLEAR, weight=1.3)
    pen.path("122,192,20 150,168,20 176,146,3", RED)
    pen.path("56,84,11 36,90,6 14,100,1", RED)
    for x, y in ((72, 20), (102, 20), (126, 40)):
        pen.stroke([(82, 62, 4), (x, y, 3)], BLUE)
        pen.dot(x, y, 11, RED)
    pen.dot(73, 78, 9, CLEAR)
    pen.dot(72, 78, 4, INK)
