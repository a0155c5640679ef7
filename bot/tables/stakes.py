"""What a game counts for, and for whom (L1)."""

from bot.tables.state import EASY_LEVEL, Person, TableState
from bot.tables.store.games import Setup
from bot.tables.time_limits import NO_CLOCK
from engine.club import ladder


def why_unranked(setup: Setup, *, people: int, wanted: int, level: str | None) -> str | None:
    """By what was settled at the start. `level` is that of the computer players."""
    return ladder.why_unranked(
        setup.rules,
        hints=setup.hints,
        people=people,
        wanted=wanted,
        saved=bool(setup.saved_as),
        has_clock=setup.clock != NO_CLOCK,
        easy_computers=level == EASY_LEVEL and people < setup.rules.seats,
    )


def began_ranked(setup: Setup, state: TableState) -> bool:
    founders = [person for person in state.seats if person and not person.came_late]
    return not why_unranked(setup, people=len(founders), wanted=state.ranked_people, level=state.level)


def counts_for_league(setup: Setup, state: TableState) -> bool:
    terms = state.league
    return bool(terms and not terms.obstacle(setup) and sum(map(bool, state.seats)) >= terms.least_people)


def has_stakes(setup: Setup, state: TableState) -> bool:
    """Such a game is played to its end, so that nobody escapes a loss by going."""
    return setup.tournament_id is not None or counts_for_league(setup, state) or began_ranked(setup, state)


def stayed_ranked(setup: Setup, state: TableState) -> bool:
    """Enough people played most of the game themselves, and nobody joined it midway."""
    players = [person for person in state.seats if person and played_most(person)]
    wanted = min(state.ranked_people, setup.rules.seats)
    return began_ranked(setup, state) and len(players) >= wanted and not state.taken_over


def played_most(person: Person) -> bool:
    return person.turns_played >= person.turns_missed


def deserted(person: Person) -> bool:
    """A game that began ranked counts for them even if it has not stayed so, though it then gains them nothing."""
    return not person.came_late and (person.left or not played_most(person))
