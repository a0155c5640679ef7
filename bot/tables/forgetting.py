"""Taking someone who is forgotten out of a table."""

import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.base.catalogue import words
from bot.base.services import Services
from bot.base.store.database import Row, Transaction, run
from bot.tables import storage
from bot.tables.admission import without_request
from bot.tables.change import TableChange
from bot.tables.state import FORGOTTEN, Person, Stage, TableState
from bot.tables.store import games, saved_games
from engine.play.game import Game


def is_named_at(state: TableState, user_id: int) -> bool:
    has_seat = any(person and person.user_id == user_id for person in state.seats)
    has_asked = any(user_id in (request.person.user_id, *request.agreed) for request in state.requests)
    return has_seat or has_asked or user_id in state.invited


def unseat(change: TableChange, user_id: int) -> None:
    """The person leaves for good, and a seat that they leave behind is anonymous."""
    change.set(invited=tuple(other for other in change.state.invited if other != user_id))
    if change.state.stage is Stage.LOBBY:
        change.decline(user_id)
    requests = (
        replace(request, agreed=tuple(other for other in request.agreed if other != user_id))
        for request in without_request(change.state, user_id).requests
    )
    change.set(requests=tuple(requests))
    if change.state.is_open and (seat := change.state.seat_of(user_id)) is not None:
        change.leave(seat)
    own_seats = [seat for seat, person in enumerate(change.state.seats) if person and person.user_id == user_id]
    change.state = with_anonymous(change.state, own_seats, change.setup.language)


def with_anonymous(state: TableState, seats: Collection[int], language: str) -> TableState:
    """A seat keeps its count of turns, so that erasure does not change whether the game is ranked for the others."""
    name = words(language)("club.nameless")

    def nobody(person: Person) -> Person:
        blank = Person(FORGOTTEN, name, "", away=True, left=True, came_late=person.came_late)
        return replace(blank, turns_played=person.turns_played, turns_missed=person.turns_missed)

    anonymous = (nobody(each) if each and seat in seats else each for seat, each in enumerate(state.seats))
    return replace(state, seats=tuple(anonymous))


async def unseat_stored(services: Services, transaction: Transaction, row: Row, user_ids: Iterable[int]) -> None:
    """From a table that has yet to be resumed, as of the moment at which the table's clocks stopped."""
    try:
        setup = games.setup_from(row)
        state = storage.state_from(row)
        game = Game(setup.rules, await games.load_events(services.database, setup.id))
    except sqlite3.DatabaseError:
        raise
    except Exception:
        return  # a table that cannot be read is closed and deleted as soon as it is resumed
    change = TableChange(setup, state, game, row["alive_at"], services.chance)
    for user_id in user_ids:
        unseat(change, user_id)
    if change.state != state:
        await run(transaction, storage.statements(change, state.stage))
        if not change.state.is_saved:
            await run(transaction, [saved_games.mark_loaded(setup.id)])
