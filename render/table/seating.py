"""Where each seat's things lie. Directions run down, right, up and left, from 0."""

from typing import NamedTuple

from engine.play.table import View
from render.drawing.canvas import Box
from render.drawing.quality import WIDTH

DOWN, RIGHT, UP, LEFT = range(4)
HALF = WIDTH // 2
# Distances from the middle of the table
RIVER_NEAR = 186
RIVER_FAR = 472
EDGE = 529
CORNER_FAR = 467
_CORNER_SIDE = 196


class Side(NamedTuple):
    """One seat's quarter of the table, measured from the middle as its owner sees it."""

    direction: int
    middle: int  # how far down the picture that is

    def box(self, along: int, out: int, length: int, depth: int) -> Box:
        """`along` runs to the owner's right, and `out` towards the owner."""
        if self.direction == DOWN:
            return Box(HALF + along, self.middle + out, length, depth)
        if self.direction == RIGHT:
            return Box(HALF + out, self.middle - along - length, depth, length)
        if self.direction == UP:
            return Box(HALF - along - length, self.middle - out - depth, length, depth)
        return Box(HALF - out - depth, self.middle + along, depth, length)

    @property
    def corner(self) -> Box:
        """For the portrait: at the owner's left, where the river starts."""
        return self.box(-418, CORNER_FAR - _CORNER_SIDE, _CORNER_SIDE, _CORNER_SIDE)


def direction_of(view: View, seat: int) -> int:
    """The viewer is at the bottom. With three seats, nobody is at the top."""
    seats = view.rules.seats
    turns = (seat - (view.viewer or 0)) % seats
    return LEFT if turns == seats - 1 else turns
