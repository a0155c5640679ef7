"""What decoy waits hide, and what they cost: `python -m tests.benchmarks.decoys`."""

from argparse import ArgumentParser

from tests.bot.timed_play import HABITS, LENGTHS, decoy_share, time_games


def shares(waits):
    found = (decoy_share(waits, *bounds) for bounds in LENGTHS.values())
    return " ".join("  -" if share is None else f"{share:3.0%}" for share in found)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each line")
    parser.add_argument("--deals", type=int, default=40, help="how many different games are among them")
    options = parser.parse_args()
    print(f"Decoys among waits of {', '.join(LENGTHS)}")
    for people in 4, 2:
        for name, habits in HABITS.items():
            timings = time_games(habits, people, options.games, options.deals)
            print(
                f"{people} people, {name:19}  longer by {timings.lengthening:5.1%}"
                f"  for a draw {shares(timings.for_draws)}"
                f"  with the next player's own claims {shares(timings.after_discards)}"
            )
