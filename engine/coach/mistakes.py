"""The decisions of a game that cost a player most."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.coach.advice import Advice, advise
from engine.coach.decisions import decisions
from engine.play.events import Event
from engine.rules import Rules

LEAST_COST = 50  # points; a smaller difference is a matter of taste


@dataclass(frozen=True, slots=True)
class Mistake:
    index: int  # the question stood once `events[:index]` had happened
    played: Advice
    better: Advice
    cost: int  # expected points


def review(rules: Rules, events: Sequence[Event], seat: int, limit: int = 3) -> list[Mistake]:
    """The costliest first, each judged from what the seat could see at the time; none if it played as `strong` would.

    `events` are the game's own, unmasked. It costs about as much as playing the seat, so keep it off an event loop.
    """
    mistakes = []
    for index, view, moves, move in decisions(rules, events, seat):
        ranked = advise(view, moves)
        played = next(advice for advice in ranked if advice.move == move)
        if (cost := ranked[0].points - played.points) >= LEAST_COST:
            mistakes.append(Mistake(index, played, ranked[0], cost))
    return sorted(mistakes, key=lambda mistake: -mistake.cost)[:limit]
