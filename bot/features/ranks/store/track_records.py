"""Running totals behind a profile's pages, so that their cost does not grow with the games."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.base.store.database import Database, Row, Transaction
from bot.base.store.json_text import to_json
from bot.features.ranks.store.careers import decode_career, encode_career
from bot.tables.store.games import Setup
from engine.club.member_record import rule_set_key
from engine.club.track_record import PowerCurve, TrackRecord

ALL_RULES = ""
_OWNED = "user_id = ? AND guild_id = ? AND seats = ? AND rule_set = ?"
_OF_GAMES = "game_id IN (SELECT value FROM json_each(?))"


class Owner(NamedTuple):
    """Whose record it is, and of which games."""

    user_id: int
    guild_id: int
    seats: int
    rule_set: str


def rule_set_of(setup: Setup) -> str:
    return rule_set_key(setup.rules.name, setup.saved_as)


# Reading


async def load(database: Database, owner: Owner) -> TrackRecord:
    rows = await database.read(f"SELECT record FROM track_records WHERE {_OWNED}", *owner)
    return decode_record(rows[0][0]) if rows else TrackRecord()


# Games that are yet to be added


async def note_unread(transaction: Transaction, setup: Setup, ended_at: float) -> None:
    await transaction.execute("INSERT INTO unread_games VALUES (?, ?, ?)", (setup.guild_id, ended_at, setup.id))


async def servers_unread(database: Database) -> list[int]:
    return [row[0] for row in await database.read("SELECT DISTINCT guild_id FROM unread_games")]


async def count_unread(database: Database, guild_id: int) -> int:
    return int((await database.read("SELECT count(*) FROM unread_games WHERE guild_id = ?", guild_id))[0][0])


async def oldest_unread(database: Database, guild_id: int, most: int) -> list[Row]:
    """Rows of `games`, each with the `turn` that names it among the unread."""
    query = (
        "SELECT games.*, unread.ended_at AS turn FROM unread_games AS unread CROSS JOIN games ON id = game_id"
        " WHERE unread.guild_id = ? ORDER BY unread.ended_at, game_id LIMIT ?"
    )
    return await database.read(query, guild_id, most)


async def steps_with(database: Database, game_ids: Sequence[int], event_types: Iterable[str]) -> list[Row]:
    """The game and the events of each step that has an event of one of these types, in order."""
    marks = [f'"{name}"' for name in event_types]
    wanted = " OR ".join("instr(events, ?)" for _ in marks)
    query = f"SELECT game_id, events FROM steps WHERE {_OF_GAMES} AND ({wanted}) ORDER BY game_id, number"
    return await database.read(query, to_json(game_ids), *marks)


async def results_of(database: Database, game_ids: Sequence[int]) -> list[Row]:
    return await database.read(f"SELECT * FROM results WHERE {_OF_GAMES} ORDER BY game_id, place", to_json(game_ids))


async def count_results(transaction: Transaction, game_ids: Sequence[int]) -> int:
    rows = await transaction.execute_fetchall(f"SELECT count(*) FROM results WHERE {_OF_GAMES}", (to_json(game_ids),))
    return int(next(iter(rows))[0])


async def encoded_records(database: Database, owners: Iterable[Owner]) -> dict[Owner, str]:
    fields = ", ".join(f"json_extract(value, '$[{place}]')" for place in range(len(Owner._fields)))
    columns = ", ".join(Owner._fields)
    query = f"SELECT {columns}, record FROM json_each(?) CROSS JOIN track_records ON ({columns}) = ({fields})"
    return {Owner(*row[:-1]): row[-1] for row in await database.read(query, to_json(list(owners)))}


async def add(transaction: Transaction, games: Iterable[Row], records: Iterable[tuple[Owner, int, str]]) -> None:
    """Marks the games as read. Each record comes encoded, after its number of games."""
    await transaction.executemany(
        "DELETE FROM unread_games WHERE guild_id = ? AND ended_at = ? AND game_id = ?",
        [(game["guild_id"], game["turn"], game["id"]) for game in games],
    )
    await transaction.executemany(
        "REPLACE INTO track_records VALUES (?, ?, ?, ?, ?, ?)", [(*owner, *rest) for owner, *rest in records]
    )


def encode_record(record: TrackRecord) -> str:
    return to_json({"career": encode_career(record.career), "yaku": record.yaku, "curve": record.curve})


def decode_record(text: str) -> TrackRecord:
    saved = json.loads(text)
    curve = PowerCurve(**saved["curve"] | {"samples": tuple(saved["curve"]["samples"])})
    return TrackRecord(decode_career(saved["career"]), saved["yaku"], curve)
