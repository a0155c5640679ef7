"""One level against a table of another, in each rule set. It takes each seat in turn on the same walls."""

import argparse
import time
from collections import Counter
from statistics import mean, stdev

from engine.play.events import HandEnded
from engine.players import LEVELS
from engine.rules import Length
from engine.simulation import Simulation
from engine.variants import VARIANTS
from engine.variants.mix import compose


def match(rules, challenger, others, deals, seed):
    """The challenger's mean place and gain in points for each deal, and what happened in its hands."""
    places, gains, tally = [], [], Counter()
    for deal in range(deals):
        standings = []
        for seat in range(rules.seats):
            levels = [challenger if each == seat else others for each in range(rules.seats)]
            game = Simulation(rules, levels, f"levels {rules.name} {seed} {deal}").run()
            standings += [standing for standing in game.state.standings if standing.seat == seat]
            for wins in (event.wins for event in game.events if isinstance(event, HandEnded)):
                tally.update(hands=1, wins=any(win.seat == seat for win in wins))
                tally.update(deal_ins=any(win.source == seat for win in wins))
        places.append(mean(standing.place for standing in standings))
        gains.append(mean(standing.score - rules.start for standing in standings))
    return places, gains, tally


def with_error(values, digits):
    """The games of one deal are not independent, so the error is taken over deals."""
    return f"{mean(values):.{digits}f} ± {stdev(values) / len(values) ** 0.5:.{digits}f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("challenger", choices=list(LEVELS))
    parser.add_argument("others", choices=list(LEVELS))
    parser.add_argument("--rules", nargs="+", default=[variant.name for variant in VARIANTS])
    parser.add_argument("--length", type=Length, default=Length.EAST)
    parser.add_argument("--deals", type=int, default=25, help="each is played once from each seat")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in options.rules:
        rules, began = compose(name, options.length), time.process_time()
        places, gains, tally = match(rules, options.challenger, options.others, options.deals, options.seed)
        print(
            f"{name}: {len(places) * rules.seats} games, place {with_error(places, 2)} (even {(rules.seats + 1) / 2}),",
            f"points {with_error(gains, 0)}, wins {tally['wins'] / tally['hands']:.1%},",
            f"deal-ins {tally['deal_ins'] / tally['hands']:.1%}, {time.process_time() - began:.0f} s",
            flush=True,
        )
