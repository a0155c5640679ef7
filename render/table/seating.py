"""Where each seat's things lie on the table. Directions run down, right, up and left, from 0."""

from typing import NamedTuple

from engine.play.table import View
from render.drawing.canvas import Box
from render.table.plates import PLATE_HEIGHT

GAP = 6
STRIP_HEIGHT = 42
DOWN, RIGHT, UP, LEFT = range(4)
_CELL_WIDTH = 352
_CELL_HEIGHT = 328
_BAND_HEIGHT = 270
_LONG_RIVER = 24  # beyond this, the tiles in a cell start to shrink
_TOO_LONG_RIVER = 28  # and beyond this they are hard to read
_SHORT_RIVER = 14  # what a winner's cell holds


class SeatPlace(NamedTuple):
    mat: tuple[Box, ...]
    plate: Box
    strip: Box
    river: Box
    rack: Box


class Seating(NamedTuple):
    places: dict[int, SeatPlace]  # by direction
    console: Box
    height: int


def _cells(column: int, row: int, across: int = 1, down: int = 1) -> Box:
    wide = _CELL_WIDTH + GAP
    high = _CELL_HEIGHT + GAP
    return Box(GAP + column * wide, GAP + row * high, across * wide - GAP, down * high - GAP)


def _strip_and_river(cell: Box) -> tuple[Box, Box]:
    pond = cell.inset(6, 4)
    return pond.row(0, STRIP_HEIGHT), pond.row(STRIP_HEIGHT + 2, pond.height - STRIP_HEIGHT - 2)


def _place(mat: Box, pond: Box, home: Box) -> SeatPlace:
    """The plate goes on the side of the home that is nearer the river, so that the two read as one."""
    home = home.inset(6, 6)
    rack_height = home.height - PLATE_HEIGHT - 6
    if home.bottom < pond.y:
        plate = home.row(rack_height + 12, PLATE_HEIGHT)
        rack = home.row(4, rack_height)
    else:
        plate = home.row(0, PLATE_HEIGHT)
        rack = home.row(PLATE_HEIGHT + 6, rack_height)
    return SeatPlace((mat,), plate, *_strip_and_river(pond), rack)


def _for_three() -> Seating:
    front = _cells(0, 2, across=3).row(0, PLATE_HEIGHT + 16)
    pond = _cells(1, 1)
    inside = front.inset(6, 8)
    plate = inside.column(0, _CELL_WIDTH - 12)
    mat = (front, pond.row(0, pond.height + 60))
    places = {
        DOWN: SeatPlace(mat, plate, *_strip_and_river(pond), inside.after(plate, 18)),
        RIGHT: _place(_cells(2, 0, down=2), _cells(2, 1), _cells(2, 0)),
        LEFT: _place(_cells(0, 0, down=2), _cells(0, 1), _cells(0, 0)),
    }
    return Seating(places, _cells(1, 0), front.bottom + GAP)


def _for_four() -> Seating:
    places = {
        DOWN: _place(_cells(1, 2, across=2), _cells(1, 2), _cells(2, 2)),
        RIGHT: _place(_cells(2, 0, down=2), _cells(2, 1), _cells(2, 0)),
        UP: _place(_cells(0, 0, across=2), _cells(1, 0), _cells(0, 0)),
        LEFT: _place(_cells(0, 1, down=2), _cells(0, 1), _cells(0, 2)),
    }
    return Seating(places, _cells(1, 1), _cells(0, 3).y)


def _band(mat: Box) -> SeatPlace:
    """A place as wide as the table."""
    inside = mat.inset(6, 4)
    plate = inside.row(6, PLATE_HEIGHT).column(0, _CELL_WIDTH - 12)
    beside = inside.after(plate, 18)
    strip = beside.row(0, STRIP_HEIGHT).column(0, 480)
    return SeatPlace((mat,), plate, strip, inside.row(120, inside.height - 120), beside.row(STRIP_HEIGHT + 2, 72))


def _winners_place(mat: Box) -> SeatPlace:
    inside = mat.inset(6, 6)
    plate = inside.row(0, PLATE_HEIGHT)
    strip = inside.row(PLATE_HEIGHT + 2, STRIP_HEIGHT)
    river = inside.row(PLATE_HEIGHT + STRIP_HEIGHT + 4, 136)
    rack = Box(inside.x, river.bottom + 8, inside.width, inside.bottom - river.bottom - 8)
    return SeatPlace((mat,), plate, strip, river, rack)


def _for_the_last_two() -> Seating:
    """As tall as the table for four, so that the picture keeps its size."""
    whole = _cells(0, 0, across=3, down=3)
    middle = whole.inset(0, _BAND_HEIGHT + GAP)
    places = {
        DOWN: _band(whole.row(whole.height - _BAND_HEIGHT, _BAND_HEIGHT)),
        RIGHT: _winners_place(middle.column(middle.width - _CELL_WIDTH, _CELL_WIDTH)),
        UP: _band(whole.row(0, _BAND_HEIGHT)),
        LEFT: _winners_place(middle.column(0, _CELL_WIDTH)),
    }
    return Seating(places, _cells(1, 1), whole.bottom + GAP)


_USUAL = {3: _for_three(), 4: _for_four()}
_LAST_TWO = _for_the_last_two()


def _giving_up_room(view: View) -> list[int]:
    """The first two winners, once the rivers of the two who play on have outgrown their places."""
    if view.rules.seats != 4 or len(view.wins) < 2:
        return []
    winners = [win.seat for win in view.wins[:2]]
    longest = max(len(player.river) for player in view.players)
    compact = all(len(view.players[seat].river) <= _SHORT_RIVER for seat in winners)
    return winners if longest > (_LONG_RIVER if compact else _TOO_LONG_RIVER) else []


def seating_of(view: View) -> Seating:
    return _LAST_TWO if _giving_up_room(view) else _USUAL[view.rules.seats]


def direction_of(view: View, seat: int) -> int:
    """The viewer is at the bottom, unless that room has gone to someone who plays on."""
    seats = view.rules.seats
    viewer = view.viewer or 0
    if winners := _giving_up_room(view):
        in_order = [(viewer + turns) % seats for turns in range(seats)]
        first = next(each for each in in_order if (each in winners) == (seat in winners))
        if seat in winners:
            return RIGHT if seat == first else LEFT
        return DOWN if seat == first else UP
    turns = (seat - viewer) % seats
    return LEFT if turns == seats - 1 else turns
