"""How well the players foresee which tiles would deal in, in games between `normal` players.

The measure is the log loss for each kind that the player holds, in thousandths. Lower is better. It is set beside that
of one fixed chance for every tile.
"""

import argparse
from math import log
from statistics import mean

from engine.play.moves import DISCARDS
from engine.play.waits import outlook, waits_of
from engine.players.field import Field
from engine.simulation import Simulation
from engine.tiles import kind_of
from engine.variants.mix import compose

SURE = 0.0001  # so that one miss does not outweigh all else
EVERY = 5  # draws, so that each seat has its turn


def winning_kinds(game, seat):
    if not waits_of(game.state, game.state.players[seat]):
        return set()
    hand = outlook(game.view(seat))
    return set() if hand.furiten else {wait.kind for wait in hand.waits if wait.has_yaku}


def loss(danger, deals_in):
    return -1000 * log(max(danger if deals_in else 1 - danger, SURE))


def readings(rules, seed):
    """For tiles held in one game: the danger that was read, and whether they would have dealt in."""
    simulation = Simulation(rules, ["normal"] * rules.seats, f"reading {seed}")
    game = simulation.game
    for answers in simulation.steps():
        seat = game.state.turn
        if seat not in answers or answers[seat].verb not in DISCARDS or game.state.live % EVERY:
            continue
        view = game.view(seat)
        fatal = set().union(*(winning_kinds(game, other) for other in view.others(seat)))
        danger = Field(view).danger
        yield from ((danger[kind], kind in fatal) for kind in set(map(kind_of, view.me.hand)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", default=["tenhou", "tenhou3", "asura", "bloodshed", "clairvoyance"])
    parser.add_argument("--games", type=int, default=40)
    options = parser.parse_args()
    for name in options.rules:
        found = [each for seed in range(options.games) for each in readings(compose(name), seed)]
        usual = mean(deals_in for _, deals_in in found)
        fixed = mean(loss(usual, deals_in) for _, deals_in in found)
        print(f"{name}: {mean(loss(*each) for each in found):.1f}, against {fixed:.1f} for a fixed chance", flush=True)
