"""A big win as a short animation: the hand, the yaku one by one, the ura dora, and then the score."""

from functools import partial

from engine.play.table import View
from render.captions import Captions
from render.drawing.gif import Frame, animation
from render.table.result import WHOLE, Unveiled, draw_result, lines_before_ura

# Seconds
_HAND = 0.7
_LINE = 0.4
_ALL_LINES = 2.0
_BEFORE_URA = 0.9
_URA = 0.7
_AT_REST = 600.0  # for a client that loops every GIF


def is_worth_unveiling(view: View) -> bool:
    """From a mangan up, or with ura dora to turn."""
    result = view.result
    if not result or not result.wins:
        return False
    return bool(result.ura) or any(win.score and win.score.limit for win in result.wins)


def _stages(view: View) -> list[tuple[Unveiled, float]]:
    assert view.result, "the hand has not ended"
    lines = max(lines_before_ura(win.score) for win in view.result.wins if win.score)
    stages = [(Unveiled(0, ura=False, score=False), _HAND)]
    stages += [(Unveiled(n + 1, ura=False, score=False), min(_LINE, _ALL_LINES / lines)) for n in range(lines)]
    if view.result.ura:
        stages[-1] = stages[-1][0], _BEFORE_URA
        stages.append((Unveiled(score=False), _URA))
    return [*stages, (WHOLE, _AT_REST)]


def result_animation(view: View, captions: Captions) -> bytes:
    """It plays once, and its last frame is the still card."""
    frames = [Frame(partial(draw_result, view, captions, unveiled), seconds) for unveiled, seconds in _stages(view)]
    return animation(frames, looping=False, compact=True)
