"""Seating a tournament's round, and scoring its entrants."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations, product
from random import Random

FORFEIT = -30_000
_ATTEMPTS = 40


@dataclass(frozen=True)
class Outing:
    """One entrant's round."""

    round: int
    game_id: int | None  # None if they could not be seated
    result: int | None = None  # None unless the game has finished
    away: bool = False  # a substitute finished it

    @property
    def score(self) -> int:
        """A substitute can lose for you, but not win."""
        if self.game_id is None:
            return FORFEIT
        return min(0, self.result or 0) if self.away else self.result or 0


@dataclass(frozen=True)
class Entrant:
    user_id: int
    name: str
    username: str
    locale: str = ""
    withdrawn: bool = False
    outings: tuple[Outing, ...] = ()  # by round

    @property
    def total(self) -> int:
        return sum(outing.score for outing in self.outings)

    @property
    def has_played(self) -> bool:
        return any(outing.result is not None and not outing.away for outing in self.outings)

    @property
    def can_win(self) -> bool:
        return self.has_played and not self.withdrawn

    def after(self, rounds: int) -> "Entrant":
        return replace(self, outings=self.outings[:rounds])


def standings(entrants: Iterable[Entrant]) -> list[Entrant]:
    """Those who can win come first. Equal totals go by the later rounds, and then stay in the order given."""
    return sorted(entrants, key=lambda e: (not e.can_win, -e.total, [-each.score for each in reversed(e.outings)]))


def champion(entrants: Iterable[Entrant]) -> Entrant | None:
    return next((entrant for entrant in standings(entrants) if entrant.can_win), None)


def seating(entrants: Sequence[Entrant], seats: int, chance: Random) -> list[list[Entrant]]:
    """As few tables as will do, filled evenly, with as few repeat meetings as a short search finds."""
    games = [{outing.game_id for outing in entrant.outings} - {None} for entrant in entrants]
    # Squared, so that two pairs meeting again is better than one pair meeting a third time.
    cost = Counter({(a, b): len(games[a] & games[b]) ** 2 for a, b in permutations(range(len(entrants)), 2)})
    count, found = -(-len(entrants) // seats), []
    for _ in range(_ATTEMPTS):
        order = chance.sample(range(len(entrants)), len(entrants))
        tables = [order[first::count] for first in range(count)]
        while _swap_for_the_better(tables, cost):
            pass
        found.append((sum(cost[pair] for table in tables for pair in combinations(table, 2)), tables))
        if not found[-1][0]:
            break
    return [[entrants[each] for each in sorted(table)] for table in min(found, key=lambda each: each[0])[1]]


def _swap_for_the_better(tables: list[list[int]], cost: Counter[tuple[int, int]]) -> bool:
    swapped = False
    for here, there in combinations(tables, 2):
        for near, far in product(range(len(here)), range(len(there))):
            a, b = here[near], there[far]
            gain = sum(cost[a, other] - cost[b, other] for other in here if other != a)
            gain += sum(cost[b, other] - cost[a, other] for other in there if other != b)
            if gain > 0:
                here[near], there[far], swapped = b, a, True
    return swapped
