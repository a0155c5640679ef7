"""When a game can be saved, for how long it is kept, and who must be back before it goes on."""

from bot.tables.stakes import counts_for_league, has_stakes
from bot.tables.state import Pause, Person, Saving, TableState
from bot.tables.store.games import Setup
from engine.play.table import Table

DAY = 24 * 60 * 60
KEPT = 30 * DAY
WARNING = 3 * DAY  # before it lapses
LEAST_WARNING = DAY  # if the bot was down when that was due
MOST_SAVED = 8  # of one person's, in one server
ROLL_CALL = 10 * 60  # for so long someone who asked to resume counts as being back
LINGER = 60  # seconds that a saved game stays in memory, while its messages catch up


def saves_alone(setup: Setup, state: TableState) -> bool:
    """Its one person can save it by stepping away, because nobody else waits for its result."""
    if len(state.people) != 1 or setup.tournament_id is not None or counts_for_league(setup, state):
        return False
    return sum(map(bool, state.seats)) == 1 or not has_stakes(setup, state)


def can_adjourn(state: TableState) -> bool:
    return len(state.people) > 1


def is_adjournment_agreed(state: TableState) -> bool:
    return can_adjourn(state) and all(person.adjourns for person in state.people.values())


def saving_of(setup: Setup, state: TableState, table: Table, cause: Pause, now: float) -> Saving:
    """The days start again with each saving, except where one person could so put off a result for ever."""
    earlier = state.saving
    scores = tuple(table.scores)
    if earlier and (setup.is_private or (cause is Pause.ALONE and has_stakes(setup, state))):
        return Saving(earlier.until, earlier.warned, table.round, scores)
    return Saving(now + KEPT, round=table.round, scores=scores)


def is_warning_owed(setup: Setup, state: TableState) -> bool:
    return bool(state.saving and not state.saving.warned and not setup.is_private)


def lapses_at(state: TableState) -> float:
    assert state.saving
    return state.saving.until


def due_at(setup: Setup, state: TableState) -> float:
    """When a sleeping game is next to be looked at."""
    return lapses_at(state) - WARNING if is_warning_owed(setup, state) else lapses_at(state)


def yet_to_return(state: TableState, now: float) -> list[Person]:
    return [person for person in state.people.values() if person.back_at + ROLL_CALL <= now]


def sleeps_at(state: TableState, wanted_at: float) -> float:
    """When a saved game leaves the memory. `wanted_at` is when it was last asked for."""
    roll_call_ends = max((person.back_at + ROLL_CALL for person in state.people.values()), default=0)
    return max(state.paused_at + LINGER, wanted_at + LINGER, roll_call_ends)
