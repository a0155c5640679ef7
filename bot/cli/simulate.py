"""`kawa simulate`."""

import json
import time
from argparse import ArgumentParser, Namespace

from engine.errors import InputError
from engine.players import LEVELS
from engine.rules import Length
from engine.simulation import Simulation
from engine.variants.mix import compose


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", required=True, help="a rule set or a mix, such as wareme+dorara")
    parser.add_argument("--length", type=str.lower, choices=list(map(str, Length)), help="default: the rule set's own")
    parser.add_argument("--games", required=True, type=int, metavar="N")
    parser.add_argument("--seed", required=True, type=int, help="the same seed gives the same games")
    parser.add_argument("--players", type=str.lower, choices=list(LEVELS), default="normal", help="default: normal")


def run(options: Namespace) -> int:
    rules = compose(options.rules, options.length and Length(options.length))
    if options.games < 1:
        raise InputError(f"--games must be 1 or more, not {options.games}")
    hands, decisions, seconds = 0, 0, 0.0
    for number in range(options.games):
        began = time.process_time()
        simulation = Simulation(rules, [options.players] * rules.seats, f"{options.seed} {number}")
        game = simulation.run()
        seconds += time.process_time() - began
        hands += game.state.hands_dealt
        decisions += simulation.decisions
    print(
        json.dumps({"games": options.games, "hands": hands, "decisions": decisions, "cpu_seconds": round(seconds, 3)})
    )
    return 0
