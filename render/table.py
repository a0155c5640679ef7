"""The table from above. Each seat has a mat holding its river, with its plate and melds at its right hand."""

from typing import NamedTuple

from engine.play.events import Discarded
from engine.play.table import View
from render.canvas import Box, Canvas
from render.captions import Captions
from render.console import direction_of, draw_console
from render.felt import WIDTH, matted_felt
from render.palette import GOLD, INDIGO, VIOLET
from render.plates import PLATE_HEIGHT, draw_plate
from render.rows import TileSet
from render.seat import STRIP_HEIGHT, draw_rack, draw_river, draw_strip

_GAP, _CELL_WIDTH, _CELL_HEIGHT = 6, 352, 328
_CARDS_HEIGHT = 60


class _Place(NamedTuple):
    mat: tuple[Box, ...]
    pond: Box  # the strip and the river
    plate: Box
    rack: Box


class _Plan(NamedTuple):
    places: dict[int, _Place]  # by direction
    console: Box
    height: int


def _cells(column: int, row: int, across: int = 1, down: int = 1) -> Box:
    wide, high = _CELL_WIDTH + _GAP, _CELL_HEIGHT + _GAP
    return Box(_GAP + column * wide, _GAP + row * high, across * wide - _GAP, down * high - _GAP)


def _place(mat: Box, pond: Box, home: Box) -> _Place:
    """The plate goes on the side of the home that is nearer the river, so that the two read as one."""
    home = home.inset(6, 6)
    rack_height = home.height - PLATE_HEIGHT - 6
    if home.bottom < pond.y:
        return _Place((mat,), pond.inset(6, 4), home.row(rack_height + 12, PLATE_HEIGHT), home.row(4, rack_height))
    return _Place((mat,), pond.inset(6, 4), home.row(0, PLATE_HEIGHT), home.row(PLATE_HEIGHT + 6, rack_height))


def _plan_for_three() -> _Plan:
    front = _cells(0, 2, across=3).row(0, PLATE_HEIGHT + 16)
    pond, inside = _cells(1, 1), front.inset(6, 8)
    plate = inside.column(0, _CELL_WIDTH - 12)
    places = {
        0: _Place((front, pond.row(0, pond.height + 60)), pond.inset(6, 4), plate, inside.after(plate, 18)),
        1: _place(_cells(2, 0, down=2), _cells(2, 1), _cells(2, 0)),
        3: _place(_cells(0, 0, down=2), _cells(0, 1), _cells(0, 0)),
    }
    return _Plan(places, _cells(1, 0), front.bottom + _GAP)


def _plan_for_four() -> _Plan:
    places = {
        0: _place(_cells(1, 2, across=2), _cells(1, 2), _cells(2, 2)),
        1: _place(_cells(2, 0, down=2), _cells(2, 1), _cells(2, 0)),
        2: _place(_cells(0, 0, across=2), _cells(1, 0), _cells(0, 0)),
        3: _place(_cells(0, 1, down=2), _cells(0, 1), _cells(0, 2)),
    }
    return _Plan(places, _cells(1, 1), _cells(0, 3).y)


_PLANS = {3: _plan_for_three(), 4: _plan_for_four()}


def _last_discarder(view: View) -> int | None:
    seat = next((event.seat for event in reversed(view.log) if isinstance(event, Discarded)), None)
    return None if seat is None or view.players[seat].river[-1].called else seat


def draw_table(view: View, captions: Captions, footer: int = 0) -> Canvas:
    """With a footer, which is left empty, the viewer's hand and melds are left to be drawn there."""
    plan, cards = _PLANS[view.rules.seats], view.rules.cards
    mats = tuple(place.mat for place in plan.places.values())
    canvas = Canvas(matted_felt(plan.height + _CARDS_HEIGHT * bool(cards) + footer, mats))
    tiles, latest = TileSet.of(view, captions.indices), _last_discarder(view)
    playing = not view.result and view.phase not in view.rules.opening
    for seat in range(view.rules.seats):
        _, pond, plate, rack = plan.places[direction_of(view, seat)]
        draw_plate(canvas, view, captions, seat, plate, active=playing and seat == view.turn)
        draw_strip(canvas, view, captions.say, seat, pond.row(0, STRIP_HEIGHT))
        river = pond.row(STRIP_HEIGHT + 2, pond.height - STRIP_HEIGHT - 2)
        draw_river(canvas, view, tiles, seat, river, latest=seat == latest)
        draw_rack(canvas, view, tiles, seat, rack, with_hand=not (footer and seat == view.viewer), low=rack.y < plate.y)
    draw_console(canvas, view, captions.say, captions.indices, plan.console)
    for number, card in enumerate(cards):
        pitch = (WIDTH - _GAP) // len(cards)
        box = canvas.panel(Box(_GAP + number * pitch, plan.height, pitch - _GAP, _CARDS_HEIGHT - _GAP), INDIGO, VIOLET)
        canvas.text(captions.say(f"card.{card}.name"), box.inset(10, 0), 32, GOLD, "centre")
    return canvas


def table_picture(view: View, captions: Captions) -> bytes:
    return draw_table(view, captions).png()
