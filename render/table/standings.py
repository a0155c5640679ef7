"""The final standings."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from engine.play.outcomes import Standing
from render.captions import Captions, Gains, han_forms
from render.drawing.canvas import Box, Canvas
from render.drawing.felt import felt
from render.drawing.icons import icon
from render.drawing.palette import GOLD, MIST, NIGHT, SLATE, WHITE
from render.drawing.quality import WIDTH
from render.drawing.text import wrapped
from render.portraits.portrait import draw_portrait
from render.table.plates import draw_name, draw_tag, gain_colour
from render.wording import game_result, points

_NO_GAINS: Mapping[int, Gains] = MappingProxyType({})
_TITLE = 110
_ROW = 140
_NOTE = 42
_CHEER = 62
_GAP = 12
_NOTES_WIDTH = 750


def _lines(gains: Gains) -> list[str]:
    return wrapped(" · ".join(gains.facts), 32, _NOTES_WIDTH) if gains.facts else []


def _draw_standing(canvas: Canvas, standing: Standing, captions: Captions, gains: Gains, box: Box) -> None:
    say = captions.say
    plate = captions.plates[standing.seat]
    first = standing.shown_place == 1
    inside = canvas.panel(box, SLATE if first else NIGHT, GOLD if first else None, 18).inset(20, 12)
    medal = inside.row(0, 116).column(0, 124)
    if first:
        canvas.place(icon("crown", 52), medal.row(0, 52), "centre")
        medal = medal.row(52, 64)
    canvas.text(say(f"picture.place.{standing.shown_place}"), medal, 50, GOLD if first else MIST, "centre")
    result = inside.row(0, 116).column(inside.width - 190, 190)
    canvas.text(game_result(standing.result), result, 64, gain_colour(standing.result), "right")
    draw_portrait(canvas, plate, standing.seat, inside.row(0, 116).column(126, 116))
    middle = inside.column(256, 556)
    draw_name(canvas, plate, middle.row(0, 64), 50, GOLD if first else WHITE)
    line = middle.row(64, 52)
    line = line.after(canvas.text(points(standing.score), line, 40), 28)
    if standing.chips is not None:
        line = line.after(canvas.place(icon("chip", 32), line))
        words = say("picture.chips", count=points(standing.chips, signed=True))
        line = line.after(canvas.text(words, line, 32, GOLD), 28)
    if rank := gains.rank or plate.rank:
        canvas.text(rank, line, 32, MIST)
    line = middle.row(inside.height - _CHEER + 8, _CHEER - 10).column(0, _NOTES_WIDTH)
    for cheer in gains.cheers:
        line = line.after(draw_tag(canvas, cheer, line, 36), 14)
    for number, note in enumerate(_lines(gains)):
        canvas.text(note, middle.row(116 + number * _NOTE, _NOTE).column(0, _NOTES_WIDTH), 32, MIST)


def draw_standings(standings: Sequence[Standing], captions: Captions, gains: Mapping[int, Gains] = _NO_GAINS) -> Canvas:
    by_place = [gains.get(standing.seat, Gains()) for standing in standings]
    heights = [_ROW + _NOTE * len(_lines(each)) + _CHEER * bool(each.cheers) for each in by_place]
    canvas = Canvas(felt(_TITLE + sum(heights) + _GAP * len(heights) + 4), forms=han_forms(captions.say))
    canvas.text(captions.say("picture.standings"), Box(0, 0, WIDTH, _TITLE), 60, GOLD, "centre")
    top = _TITLE
    for standing, gained, height in zip(standings, by_place, heights, strict=True):
        _draw_standing(canvas, standing, captions, gained, Box(16, top, WIDTH - 32, height))
        top += height + _GAP
    return canvas


def standings_picture(
    standings: Sequence[Standing], captions: Captions, gains: Mapping[int, Gains] = _NO_GAINS
) -> bytes:
    """`gains` are by seat."""
    return draw_standings(standings, captions, gains).png()
