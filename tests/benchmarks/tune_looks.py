"""Fits the estimate of a far hand to what a full search says of it."""

from math import log

from engine.players.estimate import estimate
from engine.players.field import Field
from engine.players.plans import Planner
from engine.players.progress import kinds_in
from engine.players.search import Hand, Search
from engine.players.stakes import WinsOnly
from engine.players.weights import LOOKS
from engine.shanten import ONE

_FLOOR, _APART = 0.02, 30


def sample(view, chance):
    """Discards that keep a hand two or three steps from ready, with the chances of winning that a search finds."""
    hand = Hand(Field(view, WinsOnly), view.me.hand, view.me.melds)
    planner = Planner(hand)
    route = planner.anything if hand.frame.closed else next(iter(planner.covered + planner.others), planner.anything)
    steps, _, spare = route.progress(hand.counts)
    if (
        steps not in (2, 3)
        or hand.field.reached
        or hand.race.draws < 9
        or not (hand.frame.closed or planner.sees_a_yaku)
    ):
        return None
    kinds = kinds_in(spare)
    whole = hand.counts + hand.frame.laid
    search = Search(hand, route, steps, calls=not hand.frame.closed or bool(whole >> 1 & whole & hand.frame.valued))
    lefts = [hand.counts - ONE[kind] for kind in chance.sample(kinds, min(len(kinds), 3))]
    return hand, route, {counts: search.worth(counts) for counts in lefts}


def misfit(samples):
    """Telling one hand's discards apart matters more than the level of them all."""
    total = 0.0
    for hand, route, worths in samples:
        errors = [
            log((estimate(hand, route, counts, route.progress(counts)) + _FLOOR) / (worth + _FLOOR))
            for counts, worth in worths.items()
        ]
        level = sum(errors) / len(errors)
        total += level**2 + _APART * sum((error - level) ** 2 for error in errors)
    return total


def fit(samples):
    """Least squares on the logarithms, one weight at a time. It changes LOOKS in place."""
    least = misfit(samples)
    for step in (1.4, 1.4, 1.2, 1.2, 1.1, 1.1, 1.05):
        for name in LOOKS:
            for factor in step, 1 / step:
                LOOKS[name] *= factor
                if (total := misfit(samples)) < least:
                    least = total
                    break
                LOOKS[name] /= factor
    return {name: round(weight, 3) for name, weight in LOOKS.items()}
