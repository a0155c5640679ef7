"""A table as rows of the store, and back."""

from collections.abc import Iterator

from bot.base.store.database import Row
from bot.base.store.json_text import from_json, to_json
from bot.base.store.write_turns import Statement as Statement
from bot.tables.change import TableChange
from bot.tables.state import Stage, TableState
from bot.tables.store import games, open_tables, takeovers


def statements(change: TableChange, before: Stage) -> list[Statement]:
    """All that saves a change to a table that was at the stage `before`."""
    game_id = change.setup.id
    state = change.state
    found = [save_state(game_id, state, change.now), *games.add_steps(game_id, change.steps)]
    if before is Stage.LOBBY or change.has_moved:
        found.append(games.set_terms(change.setup))
    if state.stage is not before:
        found.append(set_stage(game_id, state, change.now))
        if state.stage is Stage.PLAYING:
            found += add_seats(game_id, state)
    for seat in change.seated_late:
        person = state.people[seat]
        hand = change.game.state.hands_dealt - 1
        found += takeovers.add(game_id, seat, hand, person.user_id, person.name, person.username)
    return found


def save_state(game_id: int, state: TableState, now: float) -> Statement:
    return open_tables.save_state(game_id, to_json(state), now)


def set_stage(game_id: int, state: TableState, now: float) -> Statement:
    return games.mark_stage(game_id, state.stage, None if state.is_open else now)


def add_seats(game_id: int, state: TableState) -> Iterator[Statement]:
    for seat, person in enumerate(state.seats):
        if person:
            yield games.add_seat(game_id, seat, person.user_id, person.name, person.username, None)
        else:
            yield games.add_seat(game_id, seat, None, "", "", state.level)


def state_from(row: Row) -> TableState:
    """From a row of `open_tables`."""
    return from_json(TableState, row["sitting"])
