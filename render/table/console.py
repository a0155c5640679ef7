"""The middle of the table: the scores and riichi sticks around the round, the dora and what is at stake."""

from collections.abc import Sequence

from engine.play.table import View
from engine.tiles import HIDDEN, Tile
from render.captions import Say
from render.drawing.canvas import Box, Canvas, turned
from render.drawing.icons import stick
from render.drawing.palette import GOLD, MIST, NIGHT, SLATE, WHITE
from render.drawing.text import width_of
from render.portraits.portrait import SEAT_COLOURS
from render.table.seating import HALF, UP, Side, direction_of
from render.tiles.rows import TileSet, draw_row
from render.tiles.sprites import Look
from render.wording import is_in_riichi, points, round_name, seat_to_move, seat_wind, standing_dora

_REACH = 178
_SCREEN = 113
_BAR = 47
_DROP = 4  # leaves room for the thickness of the tiles above
_INDICATOR = 54


def draw_indicators(canvas: Canvas, view: View, tiles: TileSet, room: Box, width: int) -> None:
    """With the backs of some still to turn, and then any tile that is always dora. They shrink to fit."""
    standing = tuple(standing_dora(view))
    canvas.repeat(_draw_shelf, tuple(view.indicators), standing, view.rules.most_indicators, tiles.plain, room, width)


def _draw_shelf(
    canvas: Canvas,
    indicators: Sequence[Tile],
    standing: Sequence[Tile],
    most: int,
    tiles: TileSet,
    room: Box,
    width: int,
) -> None:
    space = room.width - 8 * len(standing)
    width = min(width, space // (len(indicators) + len(standing)) // 2 * 2)
    slots = min(most, space // width - len(standing))
    row = [tiles.run([*indicators, *[HIDDEN] * (slots - len(indicators))], width)]
    row += [tiles.run([tile], width, Look.DORA, gap=8) for tile in standing]
    draw_row(canvas, row, room, "centre")


def draw_stakes(canvas: Canvas, view: View, room: Box) -> None:
    """The honba and the pot, each after its stick."""
    canvas.repeat(_draw_counts, view.round.honba, view.pot, room)


def _draw_counts(canvas: Canvas, honba: int, pot: int, room: Box) -> None:
    counts = (f"×{honba}", honba, True), (points(pot), pot, False)
    size = 28 if sum(width_of(words, 28) for words, *_ in counts) + 100 <= room.width else 22
    length = 40 if size == 28 else 26
    room = room.place(sum(width_of(words, size) + length + 4 for words, *_ in counts) + 12, room.height)
    for words, amount, is_honba in counts:
        room = room.after(canvas.place(stick(length, 14, is_honba), room), 4)
        room = room.after(canvas.text(words, room, size, WHITE if amount else MIST), 12)


def _draw_score(canvas: Canvas, seat: int, side: Side, wind: str, score: int, *, lit: bool, riichi: bool) -> None:
    colour = SEAT_COLOURS[seat]
    quarters = 0 if side.direction == UP else side.direction
    ink, ground = (NIGHT, colour) if lit else (colour, SLATE)
    canvas.panel(side.box(-_SCREEN - _BAR, _SCREEN, 2 * _SCREEN + _BAR - 4, _BAR), ground, radius=12)
    canvas.turned_text(wind, side.box(-_SCREEN - _BAR + 3, _SCREEN, _BAR, _BAR), 34, ink, ground, 0)
    room = side.box(8 - _SCREEN, _SCREEN, 2 * _SCREEN - 16, _BAR)
    canvas.turned_text(points(score), room, 38, ink, ground, quarters)
    if riichi:
        groove = side.box(-100, _REACH - 17, 200, 16)
        canvas.put(turned(stick(200, 16), side.direction % 2), groove.x, groove.y, "riichi")


def console_title(middle: int) -> Box:
    """Where the round is written."""
    return Box(HALF - _SCREEN, middle + _DROP - _SCREEN, 2 * _SCREEN, 96)


def draw_console(canvas: Canvas, view: View, say: Say, tiles: TileSet, middle: int, *, titled: bool) -> None:
    centre = middle + _DROP
    body = Box(HALF - _REACH, centre - _REACH, 2 * _REACH, 2 * _REACH)
    canvas.panel(body, NIGHT, radius=26)
    to_move = seat_to_move(view)
    for seat, score in enumerate(view.scores):
        side = Side(direction_of(view, seat), centre)
        wind = say(f"wind_letter.{seat_wind(view, seat)}")
        canvas.repeat(_draw_score, seat, side, wind, score, lit=seat == to_move, riichi=is_in_riichi(view, seat))
    screen = body.place(2 * _SCREEN, 2 * _SCREEN).inset(4, 2)
    has_stakes = view.rules.riichi or view.pot or view.round.honba
    title = screen.row(0 if view.indicators or not titled else 60, 98)
    if titled:
        canvas.text(round_name(view.round, say), title.row(0, 60), 48, GOLD, "centre")
        canvas.text(say("picture.left", count=view.live), title.row(60, 38), 30, WHITE, "centre")
    if view.indicators:
        draw_indicators(canvas, view, tiles, screen.row(102, 80).inset(-2, 0), _INDICATOR)
    if has_stakes:
        draw_stakes(canvas, view, screen.row(184, 36))
