"""Games and their events."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from bot.base.store.database import Database, Row, Transaction
from bot.base.store.json_text import to_json
from bot.base.store.write_turns import Statement as Statement
from engine.duplicate.script import Script
from engine.play.events import Event
from engine.records.codec import decode, decode_value, encode, encode_value
from engine.records.record import Step
from engine.rules import Length, Rules
from engine.variants.mix import compose

StepRow = tuple[int, str, str]  # its number, and its answers and events as JSON


@dataclass(frozen=True)
class Setup:
    """A row of `games`. It is fixed once the game starts."""

    guild_id: int
    channel_id: int
    rules: Rules
    clock: str
    language: str
    opened_at: float
    hints: bool = False
    tournament_id: int | None = None
    id: int = 0  # given by the database
    opened_after: int = 0  # a Discord id: no older message is about this game
    saved_as: str = ""  # the server's own name for the rules
    broadcast: bool = False  # each hand is played back in public, with every tile open
    script: Script | None = field(default=None, repr=False)

    @property
    def is_private(self) -> bool:
        """One person plays set hands. The game has no channel, takes no seat, and is in no list or history."""
        return self.script is not None


async def add_game(transaction: Transaction, setup: Setup) -> Setup:
    columns = _terms(setup) | {
        "guild_id": setup.guild_id,
        "language": setup.language,
        "tournament_id": setup.tournament_id,
        "stage": "lobby",
        "opened_at": setup.opened_at,
        "opened_after": setup.opened_after,
        "script": script_text(setup.script) if setup.script else None,
    }
    statement = f"INSERT INTO games ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    cursor = await transaction.execute(statement, list(columns.values()))
    return replace(setup, id=cursor.lastrowid or 0)


def set_terms(setup: Setup) -> Statement:
    columns = _terms(setup)
    return f"UPDATE games SET {', '.join(f'{name} = ?' for name in columns)} WHERE id = ?", (
        *columns.values(),
        setup.id,
    )


def _terms(setup: Setup) -> dict[str, object]:
    """What a lobby can change."""
    return {
        "channel_id": setup.channel_id,
        "rules": setup.rules.name,
        "length": setup.rules.length,
        "cards": " ".join(setup.rules.cards),
        "clock": setup.clock,
        "hints": setup.hints,
        "saved_as": setup.saved_as,
        "broadcast": setup.broadcast,
    }


def setup_from(row: Row | dict[str, Any]) -> Setup:
    """From a row of `games`, of any version."""
    saved = dict(row)
    return Setup(
        guild_id=saved["guild_id"],
        channel_id=saved["channel_id"],
        rules=compose(saved["rules"], Length(saved["length"]), tuple(saved["cards"].split())),
        clock=saved["clock"],
        language=saved["language"],
        opened_at=saved["opened_at"],
        hints=bool(saved["hints"]),
        tournament_id=saved["tournament_id"],
        id=saved["id"],
        opened_after=saved.get("opened_after", 0),
        saved_as=saved.get("saved_as", ""),
        broadcast=bool(saved.get("broadcast")),
        script=script_from(saved["script"]) if saved.get("script") else None,
    )


def script_text(script: Script) -> str:
    return to_json(encode_value(script))


def script_from(text: str) -> Script:
    return decode_value(Script, json.loads(text))


async def find(database: Database, guild_id: int, game_id: int) -> Row | None:
    """Its row, and whether it has `begun`."""
    query = (
        "SELECT *, EXISTS (SELECT 1 FROM seats WHERE game_id = id) AS begun FROM games WHERE id = ? AND guild_id = ?"
    )
    return next(iter(await database.read(query, game_id, guild_id)), None)


async def cards_met(database: Database, guild_id: int, user_id: int) -> list[Row]:
    """Each set of cards that the person has played with, and in how many games."""
    query = (
        "SELECT cards, count(*) FROM seats JOIN games ON games.id = seats.game_id"
        " WHERE user_id = ? AND guild_id = ? AND cards != '' AND script IS NULL GROUP BY cards"
    )
    return await database.read(query, user_id, guild_id)


async def opened_after(database: Database, game_id: int) -> int:
    rows = await database.read("SELECT opened_after FROM games WHERE id = ?", game_id)
    return int(rows[0][0]) if rows else 0


def add_seat(game_id: int, seat: int, user_id: int | None, name: str, username: str, level: str | None) -> Statement:
    return "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)", (game_id, seat, user_id, name, username, level)


def mark_stage(game_id: int, stage: str, ended_at: float | None) -> Statement:
    """A private game has a stage of its own throughout, so that no search for games finds it."""
    statement = "UPDATE games SET stage = iif(script IS NULL, ?, 'private'), ended_at = ? WHERE id = ?"
    return statement, (stage, ended_at, game_id)


def step_row(step: Step) -> StepRow:
    moves = {seat: str(move) for seat, move in step.answers.items()}
    return step.number, to_json(moves), to_json([encode(event) for event in step.events])


def add_steps(game_id: int, steps: Iterable[Step]) -> Iterator[Statement]:
    for step in steps:
        yield "INSERT INTO steps VALUES (?, ?, ?, ?)", (game_id, *step_row(step))


async def step_rows(database: Database, game_id: int) -> list[StepRow]:
    """Of any game, so the caller decides who may see them."""
    rows = await database.read("SELECT number, answers, events FROM steps WHERE game_id = ? ORDER BY 1", game_id)
    return [(number, answers, events) for number, answers, events in rows]


def drop_steps_from(game_id: int, number: int) -> Statement:
    return "DELETE FROM steps WHERE game_id = ? AND number >= ?", (game_id, number)


async def load_events(database: Database, game_id: int) -> list[Event]:
    events: list[Event] = []
    for number, text in await database.read("SELECT number, events FROM steps WHERE game_id = ? ORDER BY 1", game_id):
        if number != len(events):
            raise ValueError("a step is missing")
        events += map(decode, json.loads(text))
    return events


async def erased_seats(database: Database, game_id: int) -> set[int]:
    """A table that has been released hears of no erasure, so whatever still draws it must ask."""
    query = "SELECT seat FROM seats WHERE game_id = ? AND user_id IS NULL AND level IS NULL"
    return {row[0] for row in await database.read(query, game_id)}


async def is_first_game(database: Database, user_id: int, game_id: int) -> bool:
    return not await database.read("SELECT 1 FROM seats WHERE user_id = ? AND game_id != ? LIMIT 1", user_id, game_id)
