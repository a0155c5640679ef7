"""A player's reaction, in a speech bubble whose tail points down and to the left."""

from collections.abc import Callable
from functools import lru_cache

from render.drawing.canvas import Sprite, sprite_of
from render.drawing.palette import AMBER, BLUE, FLAME, GLASS_EDGE, GOLD, INK, NIGHT, RED, WHITE
from render.drawing.pen import Pen


def _nice(pen: Pen) -> None:
    """A thumb up."""
    pen.path("44,50,8 52,34,6.5 54,22,6", AMBER)
    pen.slab(38, 42, 68, 73, 7, AMBER)
    pen.path("60,46,4.4 75,46,4.4;60,54,4 76,54,4;60,62,4 74,62,4;58,69,4 70,69,4", AMBER)
    pen.slab(24, 44, 36, 74, 3, BLUE)


def _wow(pen: Pen) -> None:
    pen.star(53, 46, 38, GOLD, points=10, waist=0.7)
    pen.path("44,28,5.5 45,50,3;45,63,4.6 45,63,4.6;63,28,5.5 61,50,3;60,63,4.6 60,63,4.6", RED)


def _ouch(pen: Pen) -> None:
    """A wince, and a tear."""
    pen.dot(53, 46, 33, GOLD)
    pen.path("35,33,3 46,40,3;46,40,3 35,46,3;71,33,3 60,40,3;60,40,3 71,46,3;41,65,3 53,57,3 65,65,3", INK)
    pen.path("80,44,1 81,60,7.5", GLASS_EDGE)


def _thinking(pen: Pen) -> None:
    for x in 31, 53, 75:
        pen.dot(x, 47, 8, BLUE)


def _thanks(pen: Pen) -> None:
    for x in 40, 66:
        pen.dot(x, 39, 15.5, FLAME)
    pen.shape(((28, 49), (53, 40), (78, 49), (53, 77)), FLAME)


REACTIONS: dict[str, Callable[[Pen], None]] = {
    "nice": _nice,
    "wow": _wow,
    "ouch": _ouch,
    "thinking": _thinking,
    "thanks": _thanks,
}


@lru_cache(maxsize=16)
def bubble(reaction: str, size: int) -> Sprite:
    pen = Pen(100, 100, scale=size * 3 / 100)
    pen.dot(53, 46, 46, NIGHT)
    pen.shape(((0, 100), (12, 60), (42, 88)), NIGHT)
    pen.dot(53, 46, 43, WHITE)
    pen.shape(((5, 95), (17, 60), (42, 84)), WHITE)
    REACTIONS[reaction](pen)
    return sprite_of(pen.reduced(size, size))
