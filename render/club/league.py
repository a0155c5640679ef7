"""A league's standings, over a graph of the season."""

from collections.abc import Sequence

from PIL import ImageDraw

from render.captions import Say, han_forms
from render.club.league_captions import LeagueChart, LeagueLine
from render.drawing.canvas import Box, Canvas
from render.drawing.felt import felt, sunburst
from render.drawing.icons import arrow, icon
from render.drawing.palette import CORAL, CREAM, DIM, FLAME, GLASS_EDGE, GOLD, MINT, MIST, NIGHT, SLATE, WHITE, index_of
from render.drawing.quality import WIDTH
from render.drawing.text import drawable_name, wrapped
from render.table.plates import draw_name, draw_tag, gain_colour
from render.wording import game_result

_HEAD = 176
_ROW = 80
_GAP = 8
_MARGIN = 16
_GRAPH = 440
_ADVICE = 54
_ACROSS = WIDTH - 2 * _MARGIN
_CURVE_COLOURS = (GOLD, GLASS_EDGE, FLAME, MINT, WHITE)
_DOWN = 0
_UP = 2


def draw_league(chart: LeagueChart, say: Say) -> Canvas:
    advice = [line for words in chart.advice for line in wrapped(words, 38, _ACROSS - 80)]
    has_graph = any(line.curve for line in chart.lines)
    body = len(chart.lines) * (_ROW + _GAP) if chart.lines else 270 + len(advice) * _ADVICE
    height = _HEAD + body + (_GRAPH if has_graph else 0) + _MARGIN
    canvas = Canvas(sunburst(height) if chart.festive else felt(height), forms=han_forms(say))
    canvas.text(drawable_name(chart.title), Box(_MARGIN, 16, _ACROSS, 88), 68, GOLD, "centre")
    canvas.text(chart.subtitle, Box(_MARGIN, 104, _ACROSS, 56), 38, WHITE, "centre")
    for index, line in enumerate(chart.lines):
        box = Box(_MARGIN, _HEAD + index * (_ROW + _GAP), _ACROSS, _ROW)
        _draw_line(canvas, line, box, say)
        if line.curve:
            canvas.fill(Box(box.x + 196, box.y + 16, 12, _ROW - 32), _CURVE_COLOURS[index])
    if has_graph:
        _draw_graph(canvas, chart, Box(_MARGIN, _HEAD + body, _ACROSS, _GRAPH))
    if not chart.lines:
        _draw_advice(canvas, advice, Box(_MARGIN, _HEAD, _ACROSS, body))
    return canvas


def _draw_line(canvas: Canvas, line: LeagueLine, box: Box, say: Say) -> None:
    canvas.panel(box, SLATE if line.mine else NIGHT, GOLD if line.finalist else None, 18)
    inside = box.inset(16, 6)
    if line.champion:
        canvas.place(icon("trophy", 56), inside.column(0, 76), "centre", "trophy")
    elif line.place:
        canvas.text(str(line.place), inside.column(0, 76), 46, CREAM if line.place <= 3 else MIST, "centre")
    _draw_movement(canvas, line, inside.column(82, 90), say)
    score = game_result(round(line.score))
    canvas.text(score, inside.column(inside.width - 200, 200), 48, gain_colour(round(line.score)), "right")
    canvas.text(line.games, inside.column(inside.width - 400, 190), 32, MIST, "right")
    name = inside.column(206, inside.width - 616)
    if line.mine:
        name = name.after(draw_tag(canvas, say("ranking.you"), name, 30, WHITE), 10)
    if line.is_guest:
        name = name.after(draw_tag(canvas, say("league.guest"), name, 30, MIST), 10)
    draw_name(canvas, line.plate, name, 44, WHITE if line.place else MIST)


def _draw_movement(canvas: Canvas, line: LeagueLine, room: Box, say: Say) -> None:
    if line.is_new:
        canvas.text(say("league.new"), room, 32, GOLD)
    elif line.climb:
        ink = MINT if line.climb > 0 else CORAL
        sign = canvas.place(arrow(_UP if line.climb > 0 else _DOWN, 30, ink), room, label="movement")
        canvas.text(str(abs(line.climb)), room.after(sign, 4), 34, ink)


def _draw_graph(canvas: Canvas, chart: LeagueChart, box: Box) -> None:
    inside = canvas.panel(box, NIGHT, None, 18).inset(20, 16)
    plot = Box(inside.x + 150, inside.y + 22, inside.width - 162, inside.height - 92)
    curves = [line.curve for line in chart.lines if line.curve]
    low = min(map(min, curves))
    high = max(*map(max, curves), low + 1000)

    def height_of(score: float) -> int:
        return round(plot.bottom - (score - low) / (high - low) * plot.height)

    labelled: list[int] = []
    for score in 0, high, low:
        y = height_of(score)
        if all(abs(y - other) >= 44 for other in labelled):
            labelled.append(y)
            canvas.fill(Box(plot.x, y - 1, plot.width, 3), DIM if score == 0 else SLATE)
            label = game_result(round(score)) if score else "0"
            canvas.text(label, Box(inside.x, y - 21, 136, 42), 32, MIST, "right")
    if chart.final_from is not None:
        x = plot.x + round(chart.final_from * plot.width)
        for y in range(plot.y, plot.bottom - 12, 24):
            canvas.fill(Box(x - 1, y, 3, 12), GOLD)
    pen = ImageDraw.Draw(canvas.image)
    for curve, colour in reversed(list(zip(curves, _CURVE_COLOURS, strict=False))):  # the leader's on top
        points = [(plot.x + step * plot.width // (len(curve) - 1), height_of(at)) for step, at in enumerate(curve)]
        pen.line(points, index_of(colour), width=7, joint="curve")
        pen.circle(points[-1], 10, index_of(colour))
    days = Box(plot.x, inside.bottom - 44, plot.width, 44)
    canvas.text(chart.span[0], days, 32, MIST)
    canvas.text(chart.span[1], days, 32, MIST, "right")


def _draw_advice(canvas: Canvas, advice: Sequence[str], box: Box) -> None:
    inside = canvas.panel(box, NIGHT, GOLD, 18).inset(40, 36)
    canvas.place(icon("trophy", 160), inside.row(0, 160), "centre", "trophy")
    for number, words in enumerate(advice):
        canvas.text(words, inside.row(196 + number * _ADVICE, _ADVICE), 38, WHITE, "centre")
