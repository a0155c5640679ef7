"""The board of the day's deal: the day's totals around par, over the week's standings."""

from dataclasses import dataclass

from render.captions import Plate, Say, han_forms
from render.drawing.canvas import Box, Canvas
from render.drawing.felt import felt
from render.drawing.icons import icon
from render.drawing.palette import CREAM, GOLD, INK, IVORY, MIST, NIGHT, RED, SLATE, WHITE
from render.drawing.quality import WIDTH
from render.drawing.text import wrapped
from render.table.plates import draw_name, draw_tag, gain_colour
from render.wording import points

_MARGIN = 16
_ACROSS = WIDTH - 2 * _MARGIN
_HEAD = 164
_PROSE = 48
_HEADING = 72
_ROW = 84
_GAP = 8
_INVITATION = 400
_WIND = (132, 172)


@dataclass(frozen=True)
class DayLine:
    plate: Plate
    place: int | None  # None for par
    points: int
    mine: bool = False


@dataclass(frozen=True)
class WeekLine:
    plate: Plate
    place: int
    stars: int
    streak: int
    mine: bool = False


@dataclass(frozen=True)
class DailyBoard:
    subtitle: str
    explanation: str  # of the day's rules
    seats: int
    finished: int
    of_day: tuple[DayLine, ...]
    of_week: tuple[WeekLine, ...]


def daily_picture(board: DailyBoard, say: Say) -> bytes:
    return draw_daily(board, say).png()


def draw_daily(board: DailyBoard, say: Say) -> Canvas:
    prose = wrapped(board.explanation, 34, _ACROSS - 40)
    day_top = _HEAD + len(prose) * _PROSE + 12
    week_top = day_top + (_section_height(len(board.of_day)) or _INVITATION + _GAP)
    canvas = Canvas(felt(week_top + _section_height(len(board.of_week)) + _GAP), forms=han_forms(say))
    canvas.text(say("daily.title"), Box(_MARGIN, 16, _ACROSS, 88), 68, GOLD, "centre")
    canvas.text(board.subtitle, Box(_MARGIN, 104, _ACROSS, 56), 40, WHITE, "centre")
    for number, words in enumerate(prose):
        canvas.text(words, Box(_MARGIN, _HEAD + number * _PROSE, _ACROSS, _PROSE), 34, CREAM, "centre")
    if board.of_day:
        _draw_heading(canvas, say("daily.finished", count=board.finished), day_top)
    else:
        _draw_invitation(canvas, board.seats, Box(_MARGIN, day_top, _ACROSS, _INVITATION), say)
    for number, line in enumerate(board.of_day):
        _draw_day_line(canvas, line, _row(day_top, number), say)
    if board.of_week:
        _draw_heading(canvas, say("daily.week"), week_top)
    for number, each in enumerate(board.of_week):
        _draw_week_line(canvas, each, _row(week_top, number), say)
    return canvas


def _section_height(lines: int) -> int:
    return _HEADING + lines * (_ROW + _GAP) if lines else 0


def _row(section_top: int, number: int) -> Box:
    return Box(_MARGIN, section_top + _HEADING + number * (_ROW + _GAP), _ACROSS, _ROW)


def _draw_heading(canvas: Canvas, words: str, top: int) -> None:
    canvas.text(words, Box(_MARGIN + 20, top + 8, _ACROSS - 40, _HEADING - 12), 40, GOLD)


def _draw_invitation(canvas: Canvas, seats: int, box: Box, say: Say) -> None:
    """A tile for each seat that will be played."""
    inside = canvas.panel(box, NIGHT, GOLD, 18).inset(30, 36)
    width, height = _WIND
    pitch = width + 28
    winds = inside.row(0, height).place(seats * pitch - 28, height)
    for wind in range(seats):
        tile = canvas.panel(winds.column(wind * pitch, width), IVORY, radius=18)
        canvas.text(say(f"wind_letter.{wind}"), tile, 96, INK if wind else RED, "centre")
    canvas.text(say("daily.nobody"), inside.row(height + 24, 72), 52, GOLD, "centre")
    canvas.text(say("daily.same_hands"), inside.row(height + 100, 54), 38, WHITE, "centre")


def _draw_place_and_name(canvas: Canvas, line: DayLine | WeekLine, room: Box, say: Say) -> None:
    if line.place == 1:
        canvas.place(icon("crown", 52), room.column(0, 92), "centre", "crown")
    elif line.place:
        canvas.text(str(line.place), room.column(0, 92), 46, CREAM if line.place <= 3 else MIST, "centre")
    name = room.column(106, room.width - 106)
    if line.mine:
        name = name.after(draw_tag(canvas, say("ranking.you"), name, 30, WHITE), 10)
    draw_name(canvas, line.plate, name, 44, WHITE if line.place else GOLD)


def _draw_day_line(canvas: Canvas, line: DayLine, box: Box, say: Say) -> None:
    edge = WHITE if line.mine else None
    inside = canvas.panel(box, SLATE if line.mine else NIGHT, edge if line.place else GOLD, 18).inset(20, 6)
    score = inside.column(inside.width - 260, 260)
    canvas.text(points(line.points, signed=True), score, 52, gain_colour(line.points), "right")
    _draw_place_and_name(canvas, line, inside.before(score, 12), say)


def _draw_week_line(canvas: Canvas, line: WeekLine, box: Box, say: Say) -> None:
    inside = canvas.panel(box, SLATE if line.mine else NIGHT, WHITE if line.mine else None, 18).inset(20, 6)
    stars = inside.column(inside.width - 170, 170)
    canvas.text(f"★ {line.stars}", stars, 50, GOLD, "right")
    room = inside.before(stars, 12)
    if line.streak > 1:
        streak = say("daily.streak", days=line.streak)
        room = room.before(canvas.text(streak, room.column(room.width - 260, 260), 32, MIST, "right"), 12)
    _draw_place_and_name(canvas, line, room, say)
