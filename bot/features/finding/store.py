"""Queues and tables for a set time, and the people who have signed up for them."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Literal, NamedTuple

from bot.base.store.database import Database, Row
from bot.base.store.json_text import to_json
from bot.base.store.write_turns import Statement as Statement
from engine.rules import Length, Rules
from engine.variants.mix import compose

Heard = Literal["waiting", "seated", "reminded"]
_SELECT = (
    "SELECT *, coalesce((SELECT name FROM leagues WHERE leagues.id = league_id), '') AS league_name FROM gatherings"
)
_THESE_PEOPLE = "user_id IN (SELECT value FROM json_each(?))"


class GatheringStage(StrEnum):
    OPEN = "open"
    STARTED = "started"
    CANCELLED = "cancelled"
    MISSED = "missed"  # its lobby could not open in time
    EMPTIED = "emptied"  # a queue that nobody is left in


@dataclass(frozen=True)
class Gathering:
    """A row of `gatherings`, with the name of its league."""

    id: int
    guild_id: int
    channel_id: int
    rules: str
    length: str
    saved_as: str
    clock: str
    language: str
    league_id: int | None = None
    league_name: str = ""
    starts_at: float | None = None  # by the system's clock; None for a queue
    stage: GatheringStage = GatheringStage.OPEN
    message_id: int | None = None
    revision: int = 1
    told: int = 0
    weekly_in: str = ""  # the time zone whose clocks it keeps, if it repeats
    idle_weeks: int = 0  # in a row, with nobody signed up

    @property
    def rule_set(self) -> Rules:
        return compose(self.rules, Length(self.length))

    @property
    def is_queue(self) -> bool:
        return self.starts_at is None

    @property
    def is_open(self) -> bool:
        return self.stage is GatheringStage.OPEN


class SignUp(NamedTuple):
    user_id: int
    until: float | None = None  # when they leave a queue
    heard: Heard = "waiting"
    game_id: int | None = None  # the lobby to which they are about to be called


async def servers(database: Database) -> list[int]:
    return [row[0] for row in await database.read("SELECT DISTINCT guild_id FROM gatherings")]


async def of_server(database: Database, guild_id: int) -> list[Gathering]:
    """Queues, the oldest first, and then tables by their time."""
    rows = await database.read(f"{_SELECT} WHERE guild_id = ? ORDER BY starts_at, id", guild_id)
    return [_gathering(row) for row in rows]


async def find(database: Database, guild_id: int, gathering_id: int) -> Gathering | None:
    rows = await database.read(f"{_SELECT} WHERE id = ? AND guild_id = ?", gathering_id, guild_id)
    return _gathering(rows[0]) if rows else None


async def sign_ups(database: Database, gathering: Gathering) -> list[SignUp]:
    """In the order that people came."""
    query = "SELECT user_id, until, heard, game_id FROM sign_ups WHERE gathering_id = ? ORDER BY rowid"
    return [SignUp(*row) for row in await database.read(query, gathering.id)]


async def waiting(database: Database, gathering: Gathering) -> list[SignUp]:
    """Those who have no lobby yet."""
    return [each for each in await sign_ups(database, gathering) if not each.game_id]


def add(gathering: Gathering) -> Statement:
    columns = asdict(gathering)
    del columns["league_name"]
    statement = f"INSERT INTO gatherings ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    return statement, tuple(columns.values())


def set_organiser(gathering: Gathering, user_id: int) -> Statement:
    return "INSERT INTO organisers VALUES (?, ?, ?)", (gathering.id, gathering.guild_id, user_id)


def pass_on_organiser(gathering: Gathering, following: Gathering) -> Statement:
    return "UPDATE organisers SET gathering_id = ? WHERE gathering_id = ?", (following.id, gathering.id)


async def organiser_of(database: Database, gathering: Gathering) -> int | None:
    """Of a time that repeats."""
    rows = await database.read("SELECT user_id FROM organisers WHERE gathering_id = ?", gathering.id)
    return rows[0][0] if rows else None


def set_stage(gathering: Gathering, stage: GatheringStage) -> Statement:
    return "UPDATE gatherings SET stage = ?, revision = revision + 1 WHERE id = ?", (stage, gathering.id)


def mark_told(gathering: Gathering, message_id: int | None) -> Statement:
    statement = "UPDATE gatherings SET told = ?, message_id = ? WHERE id = ?"
    return statement, (gathering.revision, message_id, gathering.id)


def remove(gathering: Gathering) -> Statement:
    return "DELETE FROM gatherings WHERE id = ?", (gathering.id,)


def sign_up(gathering: Gathering, person: SignUp) -> Statement:
    """Someone who has signed up already keeps their place."""
    return (
        "INSERT INTO sign_ups VALUES (?, ?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET until = excluded.until",
        (gathering.id, gathering.guild_id, person.user_id, person.until, person.heard),
    )


def strike_off(gathering: Gathering, user_ids: Iterable[int]) -> Statement:
    return f"DELETE FROM sign_ups WHERE gathering_id = ? AND {_THESE_PEOPLE}", (gathering.id, to_json(list(user_ids)))


def mark_heard(gathering: Gathering, user_ids: Sequence[int], heard: Heard) -> Statement:
    statement = f"UPDATE sign_ups SET heard = ? WHERE gathering_id = ? AND {_THESE_PEOPLE}"
    return statement, (heard, gathering.id, to_json(user_ids))


def give_lobby(gathering: Gathering, user_ids: Sequence[int], game_id: int) -> list[Statement]:
    """They leave the server's other queues."""
    people = to_json(user_ids)
    return [
        (
            f"UPDATE sign_ups SET game_id = ? WHERE gathering_id = ? AND {_THESE_PEOPLE}",
            (game_id, gathering.id, people),
        ),
        (
            f"DELETE FROM sign_ups WHERE guild_id = ? AND {_THESE_PEOPLE} AND until IS NOT NULL AND game_id IS NULL",
            (gathering.guild_id, people),
        ),
    ]


def _gathering(row: Row) -> Gathering:
    return replace(Gathering(**dict(row)), stage=GatheringStage(row["stage"]))
