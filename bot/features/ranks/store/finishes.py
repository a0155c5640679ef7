"""How each seat finished a game in Discord. The names stay in `seats`, where an erasure reaches them."""

from typing import NamedTuple

from bot.base.store.database import Database, Transaction
from bot.tables.hooks import GameEnd


class Finish(NamedTuple):
    """They sort in the order of play."""

    ended_at: float
    game_id: int
    seat: int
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


async def at_tables_of(database: Database, guild_id: int, user_id: int, *, every_seat: bool) -> str:
    """Their own seat in each game, or every seat, as JSON for `Finish`. One text is quicker than many rows."""
    is_ranked = "EXISTS (SELECT * FROM results WHERE results.game_id = id AND results.seat = own.seat)"
    who = "other" if every_seat else "own"
    fields = f"ended_at, id, {who}.seat, rules, saved_as, {is_ranked}, {who}.user_id, {who}.name, {who}.username"
    others = "CROSS JOIN seats AS other ON other.game_id = id" if every_seat else ""
    query = (
        f"SELECT json_group_array(json_array({fields}, place, result))"
        f" FROM seats AS own CROSS JOIN games ON id = own.game_id {others}"
        f" CROSS JOIN finishes ON finishes.game_id = id AND finishes.seat = {who}.seat"
        " WHERE own.user_id = ? AND guild_id = ?"
    )
    return str((await database.read(query, user_id, guild_id))[0][0])
