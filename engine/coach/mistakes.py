"""The decisions of a game that cost a player most."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.coach.advice import Advice, advise
from engine.coach.decisions import Decision, decisions
from engine.play.events import Event
from engine.players.judge import judge
from engine.rules import Rules

LEAST_COST = 50  # points; a smaller difference is a matter of taste


@dataclass(frozen=True, slots=True)
class Mistake:
    index: int  # the question stood once `events[:index]` had happened
    played: Advice
    better: Advice
    cost: int  # expected points
    ranked: tuple[Advice, ...] = ()  # every move that was offered, best first


def review(rules: Rules, events: Sequence[Event], seat: int, limit: int = 3, first_hand: int = 0) -> list[Mistake]:
    """The costliest first, each judged from what the seat could see at the time; none if it played as `expert` would.

    `events` are the game's own, unmasked. It costs about as much as playing the seat, so keep it off an event loop.
    Hands before `first_hand`, which counts from 0, are left out.
    """
    costly = []
    for decision in decisions(rules, events, seat):
        if decision.view.hands_dealt <= first_hand:
            continue
        points = {verdict.move: verdict.points for verdict in judge(decision.view, decision.moves)}
        cost = max(points.values()) - points[decision.move]
        if cost >= LEAST_COST:
            costly.append((cost, decision._replace(view=decision.view.snapshot())))
    costly.sort(key=lambda pair: pair[0], reverse=True)
    return [_mistake(decision) for _, decision in costly[:limit]]


def mistake_at(rules: Rules, events: Sequence[Event], seat: int, index: int) -> Mistake | None:
    """One decision of a review, by its `index`. None if the seat decided nothing there."""
    return next((_mistake(each) for each in decisions(rules, events, seat) if each.number == index), None)


def _mistake(decision: Decision) -> Mistake:
    ranked = advise(decision.view, decision.moves)
    played = next(advice for advice in ranked if advice.move == decision.move)
    return Mistake(decision.number, played, ranked[0], ranked[0].points - played.points, tuple(ranked))
