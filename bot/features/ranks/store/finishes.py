"""How each seat finished a game in Discord. The names stay in `seats`, where an erasure reaches them."""

from typing import NamedTuple

from bot.base.store.database import Database, Transaction
from bot.tables.hooks import GameEnd


class Finish(NamedTuple):
    game_id: int
    ended_at: float
    rules: str
    saved_as: str
    is_ranked: bool  # for the person who was asked about
    user_id: int | None
    name: str
    username: str
    place: int
    result: int


async def add(transaction: Transaction, end: GameEnd) -> None:
    rows = [(end.setup.id, each.seat, each.place, each.result) for each in end.standings]
    await transaction.executemany("INSERT INTO finishes VALUES (?, ?, ?, ?)", rows)


async def at_tables_of(database: Database, guild_id: int, user_id: int) -> str:
    """Every seat of each of their games, as JSON for `Finish`. One text is quicker to pass on than many rows."""
    is_ranked = "EXISTS (SELECT * FROM results WHERE results.game_id = id AND results.seat = own.seat)"
    fields = f"id, ended_at, rules, saved_as, {is_ranked}, other.user_id, other.name, other.username, place, result"
    query = (
        f"SELECT json_group_array(json_array({fields})) FROM seats AS own CROSS JOIN games ON id = own.game_id"
        " CROSS JOIN finishes ON finishes.game_id = id"
        " CROSS JOIN seats AS other ON other.game_id = id AND other.seat = finishes.seat"
        " WHERE own.user_id = ? AND guild_id = ?"
    )
    return str((await database.read(query, user_id, guild_id))[0][0])
