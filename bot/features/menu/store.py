"""What a person played last."""

from typing import NamedTuple

from bot.base.store.database import Database
from bot.tables.store.games import Setup, setup_from


class LastGame(NamedTuple):
    setup: Setup
    level: str | None  # of its computer players, if it had any


async def last_game(database: Database, guild_id: int, user_id: int) -> LastGame | None:
    """The latest that they were dealt into at a table, whether or not it was finished."""
    query = (
        "SELECT games.*, (SELECT max(level) FROM seats WHERE game_id = games.id) AS computers"
        " FROM seats AS own CROSS JOIN games ON games.id = own.game_id"
        " WHERE own.user_id = ? AND guild_id = ? AND script IS NULL ORDER BY own.game_id DESC LIMIT 1"
    )
    rows = await database.read(query, user_id, guild_id)
    return LastGame(setup_from(rows[0]), rows[0]["computers"]) if rows else None
