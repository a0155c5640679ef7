"""One level against a table of another, in each rule set. It takes each seat in turn on the same walls.

A level such as `strong@v2` is that release's player, under today's referee.
"""

import argparse
import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import mean, stdev

from engine.play.events import HandEnded
from engine.players import LEVELS
from engine.rules import Length
from engine.simulation import Simulation
from engine.variants import VARIANTS
from engine.variants.mix import compose

CHALLENGER = "challenger"
OTHERS = "others"
thinking = Counter()  # the challenger's, in this process

RELEASES = {"v1": "712fac4", "v2": "9fc40df"}  # any other name is taken for a commit


def player_named(name):
    level, _, release = name.partition("@")
    commit = RELEASES.get(release, release)
    if not commit:
        return LEVELS[level]
    package = f"players_of_{commit}"
    command = ["git", "archive", f"--prefix={package}/", f"{commit}:engine/players"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[2], check=True, capture_output=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        for path in Path(folder).rglob("*.py"):
            path.write_text(path.read_text().replace("engine.players", package))
        sys.path.append(folder)
        return importlib.import_module(package).LEVELS[level]


def timed(player, view, moves, chance):
    began = time.process_time()
    move = player(view, moves, chance)
    thinking.update(decisions=1, seconds=time.process_time() - began)
    return move


def play_deal(name, length, seed, deal, challenger=CHALLENGER, others=OTHERS):
    """The challenger's mean place and gain in points over every seat, and what happened in its hands."""
    rules = compose(name, length)
    thinking.clear()
    standings = []
    tally = Counter()
    for seat in range(rules.seats):
        levels = [challenger if each == seat else others for each in range(rules.seats)]
        game = Simulation(rules, levels, f"levels {rules.name} {seed} {deal}").run()
        standings += [standing for standing in game.state.standings if standing.seat == seat]
        for wins in (event.wins for event in game.events if isinstance(event, HandEnded)):
            tally.update(hands=1, wins=any(win.seat == seat for win in wins))
            tally.update(deal_ins=any(win.source == seat for win in wins))
    place = mean(standing.place for standing in standings)
    gain = mean(standing.score - rules.start for standing in standings)
    return place, gain, tally + thinking


def with_error(values, digits):
    """The games of one deal are not independent, so the error is taken over deals."""
    return f"{mean(values):.{digits}f} ± {stdev(values) / len(values) ** 0.5:.{digits}f}"


def report(name, deals):
    seats = compose(name).seats
    places, gains, tallies = zip(*deals, strict=True)
    tally = sum(tallies, Counter())
    print(
        f"{name}: {len(places) * seats} games, place {with_error(places, 3)} (even {(seats + 1) / 2}),",
        f"points {with_error(gains, 0)}, wins {tally['wins'] / tally['hands']:.1%},",
        f"deal-ins {tally['deal_ins'] / tally['hands']:.1%},",
        f"{1000 * tally['seconds'] / tally['decisions']:.1f} ms of CPU a decision",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("challenger", help=", ".join(LEVELS))
    parser.add_argument("others")
    parser.add_argument("--rules", nargs="+", default=[variant.name for variant in VARIANTS])
    parser.add_argument("--length", type=Length, default=Length.EAST)
    parser.add_argument("--deals", type=int, default=25, help="each is played once from each seat")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    LEVELS[CHALLENGER] = partial(timed, player_named(options.challenger))
    LEVELS[OTHERS] = player_named(options.others)
    with ProcessPoolExecutor(mp_context=get_context("fork")) as pool:  # forked, so that they know these two levels
        for name in options.rules:
            report(name, pool.map(partial(play_deal, name, options.length, options.seed), range(options.deals)))
