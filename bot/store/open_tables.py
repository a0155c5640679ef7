"""What a restart needs to take up a table where it stood."""

import json
from collections.abc import Iterable
from typing import Any

from bot.store.database import Database, Row, Statement
from bot.store.games import to_json
from bot.tables.sitting import Badge, Closing, Handle, Pause, Person, Postings, Sitting, Stage
from engine.records.codec import decode_wall, encode_wall


def save_sitting(game_id: int, sitting: Sitting, now: float) -> Statement:
    return (
        "INSERT INTO open_tables (game_id, sitting, alive_at) VALUES (?, ?, ?)"
        " ON CONFLICT (game_id) DO UPDATE SET sitting = excluded.sitting, alive_at = excluded.alive_at",
        (game_id, to_json(vars(sitting) | {"next_wall": sitting.next_wall and encode_wall(sitting.next_wall)}), now),
    )


async def save_postings(database: Database, game_id: int, postings: Postings) -> None:
    await database.write("UPDATE open_tables SET postings = ? WHERE game_id = ?", to_json(postings), game_id)


async def save_handle(database: Database, game_id: int, user_id: int, handle: Handle | None) -> None:
    if handle is None:
        await database.write("DELETE FROM panels WHERE game_id = ? AND user_id = ?", game_id, user_id)
        return
    values = user_id, handle.message_id, handle.token, handle.issued_at, game_id
    await database.write("REPLACE INTO panels SELECT game_id, ?, ?, ?, ? FROM open_tables WHERE game_id = ?", *values)


async def mark_alive(database: Database, game_ids: Iterable[int], now: float) -> None:
    query = "UPDATE open_tables SET alive_at = ? WHERE game_id IN (SELECT value FROM json_each(?))"
    await database.write(query, now, to_json(list(game_ids)))


async def remove(database: Database, game_id: int) -> None:
    await database.write("DELETE FROM open_tables WHERE game_id = ?", game_id)


async def load_rows(database: Database) -> list[Row]:
    """Each joined with its row of `games`."""
    return await database.read("SELECT * FROM open_tables CROSS JOIN games ON id = game_id")


async def load_handles(database: Database, game_id: int) -> dict[int, Handle]:
    rows = await database.read("SELECT user_id, message_id, token, issued_at FROM panels WHERE game_id = ?", game_id)
    return {row[0]: Handle(*row[1:]) for row in rows}


def postings_from(row: Row) -> Postings:
    return Postings(**json.loads(row["postings"]))


def sitting_from(row: Row) -> Sitting:
    saved = json.loads(row["sitting"])
    saved |= {
        "seats": tuple(person and _person(person) for person in saved["seats"]),
        "stage": Stage(saved["stage"]),
        "answers": tuple(map(tuple, saved["answers"])),
        "pause": saved["pause"] and Pause(saved["pause"]),
        "closing": saved["closing"] and Closing(saved["closing"]),
        "next_wall": saved["next_wall"] and decode_wall(saved["next_wall"]),
    }
    return Sitting(**saved)


def _person(saved: dict[str, Any]) -> Person:
    saved |= {"badge": Badge(**saved["badge"]), "order": tuple(saved["order"])}
    return Person(**saved)
