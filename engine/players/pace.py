"""The race against the wall and the other players.

A hand climbs one stage at a time: stage 0 is ready, stage 1 a tile from it. Playing the turns out for a typical hand
shows how long each stage lasts, and how much it pays to be quicker there. A search then needs no clock: a hand that
leaves a stage at some `rate` a turn counts as staying `scale / (rate + drag)` turns in it.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import log, prod
from typing import NamedTuple

TYPICAL_RATES = (0.12, 0.19, 0.3, 0.4, 0.5, 0.58, *[0.64] * 16)  # by stage
# How much quicker than a search foresees a hand steps toward ready in self-play: the last step, and each one before it
_LUCK = (0.91, 1.33)
_LATE_HAZARD = 0.15  # the chance that another wins in a go-round, once all have had time to get ready
_SCARED_OFF = (0.0, 0.2, 0.4)  # by stage: how much of the others' progress makes a hand give up
_LAST_RONS = 0.25  # of a turn, after the last draw
_CALM = 0.1  # the hazard below which nobody threatens yet
_NUDGE = 1.2  # how much quicker a stage is made, to see what that gains
_TINY = 1e-9


class Race(NamedTuple):
    draws: int  # the viewer's own, to come
    turn: int
    hazard: float  # the chance that another wins in this go-round
    ends_hand: float  # the chance that such a win ends the hand
    first_wait: float  # the share of a go-round that passes before the first draw


class Pace(NamedTuple):
    stages: tuple[tuple[float, float], ...]  # scale and drag
    expiry: float  # the rate at which the wall runs out on a ready hand


def ripening(turn: float) -> float:
    """How fast the others get ready."""
    return min(0.13, 0.016 * turn)


@lru_cache(1 << 12)
def draw_chance(race: Race) -> float:
    return prod(1 - hazard for hazard, _ in _hazards(race))


@lru_cache(1 << 13)
def pace(race: Race, steps: int) -> Pace:
    hazards = _hazards(race)
    rates = TYPICAL_RATES[: steps + 1]
    turns, ready_at_end = _run(hazards, rates)
    entered = [*(turns[stage + 1] * rates[stage + 1] for stage in range(steps)), 1.0]
    stages = []
    for stage, rate in enumerate(rates):
        elasticity = _elasticity(hazards, rates, stage, wins=turns[0] * rates[0])
        drag = rate * _NUDGE**0.5 * elasticity / (1 - elasticity)
        scale = turns[stage] / (entered[stage] + _TINY) * (rate + drag)
        stages.append((scale, drag / _luck(race, stage)))
    return Pace(tuple(stages), ready_at_end / (turns[0] + _TINY))


def _elasticity(hazards: Sequence[tuple[float, float]], rates: Sequence[float], stage: int, wins: float) -> float:
    """The share of a gain in speed at one stage that becomes a gain in wins."""
    quicker = list(rates)
    quicker[stage] *= _NUDGE
    turns, _ = _run(hazards, quicker)
    gain = (turns[0] * quicker[0] + _TINY) / (wins + _TINY)
    return min(max(log(gain) / log(_NUDGE), 0.05), 0.9)


def _luck(race: Race, stage: int) -> float:
    if stage == 0:
        return 1
    fitted = _LUCK[0] if stage == 1 else _LUCK[1]
    return 1 + (fitted - 1) * min(race.draws / 10, 1)


def _hazards(race: Race) -> list[tuple[float, float]]:
    """For each turn to come: the chance that the hand ends, and how fast new threats arise."""
    hazard = race.hazard
    share = race.first_wait  # of a go-round
    found = []
    for turn in range(race.turn + 1, race.turn + 1 + race.draws):
        ripened = ripening(turn - 1 + race.first_wait) * share
        rise = max(_LATE_HAZARD - hazard, 0) * ripened
        ends = (hazard + rise / 2) * share * race.ends_hand
        found.append((ends, ripened if race.hazard < _CALM else 0.0))
        hazard += rise
        share = 1.0
    return found


def _run(hazards: Sequence[tuple[float, float]], rates: Sequence[float]) -> tuple[list[float], float]:
    """The turns spent in each stage, and the chance of being ready when the wall runs out."""
    share = [0.0] * (len(rates) - 1) + [1.0]  # the chance of being in each stage
    turns = [0.0] * len(rates)
    for hazard, threats in hazards:
        for stage, rate in enumerate(rates):
            here = share[stage] * (1 - hazard - threats * _SCARED_OFF[min(stage, 2)])
            turns[stage] += here
            share[stage] = here * (1 - rate)
            if stage:
                share[stage - 1] += here * rate
    turns[0] += _LAST_RONS * share[0]
    return turns, share[0]
