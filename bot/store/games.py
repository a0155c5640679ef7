"""Games and their events."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.store.database import Database, Row, Statement, Transaction
from bot.tables.sitting import Setup, Sitting, Stage
from engine.play.events import Event
from engine.records.codec import decode, encode
from engine.records.record import Step
from engine.rules import Length
from engine.variants.mix import compose


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=vars)


async def add_game(transaction: Transaction, setup: Setup) -> Setup:
    rules = setup.rules
    cursor = await transaction.execute(
        "INSERT INTO games (guild_id, channel_id, rules, length, cards, clock, hints, language, tournament_id, stage,"
        " opened_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(setup.guild_id, setup.channel_id, rules.name, rules.length, " ".join(rules.cards)),
            *(setup.clock, setup.hints, setup.language, setup.tournament_id, Stage.LOBBY, setup.opened_at),
        ),
    )
    return replace(setup, id=cursor.lastrowid or 0)


def setup_from(row: Row) -> Setup:
    """From a row of `games`."""
    rules = compose(row["rules"], Length(row["length"]), tuple(row["cards"].split()))
    plain = {key: row[key] for key in ("id", "guild_id", "channel_id", "clock", "language", "opened_at")}
    return Setup(rules=rules, hints=bool(row["hints"]), tournament_id=row["tournament_id"], **plain)


def add_seats(game_id: int, sitting: Sitting) -> Iterator[Statement]:
    for seat, person in enumerate(sitting.seats):
        who = (person.user_id, person.name, person.username, None) if person else (None, "", "", sitting.level)
        yield "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)", (game_id, seat, *who)


def set_stage(game_id: int, sitting: Sitting, now: float) -> Statement:
    values = sitting.stage, None if sitting.is_open else now, game_id
    return "UPDATE games SET stage = ?, ended_at = ? WHERE id = ?", values


def add_steps(game_id: int, steps: Iterable[Step]) -> Iterator[Statement]:
    for number, answers, events in steps:
        moves = {seat: str(move) for seat, move in answers.items()}
        values = game_id, number, to_json(moves), to_json([encode(event) for event in events])
        yield "INSERT INTO steps VALUES (?, ?, ?, ?)", values


async def load_events(database: Database, game_id: int) -> list[Event]:
    events: list[Event] = []
    for number, text in await database.read("SELECT number, events FROM steps WHERE game_id = ? ORDER BY 1", game_id):
        if number != len(events):
            raise ValueError("a step is missing")
        events += map(decode, json.loads(text))
    return events
