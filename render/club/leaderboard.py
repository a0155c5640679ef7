"""People in order: a ranking, a tournament's standings, or a month's trophies."""

from render.captions import Say, han_forms
from render.club.captions import Leaderboard, Line
from render.club.medals import TOP_GRADE, medal
from render.drawing.canvas import Box, Canvas
from render.drawing.felt import felt, sunburst
from render.drawing.icons import icon
from render.drawing.palette import CREAM, GOLD, MIST, NIGHT, SLATE, WHITE, WINE, Colour
from render.drawing.quality import WIDTH
from render.drawing.text import wrapped
from render.table.plates import draw_name, draw_tag, gain_colour

_HEAD = 176
_CRESTED = 168
_ROW = 84
_ADVICE = 54
_GAP = 10
_MARGIN = 16
_ACROSS = WIDTH - 2 * _MARGIN


def _ink(line: Line, plain: Colour) -> Colour:
    return gain_colour(line.sign) if line.sign else plain


def _draw_crested(canvas: Canvas, line: Line, box: Box, say: Say) -> None:
    inside = canvas.panel(box, WINE if line.crest == "king" else NIGHT, GOLD, 18).inset(20, 14)
    crest = medal("王", TOP_GRADE, 136) if line.crest == "king" else icon("trophy", 104)
    canvas.place(crest, inside.column(0, 136), "centre", line.crest)
    value = canvas.text(line.value, inside.column(inside.width - 300, 300), 76, _ink(line, WHITE), "right")
    middle = inside.column(160, inside.width - 160).before(value, 20)
    draw_name(canvas, line.plate, middle.row(4, 78), 60, GOLD)
    under = middle.row(84, 50)
    if line.mine:
        under = under.after(draw_tag(canvas, say("ranking.you"), under, 30, WHITE), 14)
    canvas.text(" · ".join(filter(None, (line.plate.rank, line.detail))), under, 38, WHITE)


def _draw_line(canvas: Canvas, line: Line, box: Box, say: Say) -> None:
    inside = canvas.panel(box, SLATE if line.mine else NIGHT, WHITE if line.mine else None, 18).inset(20, 6)
    canvas.text(str(line.position), inside.column(0, 92), 46, CREAM if line.position <= 3 else MIST, "centre")
    canvas.text(line.value, inside.column(inside.width - 216, 216), 50, _ink(line, WHITE), "right")
    canvas.text(line.detail, inside.column(604, 180), 32, MIST, "right")
    name = inside.column(106, 490)
    if line.plate.rank:
        name = name.before(canvas.text(line.plate.rank, name.column(374, 116), 32, MIST, "right"), 12)
    if line.mine:
        name = name.after(draw_tag(canvas, say("ranking.you"), name, 30, WHITE), 10)
    draw_name(canvas, line.plate, name, 44)


def _draw_vacancy(canvas: Canvas, advice: list[str], box: Box, say: Say) -> None:
    inside = canvas.panel(box, NIGHT, GOLD, 18).inset(40, 36)
    crest = canvas.place(medal("王", TOP_GRADE, 220), inside.row(0, 220), "centre", "king")
    for reach, top, size in ((60, 10, 56), (96, 130, 32)):
        canvas.put(icon("sparkle", size), crest.x - reach - size // 2, crest.y + top)
        canvas.put(icon("sparkle", size), crest.right + reach - size // 2, crest.bottom - top - size)
    canvas.text(say("ranking.vacant"), inside.row(232, 80), 58, GOLD, "centre")
    for number, words in enumerate(advice):
        canvas.text(words, inside.row(324 + number * _ADVICE, _ADVICE), 38, WHITE, "centre")


def draw_leaderboard(board: Leaderboard, say: Say) -> Canvas:
    advice = [line for words in board.advice for line in wrapped(words, 38, _ACROSS - 80)]
    heights = [_CRESTED if line.crest else _ROW for line in board.lines] or [400 + _ADVICE * len(advice)]
    height = _HEAD + sum(heights) + _GAP * (len(heights) - 1) + _MARGIN
    canvas = Canvas(sunburst(height) if board.festive else felt(height), forms=han_forms(say))
    canvas.text(board.title, Box(_MARGIN, 16, _ACROSS, 88), 68, GOLD, "centre")
    canvas.text(board.subtitle, Box(_MARGIN, 104, _ACROSS, 56), 38, WHITE, "centre")
    top = _HEAD
    for line, tall in zip(board.lines, heights, strict=False):
        (_draw_crested if line.crest else _draw_line)(canvas, line, Box(_MARGIN, top, _ACROSS, tall), say)
        top += tall + _GAP
    if not board.lines:
        _draw_vacancy(canvas, advice, Box(_MARGIN, top, _ACROSS, heights[0]), say)
    return canvas
