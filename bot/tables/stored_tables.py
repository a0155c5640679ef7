"""Tables as the database has them, whether they sleep there or some process runs them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.base.errors import RefusalError
from bot.base.store.database import Database, Row
from bot.tables import storage
from bot.tables.saving import MOST_SAVED
from bot.tables.stakes import has_stakes
from bot.tables.state import Pause, Stage, TableState
from bot.tables.store import games, saved_games
from bot.tables.store.games import Setup
from engine.errors import InputError


class StoredTable(NamedTuple):
    setup: Setup
    state: TableState


def readable(rows: Iterable[Row]) -> Iterator[StoredTable]:
    """One that cannot be read is closed when it is next loaded."""
    for row in rows:
        try:
            yield StoredTable(games.setup_from(row), storage.state_from(row))
        except (ValueError, KeyError, InputError):
            continue


async def played_by(database: Database, user_id: int) -> list[StoredTable]:
    """The games in progress in which the person has a seat, in any server. The newest is first."""
    tables = readable(await saved_games.begun_by(database, user_id))
    return [each for each in tables if each.state.stage is Stage.PLAYING and each.state.seat_of(user_id) is not None]


async def saved_by(database: Database, guild_id: int, user_id: int) -> list[StoredTable]:
    """Without private games."""
    own = (each for each in await played_by(database, user_id) if each.setup.guild_id == guild_id)
    return [each for each in own if each.state.is_saved and not each.setup.is_private]


async def put_off_in(database: Database, guild_id: int) -> list[StoredTable]:
    """Those that were adjourned, or paused by a moderator. No other saved game is a league's or a tournament's."""
    return list(readable(await saved_games.paused_for(database, guild_id, Pause.ADJOURNED, Pause.MODERATOR)))


async def require_room_to_save(database: Database, guild_id: int, user_id: int) -> None:
    """It is asked before a game can come to be saved, so that the limit never costs anyone a game."""
    if len(await saved_by(database, guild_id, user_id)) >= MOST_SAVED:
        raise RefusalError("too_many_kept", limit=MOST_SAVED)


async def require_room_if_alone(database: Database, setup: Setup, state: TableState) -> None:
    """Before a game starts. One against computer players alone is saved without anyone being asked."""
    people = list(state.people.values())
    if len(people) == 1 and setup.tournament_id is None and not setup.is_private:
        await require_room_to_save(database, setup.guild_id, people[0].user_id)


async def plays_for_stakes(database: Database, user_id: int) -> bool:
    """A saved game counts too. A private one has stakes unless it offers hints."""
    for setup, state in await played_by(database, user_id):
        is_contest = not state.restored if setup.is_private else has_stakes(setup, state)
        if is_contest and not setup.hints:
            return True
    return False
