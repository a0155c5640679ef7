"""The final standings."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from engine.play.outcomes import Standing
from render.canvas import Box, Canvas
from render.captions import Captions
from render.felt import WIDTH, felt
from render.icons import icon
from render.palette import GOLD, MIST, NIGHT, SLATE, WHITE
from render.plates import draw_name, gain_colour
from render.text import wrapped
from render.wording import game_result, points

_NO_NOTES: Mapping[int, Sequence[str]] = MappingProxyType({})
_TITLE, _ROW, _NOTE, _GAP = 110, 140, 42, 12
_NOTES_WIDTH = 850


def _draw_standing(canvas: Canvas, standing: Standing, captions: Captions, notes: list[str], box: Box) -> None:
    say, plate, first = captions.say, captions.plates[standing.seat], standing.place == 1
    inside = canvas.panel(box, SLATE if first else NIGHT, GOLD if first else None, 18).inset(20, 12)
    medal = inside.row(0, 116).column(0, 124)
    if first:
        canvas.place(icon("crown", 52), medal.row(0, 52), "centre")
        medal = medal.row(52, 64)
    canvas.text(say(f"picture.place.{standing.place}"), medal, 50, GOLD if first else MIST, "centre")
    result = inside.row(0, 116).column(inside.width - 250, 250)
    canvas.text(game_result(standing.result), result, 72, gain_colour(standing.result), "right")
    middle = inside.column(148, 600)
    draw_name(canvas, plate, middle.row(0, 64), 50, GOLD if first else WHITE)
    line = middle.row(64, 52)
    line = line.after(canvas.text(points(standing.score), line, 40), 28)
    if standing.chips is not None:
        line = line.after(canvas.place(icon("chip", 32), line))
        words = say("picture.chips", count=points(standing.chips, signed=True))
        line = line.after(canvas.text(words, line, 32, GOLD), 28)
    if plate.rank:
        canvas.text(plate.rank, line, 32, MIST)
    for number, note in enumerate(notes):
        canvas.text(note, middle.row(116 + number * _NOTE, _NOTE).column(0, _NOTES_WIDTH), 32, MIST)


def draw_standings(
    standings: Sequence[Standing], captions: Captions, notes: Mapping[int, Sequence[str]] = _NO_NOTES
) -> Canvas:
    lines = {seat: wrapped(" · ".join(said), 32, _NOTES_WIDTH) for seat, said in notes.items() if said}
    heights = [_ROW + _NOTE * len(lines.get(standing.seat, ())) for standing in standings]
    canvas = Canvas(felt(_TITLE + sum(heights) + _GAP * len(heights) + 4))
    canvas.text(captions.say("picture.standings"), Box(0, 0, WIDTH, _TITLE), 60, GOLD, "centre")
    top = _TITLE
    for standing, height in zip(standings, heights, strict=True):
        _draw_standing(canvas, standing, captions, lines.get(standing.seat, []), Box(16, top, WIDTH - 32, height))
        top += height + _GAP
    return canvas


def standings_picture(
    standings: Sequence[Standing], captions: Captions, notes: Mapping[int, Sequence[str]] = _NO_NOTES
) -> bytes:
    """`notes` are short extras by seat, already worded."""
    return draw_standings(standings, captions, notes).png()
