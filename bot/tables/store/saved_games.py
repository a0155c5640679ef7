"""Games that sleep in the database. They keep their rows of `open_tables`, with the time at which they are next due."""

from bot.base.store.database import Database, Row
from bot.base.store.write_turns import Statement as Statement

_WITH_GAME = "open_tables CROSS JOIN games ON id = open_tables.game_id"


def put_to_sleep(game_id: int, due_at: float) -> list[Statement]:
    """Its panels' tokens go. A press on one of them brings a new token."""
    return [
        ("UPDATE open_tables SET due_at = ? WHERE game_id = ?", (due_at, game_id)),
        ("DELETE FROM panels WHERE game_id = ?", (game_id,)),
        ("DELETE FROM spare_panels WHERE game_id = ?", (game_id,)),
    ]


def mark_loaded(game_id: int) -> Statement:
    """A start resumes it from then on."""
    return "UPDATE open_tables SET due_at = NULL WHERE game_id = ?", (game_id,)


async def sleeping(database: Database, guild_id: int, game_id: int) -> Row | None:
    """Like all the rows here, it is joined with its row of `games`."""
    query = f"SELECT * FROM {_WITH_GAME} WHERE game_id = ? AND guild_id = ? AND due_at IS NOT NULL"
    return next(iter(await database.read(query, game_id, guild_id)), None)


async def due(database: Database, now: float) -> list[tuple[int, int]]:
    """The server and the number of each."""
    query = f"SELECT guild_id, id FROM {_WITH_GAME} WHERE due_at <= ? ORDER BY due_at"
    return [(row[0], row[1]) for row in await database.read(query, now)]


async def sleeping_with(database: Database, user_id: int) -> list[tuple[int, int]]:
    """The server and the number of each whose state holds the person's id anywhere. It reads them all."""
    query = f"SELECT guild_id, id FROM {_WITH_GAME} WHERE due_at IS NOT NULL AND instr(sitting, ?)"
    return [(row[0], row[1]) for row in await database.read(query, str(user_id))]


async def begun_by(database: Database, user_id: int) -> list[Row]:
    """The open tables, asleep or not and in any server, at which the person has or had a seat. The newest is first."""
    query = (
        "SELECT open_tables.*, games.* FROM seats CROSS JOIN open_tables USING (game_id)"
        " CROSS JOIN games ON id = open_tables.game_id WHERE user_id = ? ORDER BY seats.game_id DESC"
    )
    return await database.read(query, user_id)


async def paused_for(database: Database, guild_id: int, *causes: str) -> list[Row]:
    """A server's, but for private games. The newest is first."""
    query = (
        "SELECT * FROM games CROSS JOIN open_tables ON game_id = id WHERE guild_id = ? AND stage = 'playing'"
        f" AND json_valid(sitting) AND json_extract(sitting, '$.pause') IN ({', '.join('?' * len(causes))})"
        " ORDER BY id DESC"
    )
    return await database.read(query, guild_id, *causes)
