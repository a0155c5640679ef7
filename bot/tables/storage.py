"""A table as rows of the store, and back."""

import json
from collections.abc import Iterator
from typing import Any

from bot.base.store.database import Row
from bot.base.store.json_text import to_json
from bot.base.store.write_turns import Statement as Statement
from bot.tables.change import TableChange
from bot.tables.decoys import Waits
from bot.tables.league_terms import LeagueTerms
from bot.tables.state import Badge, Closing, Pause, Person, SeatRequest, Stage, TableState
from bot.tables.store import games, open_tables, takeovers
from engine.records.codec import decode_wall, encode_wall


def statements(change: TableChange, before: Stage) -> list[Statement]:
    """All that saves a change to a table that was at the stage `before`."""
    game_id = change.setup.id
    state = change.state
    found = [save_state(game_id, state, change.now), *games.add_steps(game_id, change.steps)]
    if before is Stage.LOBBY:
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
    wall = encode_wall(state.next_wall) if state.next_wall else None
    return open_tables.save_state(game_id, to_json(vars(state) | {"next_wall": wall}), now)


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
    saved = json.loads(row["sitting"])
    saved |= {
        "seats": tuple(_person(person) if person else None for person in saved["seats"]),
        "stage": Stage(saved["stage"]),
        "answers": tuple(map(tuple, saved["answers"])),
        "pause": Pause(saved["pause"]) if saved["pause"] else None,
        "closing": Closing(saved["closing"]) if saved["closing"] else None,
        "next_wall": decode_wall(saved["next_wall"]) if saved["next_wall"] else None,
        "invited": tuple(saved.get("invited", ())),
        "league": LeagueTerms(**saved["league"]) if saved.get("league") else None,
        "requests": tuple(map(_request, saved.get("requests", ()))),
        "waits": _waits(saved.get("waits", {})),
    }
    return TableState(**saved)


def _person(saved: dict[str, Any]) -> Person:
    saved |= {"badge": Badge(**saved["badge"]), "order": tuple(saved["order"])}
    saved["accepted"] = tuple(saved.get("accepted", ()))
    return Person(**saved)


def _request(saved: dict[str, Any]) -> SeatRequest:
    saved |= {"person": _person(saved["person"]), "agreed": tuple(saved["agreed"])}
    return SeatRequest(**saved)


def _waits(saved: dict[str, Any]) -> Waits:
    saved |= {name: tuple(saved.get(name, ())) for name in ("by_others", "by_next")}
    return Waits(**saved)
