"""What the networks make of the other players."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.play.table import View
from engine.players.network import Floats, logistic, networks, outputs_for
from engine.players.reading.clues import Clues
from engine.players.reading.conduct import Conduct
from engine.players.reading.glass import GlassHand
from engine.players.style import riichi_luck
from engine.rules import Rules
from engine.tiles import KINDS

_USUAL_BASE = 1500
_USUAL_LUCK = 0.57  # han from ura dora and ippatsu
_GROWTH = 1.35  # of a riichi's value with one more han
_LEAST_SIZE = 0.15  # against the usual
_MOST_SIZE = 8
_NEGLIGIBLE = 0.002  # a chance of being ready; a network never quite says none
_LIKELIEST_WAIT = 0.9


class Rival(NamedTuple):
    seat: int
    riichi: bool
    ready: float  # the chance of being able to win by ron
    near: float  # of being at most one tile from ready
    usual_base: float  # the basic points of their win
    # By kind:
    waits: Floats  # the chance that it wins, if they are ready
    bases: Floats  # the basic points of that win
    held: Floats  # the chance that an unseen copy is in their hand


def read_rivals(view: View, left: Sequence[int], dora: Sequence[int]) -> list[Rival]:
    """Nearest first. By kind, `left` are the copies that the viewer cannot see and `dora` the han of each."""
    clues = Clues(view, left, dora)
    readiness = logistic(outputs_for(networks().readiness, clues.of_readiness())).tolist()
    by_output = outputs_for(networks().tiles, *clues.of_tiles()).transpose(2, 0, 1)
    sizes = np.minimum(np.maximum(by_output[0], _LEAST_SIZE), _MOST_SIZE)
    waits, held = logistic(by_output[1:])
    waits *= 1 - clues.safe
    likelihoods = waits + 1e-6
    usual_sizes = ((likelihoods * sizes).sum(axis=1) / likelihoods.sum(axis=1)).tolist()
    rivals = []
    for index, conduct in enumerate(clues.conducts):
        ready, near = (1.0, 1.0) if conduct.riichi else readiness[index]
        if ready < _NEGLIGIBLE:
            ready = 0.0
        unit = unit_base(view.rules, conduct)
        by_kind = waits[index], sizes[index] * unit, held[index]
        rivals.append(Rival(conduct.seat, conduct.riichi, ready, near, usual_sizes[index] * unit, *by_kind))
    if view.rules.has_glass:
        return [_seen_through(rival, GlassHand(view, rival.seat), left) for rival in rivals]
    return rivals


def unit_base(rules: Rules, conduct: Conduct) -> float:
    """The basic points that the network's size of 1 stands for. They follow the luck that the rules give a riichi."""
    if not conduct.riichi:
        return _USUAL_BASE
    return float(_USUAL_BASE * _GROWTH ** (riichi_luck(rules, 1) - _USUAL_LUCK))


def _seen_through(rival: Rival, hand: GlassHand, left: Sequence[int]) -> Rival:
    """The networks go by conduct. What the glass proves is counted, and overrules them."""
    rival = rival._replace(held=hand.held(left))
    if hand.useless > 0:
        near = 0.0 if hand.useless > 1 else _given_the_glass(rival.near, hand.out_of_sight)
        return rival._replace(ready=0.0, near=near, waits=np.zeros(len(KINDS)))

    near = _given_the_glass(rival.near, hand.out_of_sight**2)
    if guess := hand.guess():
        ready = 1.0 if rival.riichi else guess.ready
        return rival._replace(ready=ready, near=max(near, ready), waits=guess.waits * (rival.waits > 0))

    waits = rival.waits * hand.possible_waits
    waits = np.minimum(waits * rival.waits.sum() / (waits.sum() or 1), _LIKELIEST_WAIT)
    return rival._replace(ready=_given_the_glass(rival.ready, hand.out_of_sight), near=near, waits=waits)


def _given_the_glass(chance: float, otherwise: float) -> float:
    """Bayes' rule. `otherwise` is the chance that a hand which is further off would look so good."""
    return chance / (chance + (1 - chance) * otherwise or 1)
