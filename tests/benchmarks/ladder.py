"""Where players settle on the power ladder: `python -m tests.benchmarks.ladder [--played GAMES]`.

First a club of people whose skills differ, who meet at random. With `--played`, also the computer levels, whose
places come from that many real East games.
"""

import argparse
import statistics
from collections import Counter, defaultdict
from random import Random

from bot.base.catalogue import words
from bot.play.captions import rank_name
from engine.club.ladder import power_after, rank_of
from engine.rules import Length
from engine.simulation import Simulation
from engine.variants.mix import compose

SKILLS = (-0.4, -0.2, 0, 0.2, 0.4)  # beside luck, whose standard deviation is 1
LEVELS = ("random", "easy", "normal", "strong")


def climb(rules, tables):
    """`tables` are players by place. Returns each one's places, and their rank after each game."""
    power, places, ranks = Counter(), defaultdict(list), defaultdict(list)
    for table in tables:
        before = [power[player] for player in table]
        for place, player in enumerate(table, 1):
            power[player] = power_after(before[place - 1], place, rules, before[place:])
            places[player].append(place)
            ranks[player].append(rank_of(power[player]))
    return places, ranks


def settled(ranks):
    return statistics.mean(ranks[len(ranks) // 2 :])


def club(rules, games_each, copies, seed=0):
    """By skill: the mean place, the rank after 30 and 100 games, and the mean rank over the second half."""
    chance, players = Random(seed), [(skill, copy) for skill in SKILLS for copy in range(copies)]
    tables = (
        sorted(chance.sample(players, rules.seats), key=lambda player: -chance.gauss(player[0], 1))
        for _ in range(games_each * len(players) // rules.seats)
    )
    places, ranks = climb(rules, tables)

    def figures(player):
        return statistics.mean(places[player]), ranks[player][29], ranks[player][99], settled(ranks[player])

    return {
        skill: [statistics.mean(column) for column in zip(*(figures((skill, n)) for n in range(copies)), strict=True)]
        for skill in SKILLS
    }


def computers(rules, games):
    """The games' orders are drawn again and again, since a rank takes some hundreds of games to settle."""
    orders = []
    for seed in range(games):
        levels = LEVELS[seed % 4 :] + LEVELS[: seed % 4]
        orders.append([levels[each.seat] for each in Simulation(rules, levels, seed).run().state.standings])
    return climb(rules, Random(0).choices(orders, k=4000))


def named(rank):
    return rank_name(round(rank), words("en"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--played", type=int, default=0, metavar="GAMES")
    played = parser.parse_args().played
    for name in "marujan", "sanma":
        print(f"{name}: 40 people, 2,000 East games each\n  skill  mean place  30 games  100 games  settled")
        for skill, (place, early, later, last) in club(compose(name, Length.EAST), 2000, 8).items():
            print(f"  {skill:+5.1f}  {place:10.2f}  {named(early):>8}  {named(later):>9}  {named(last):>7}")
    if played:
        places, ranks = computers(compose(), played)
        print(f"computer levels, from {played} games")
        for level in LEVELS:
            print(
                f"  {level:7} mean place {statistics.mean(places[level]):.2f}, settled {named(settled(ranks[level]))}"
            )


if __name__ == "__main__":
    main()
