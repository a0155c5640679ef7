"""Finished games. Every query here names the server and the stage, so nothing else can be opened through it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from bot.base.errors import RefusalError
from bot.base.store.database import Database, Row, Transaction
from bot.tables.store.games import Setup, setup_from
from engine.play.events import GameEnded
from engine.play.outcomes import Standing
from engine.records.codec import decode
from engine.records.record import Record, RecordedPlayer, Step, read_step
from engine.rules import Rules

_FINISHED = "guild_id = ? AND stage = 'finished'"
_OCCUPANTS = "SELECT user_id, name, username, level FROM seats WHERE game_id = ? ORDER BY seat"


@dataclass(frozen=True)
class Occupant:
    """With neither a user nor a level, someone who asked to be forgotten."""

    user_id: int | None
    name: str
    username: str
    level: str | None


@dataclass(frozen=True)
class Finished:
    setup: Setup
    ended_at: float
    seats: tuple[Occupant, ...]
    is_logged: bool = False  # another site dealt it, so Kawa cannot vouch for its walls

    def seat_of(self, user_id: int) -> int | None:
        return next((seat for seat, occupant in enumerate(self.seats) if occupant.user_id == user_id), None)

    def record(self, steps: list[Row]) -> Record:
        """Decoding a whole game is too slow for the event loop."""
        rules = self.setup.rules
        ended = datetime.fromtimestamp(self.ended_at, UTC).isoformat(timespec="seconds")
        entrants = tuple(RecordedPlayer(each.name if each.user_id else "", each.level or "") for each in self.seats)
        return Record(self.setup.id, ended, rules, entrants, read_steps(steps, rules))


def read_steps(rows: Iterable[Sequence[Any]], rules: Rules) -> list[Step]:
    """From rows of `steps`."""
    return [
        read_step(number, {"answers": json.loads(answers), "events": json.loads(events)}, rules)
        for number, answers, events in rows
    ]


async def find(database: Database, guild_id: int, game_id: int) -> Finished:
    if not (rows := await database.read(f"SELECT * FROM games WHERE id = ? AND {_FINISHED}", game_id, guild_id)):
        raise RefusalError("no_finished_game", game=game_id)
    return await _finished(database, rows[0])


async def latest(database: Database, guild_id: int, user_id: int | None, count: int, skip: int = 0) -> list[Finished]:
    """The last to end first: the server's, or one person's in it."""
    query = f"{finished_query(user_id)} ORDER BY ended_at DESC, id DESC LIMIT ?3 OFFSET ?4"
    rows = await database.read(query, guild_id, user_id, count, skip)
    return [await find(database, guild_id, row["id"]) for row in rows]


def finished_query(user_id: int | None) -> str:
    """It gives each game's id and end, and TRUE. ?1 is the server and ?2 the person."""
    source = "games WHERE" if user_id is None else "seats CROSS JOIN games ON id = game_id WHERE user_id = ?2 AND"
    return f"SELECT id, ended_at, TRUE FROM {source} guild_id = ?1 AND stage = 'finished'"


async def steps(database: Database, game: Finished) -> list[Row]:
    return await database.read("SELECT number, answers, events FROM steps WHERE game_id = ? ORDER BY 1", game.setup.id)


async def standings(database: Database, game: Finished) -> tuple[Standing, ...]:
    query = "SELECT events FROM steps WHERE game_id = ? ORDER BY number DESC LIMIT 1"
    ended = decode(json.loads((await database.read(query, game.setup.id))[0][0])[-1])
    assert isinstance(ended, GameEnded)
    return ended.standings


async def occupants_within(transaction: Transaction, game_id: int) -> list[Occupant]:
    """For the transaction that finishes the game."""
    return [Occupant(*seat) for seat in await transaction.execute_fetchall(_OCCUPANTS, (game_id,))]


async def _finished(database: Database, row: Row) -> Finished:
    seats = tuple(Occupant(*seat) for seat in await database.read(_OCCUPANTS, row["id"]))
    return Finished(setup_from(row), row["ended_at"], seats)
