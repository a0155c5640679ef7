"""Checks the broadcast's claims against the referee, over many games: `python -m tests.benchmarks.commentary 3`."""

import sys
from collections import Counter

from tests.engine.records.games import recorded
from tests.engine.watching.claims import check_game
from tests.engine.watching.games import RULE_SETS


def main(games):
    tested = Counter()
    for rules in RULE_SETS:
        for seed in range(games):
            for level in "easy", "normal":
                tested += check_game(recorded(rules, "east", level, seed))
    for claim, count in tested.most_common():
        print(f"{count:6} {claim}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
