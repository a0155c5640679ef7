"""Decisions a CPU second under random legal play: this engine and `jansou`, by turns in one process."""

import argparse
import json
from random import Random
from time import process_time

from jansou.core.rules import preset
from jansou.game.environment import Environment

from engine.players import RANDOM
from engine.rules import Length
from engine.simulation import Simulation
from engine.variants.mix import compose


def kawa_game(seed):
    """As `kawa simulate --rules tenhou --length south --players random` plays it."""
    simulation = Simulation(compose("tenhou", Length.SOUTH), [RANDOM] * 4, seed)
    simulation.run()
    return simulation.decisions


def jansou_game(seed):
    chance, decisions = Random(seed), 0
    game = Environment(preset("tenhou"), seed=seed).play()
    request = next(game)
    try:
        while True:
            decisions += 1
            request = game.send(chance.choice(request.actions))
    except StopIteration:
        return decisions


def measure(games):
    """Both start with cold caches."""
    decisions, seconds = {"kawa": 0, "jansou": 0}, {"kawa": 0.0, "jansou": 0.0}
    for seed in range(games):
        for name, play in ("kawa", kawa_game), ("jansou", jansou_game):
            began = process_time()
            decisions[name] += play(seed)
            seconds[name] += process_time() - began
    return {name: round(decisions[name] / seconds[name]) for name in decisions}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    print(json.dumps(measure(parser.parse_args().games)))
