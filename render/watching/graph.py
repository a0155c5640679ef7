"""The scores of a game, hand by hand. Each line ends in its player's name, so colour is never the only clue."""

import math
from collections.abc import Sequence
from itertools import pairwise

from engine.watching.story import Story
from render.captions import Say
from render.drawing.canvas import Box, Canvas, sprite_of
from render.drawing.palette import CORAL, GLASS, GOLD, MINT, MIST, NIGHT, SLATE, Colour, mix
from render.drawing.pen import Pen, Point
from render.drawing.text import shortened
from render.wording import points

PLACE_COLOURS = (GOLD, MINT, GLASS, CORAL)
_AXIS = 112
_NAMES = 176
_NAME_HEIGHT = 40
_HANDS = 44
_PAD = 20  # around the lines, for their dots
_MOST_RULES = 7
_LABEL_WIDTH = 62


def draw_graph(canvas: Canvas, story: Story, names: Sequence[str], say: Say, box: Box) -> None:
    inside = canvas.panel(box, NIGHT, radius=18).inset(14, 12)
    plot = Box(inside.x + _AXIS, inside.y, inside.width - _AXIS - _NAMES, inside.height - _HANDS)
    levels = _levels([score for scores in story.scores for score in scores])
    pitch = (plot.width - 2 * _PAD) / len(story.hands)

    def height_of(score: int) -> float:
        return _PAD + (plot.height - 2 * _PAD) * (levels[-1] - score) / (levels[-1] - levels[0])

    pen = Pen(plot.width, plot.height, scale=2)
    pen.slab(0, 0, plot.width, plot.height, 0, NIGHT)
    turn = _PAD + pitch * story.turning_point.hand
    pen.slab(turn, 0, turn + pitch, plot.height, 6, mix(NIGHT, GOLD, 0.2))
    for level in levels:
        y = round(height_of(level))
        pen.slab(0, y - 1, plot.width, y + 1, 0, SLATE)
        canvas.text(points(level), Box(inside.x, plot.y + y - 18, _AXIS - 8, 36), 28, MIST, "right")
    for standing in reversed(story.standings):
        line = [(_PAD + pitch * hand, height_of(score)) for hand, score in enumerate(story.scores[standing.seat])]
        _draw_line(pen, line, PLACE_COLOURS[standing.place - 1], 5 if standing.place == 1 else 3.5)
    canvas.put(sprite_of(pen.reduced(plot.width, plot.height)), plot.x, plot.y, "graph")

    ends = _spread([round(height_of(standing.score)) for standing in story.standings], plot.height)
    for standing, y in zip(story.standings, ends, strict=True):
        room = Box(plot.right, plot.y + y - _NAME_HEIGHT // 2, _NAMES, _NAME_HEIGHT)
        canvas.text(shortened(names[standing.seat], 30, _NAMES), room, 30, PLACE_COLOURS[standing.place - 1])
    _label_hands(canvas, story, say, Box(plot.x + _PAD, plot.bottom + 4, plot.width, _HANDS - 4), pitch)


def _levels(scores: Sequence[int]) -> list[int]:
    """Round numbers that span the scores."""
    step = 5000
    while True:
        lowest = min(scores) // step
        highest = max(-(-max(scores) // step), lowest + 1)
        if highest - lowest <= _MOST_RULES:
            return [step * number for number in range(lowest, highest + 1)]
        step *= 2


def _draw_line(pen: Pen, line: Sequence[Point], colour: Colour, radius: float) -> None:
    for start, end in pairwise(line):
        pen.stroke([(*start, radius), (*end, radius)], colour)
    for x, y in line[1:-1]:
        pen.dot(x, y, radius + 3, colour)
    pen.dot(*line[-1], radius + 7, colour)


def _spread(heights: Sequence[int], bottom: int) -> list[int]:
    """Moves the names, which come from the top down, far enough apart."""
    spread = list(heights)
    for place in range(1, len(spread)):
        spread[place] = max(spread[place], spread[place - 1] + _NAME_HEIGHT)
    limit = bottom - _NAME_HEIGHT // 2
    for place in reversed(range(len(spread))):
        spread[place] = min(spread[place], limit)
        limit = spread[place] - _NAME_HEIGHT
    return spread


def _label_hands(canvas: Canvas, story: Story, say: Say, room: Box, pitch: float) -> None:
    """As many as there is room for, the turning point always among them."""
    every = math.ceil(_LABEL_WIDTH / pitch)
    turn = story.turning_point.hand
    for hand in range(turn % every, len(story.hands), every):
        at = story.hands[hand].round
        label = f"{say(f'wind_letter.{at.wind % 4}')}{at.number}"
        spot = room.column(round(pitch * (hand + 0.5)) - _LABEL_WIDTH // 2, _LABEL_WIDTH)
        canvas.text(label, spot, 28, GOLD if hand == turn else MIST, "centre")
