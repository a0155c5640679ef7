"""The pages behind a profile: a list with bars, and the graph of rank."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from engine.club.ladder import THRESHOLDS, next_threshold
from render.captions import Plate, Say, han_forms
from render.club.captions import Bar, BarChart, RankGraph
from render.drawing.canvas import Box, Canvas, Sprite
from render.drawing.felt import felt
from render.drawing.palette import CORAL, GOLD, MINT, MIST, NIGHT, SLATE, WHITE, index_of, shades
from render.drawing.quality import WIDTH
from render.table.plates import draw_name

_MARGIN = 16
_GAP = 12
_HEADING = 160
_BAR = 124
_PLOT = 600
_FIGURES = 130
_MOST_RANK_LINES = 7
_INSET = 16  # of the curve in its plot, so that its last dot fits


def _page(plate: Plate, subtitle: str, height: int, say: Say) -> tuple[Canvas, Box]:
    """With its heading drawn, and the box of that height below it."""
    canvas = Canvas(felt(2 * _MARGIN + _HEADING + _GAP + height), forms=han_forms(say))
    heading = Box(_MARGIN, _MARGIN, WIDTH - 2 * _MARGIN, _HEADING)
    inside = canvas.panel(heading, NIGHT, GOLD, 18).inset(24, 14)
    draw_name(canvas, plate, inside.row(0, 78), 60)
    canvas.text(subtitle, inside.row(78, 52), 38, GOLD)
    return canvas, heading.row(_HEADING + _GAP, height)


def draw_bar_chart(chart: BarChart, say: Say) -> Canvas:
    canvas, box = _page(chart.plate, chart.subtitle, max(1, len(chart.bars)) * _BAR + 28, say)
    inside = canvas.panel(box, NIGHT, radius=18).inset(24, 14)
    if not chart.bars:
        canvas.text(chart.vacant, inside, 40, MIST, "centre")
    for number, bar in enumerate(chart.bars):
        _draw_bar(canvas, bar, inside.row(number * _BAR, _BAR))
    return canvas


def _draw_bar(canvas: Canvas, bar: Bar, box: Box) -> None:
    upper = box.row(4, 62)
    value = canvas.text(bar.value, upper.column(box.width - 440, 440), 42, WHITE, "right")
    draw_name(canvas, bar.plate, upper.before(value, 20), 44)
    lower = box.row(66, 46)
    canvas.text(bar.detail, lower.column(box.width - 320, 320), 34, MIST, "right")
    track = lower.column(0, box.width - 340).inset(0, 13)
    canvas.fill(track, CORAL if bar.against else SLATE)
    filled = math.ceil(track.width * bar.share)
    canvas.fill(track.column(0, filled), MINT if bar.against else GOLD)


def draw_rank_graph(graph: RankGraph, say: Say) -> Canvas:
    canvas, box = _page(graph.plate, graph.subtitle, _PLOT + _GAP + _FIGURES, say)
    inside = canvas.panel(box.row(0, _PLOT), NIGHT, radius=18).inset(24, 24)
    plot = Box(inside.x + 130, inside.y, inside.width - 130, inside.height - 50)
    highest = max(power for _, power in graph.points)
    top = next_threshold(highest) or highest
    games = graph.points[-1][0]

    def height_of(power: int) -> int:
        return _INSET + round((plot.height - 2 * _INSET) * (1 - power / top))

    ranks = _spaced_ranks(top)
    spots = [
        (_INSET + (plot.width - 2 * _INSET) * played / max(1, games), height_of(power))
        for played, power in graph.points
    ]
    canvas.put(_curve(spots, [height_of(THRESHOLDS[rank]) for rank in ranks], plot), plot.x, plot.y, "curve")
    for rank in ranks:
        label = Box(inside.x, plot.y + height_of(THRESHOLDS[rank]) - 22, 122, 44)
        canvas.text(graph.rank_names[rank], label, 34, MIST, "right")
    axis = plot.row(plot.height + 4, 46)
    canvas.text(say("records.first_game"), axis, 34, MIST)
    canvas.text(say("records.nth_game", games=games), axis, 34, MIST, "right")
    width = (box.width - _GAP) // 2
    for number, figure in enumerate(graph.figures):
        cell = box.row(_PLOT + _GAP, _FIGURES).column(number * (width + _GAP), width)
        room = canvas.panel(cell, NIGHT, radius=18).inset(24, 8)
        canvas.text(figure.label, room.row(0, 46), 34, MIST)
        canvas.text(figure.value, room.row(46, 66), 50)
    return canvas


def _spaced_ranks(top: int) -> list[int]:
    """From the highest down, those whose labels keep clear of each other."""
    ranks: list[int] = []
    for rank in reversed(range(len(THRESHOLDS))):
        is_clear = not ranks or THRESHOLDS[ranks[-1]] - THRESHOLDS[rank] >= top / _MOST_RANK_LINES
        if THRESHOLDS[rank] <= top and is_clear:
            ranks.append(rank)
    return ranks


def _curve(spots: Sequence[tuple[float, int]], levels: Sequence[int], plot: Box) -> Sprite:
    """Drawn at twice the size, since Pillow does not antialias."""
    coverage = Image.new("L", (2 * plot.width, 2 * plot.height))
    draw = ImageDraw.Draw(coverage)
    for level in levels:
        draw.line((0, 2 * level, 2 * plot.width, 2 * level), 51, 4)
    doubled = [(2 * x, 2 * y) for x, y in spots]
    draw.line(doubled, 255, 11, "curve")
    draw.circle(doubled[-1], 24, 255)
    pixels = Image.new("L", (plot.width, plot.height))
    pixels.frombytes(coverage.reduce(2).tobytes().translate(shades(GOLD, index_of(NIGHT))))
    return Sprite(pixels, Image.new("1", pixels.size, 1), plot.width, plot.height)
