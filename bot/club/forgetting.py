"""Erasing a person, a guest or a server, and doing so again after a backup is restored."""

import logging
import sqlite3
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from bot.catalogue import words
from bot.club.calendar import month_of
from bot.club.ledger import FORGOTTEN
from bot.services import Services
from bot.store import club_players, erasure, erasure_list, games, honours, open_tables
from bot.store.club_players import ClubPlayer
from bot.store.database import Row, Transaction, run
from bot.tables import storage
from bot.tables.admission import without_request
from bot.tables.change import TableChange
from bot.tables.state import Person, Stage, TableState
from engine.club.names import folded
from engine.play.game import Game

log = logging.getLogger(__name__)


# At a table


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


# What the list of erasures has a mark of. Lists outlive releases, so these spellings never change.


def _person(user_id: int, guild_id: int | None) -> str:
    return f"person/{guild_id or 'everywhere'}/{user_id}"


def _guest(guild_id: int, guest: ClubPlayer) -> str:
    return f"guest/{guild_id}/{folded(guest.name)}"


def _linked_guest(guild_id: int, guest: ClubPlayer) -> str:
    """Another guest may have taken the name since the link."""
    return f"linked/{guild_id}/{guest.id}/{folded(guest.name)}"


def _server(guild_id: int) -> str:
    return f"server/{guild_id}"


# Erasing


async def forget_person(services: Services, user_id: int, only_in: int | None, servers: Collection[int]) -> None:
    """`servers` are those that know them. Hold their seating locks, and `unseat` the person first."""
    async with services.database.transaction() as transaction:
        await erasure_list.add(transaction, _person(user_id, only_in))
        for guild_id, guest in await club_players.linked_guests(transaction, user_id, only_in):
            await erasure_list.add(transaction, _linked_guest(guild_id, guest))  # a backup may be older than the link
        await erasure.erase_person(transaction, user_id, only_in)
        await _tidy(services, transaction, servers)
    for guild_id in servers:
        services.choices.uncache(guild_id, user_id)


async def forget_guest(services: Services, guild_id: int, guest: ClubPlayer) -> None:
    async with services.database.transaction() as transaction:
        await erasure_list.add(transaction, _guest(guild_id, guest))
        await erasure.erase_player(transaction, guest.id)


async def forget_server(services: Services, guild_id: int) -> None:
    """It must have no open table in this process."""
    async with services.database.transaction() as transaction:
        await erasure_list.add(transaction, _server(guild_id))
        await erasure.erase_server(transaction, guild_id)
    services.choices.uncache_server(guild_id)


async def make_lasting(services: Services) -> None:
    """Call it after erasing, and before saying so."""
    await erasure_list.write_out(services.database, services.settings)
    await erasure.purge_log(services.database)


async def _tidy(services: Services, transaction: Transaction, servers: Iterable[int]) -> None:
    for guild_id in servers:
        await run(transaction, [club_players.drop_unused(guild_id)])  # guests of a game left unconfirmed
        zone = (await services.choices.server(guild_id)).time_zone
        await honours.move_belts(transaction, guild_id, month_of(services.clock.now(), zone))


# After a restore


async def erase_again(services: Services) -> None:
    """Call it before any table is resumed. The first process to start does it for the servers of all."""
    database = services.database
    if missed := erasure_list.in_files(services.settings) - await erasure_list.in_database(database):
        async with database.transaction() as transaction:
            is_erased = erasure_list.recogniser(await erasure_list.take_in(transaction, missed))
            await _erase_people_again(services, transaction, is_erased)
            for guild_id, guest in await club_players.every_guest(transaction):
                if is_erased(_guest(guild_id, guest)) or is_erased(_linked_guest(guild_id, guest)):
                    await erasure.erase_player(transaction, guest.id)
            for guild_id in await erasure.every_server(transaction):
                if is_erased(_server(guild_id)):
                    await erasure.erase_server(transaction, guild_id)
                    services.choices.uncache_server(guild_id)
        await erasure.purge_log(database)
        log.info("%d erasures were newer than the database, and have been applied to it", len(missed))
    await erasure_list.write_out(database, services.settings)


async def _erase_people_again(services: Services, transaction: Transaction, is_erased: Callable[[str], bool]) -> None:
    erased = [
        (guild_id, user_id)
        for guild_id, user_id in await erasure.everyone(transaction)
        if is_erased(_person(user_id, guild_id)) or is_erased(_person(user_id, None))
    ]
    for row in await open_tables.load_rows(services.database):
        if user_ids := [user_id for guild_id, user_id in erased if guild_id == row["guild_id"]]:
            await _unseat_stored(services, transaction, row, user_ids)
    for guild_id, user_id in erased:
        await erasure.erase_person(transaction, user_id, guild_id)
    await _tidy(services, transaction, {guild_id for guild_id, _ in erased})


async def _unseat_stored(services: Services, transaction: Transaction, row: Row, user_ids: Iterable[int]) -> None:
    """As of the moment at which the table's clocks stopped."""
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
