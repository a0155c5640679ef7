"""Checks all that the coach says in hands of self-play: `python -m tests.benchmarks.coach --hands 2`."""

from argparse import ArgumentParser
from collections import Counter

from engine.variants import VARIANTS
from tests.engine.players.coach_checks import check_hand

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2, help="in each rule set")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    checked = Counter()
    for variant in VARIANTS:
        for number in range(options.hands):
            checked += check_hand(variant.name, f"{options.seed} {variant.name} {number}")
    print(dict(checked))
