"""Which servers have been told how to start."""

from bot.base.store.database import Database


async def is_due(database: Database, guild_id: int) -> bool:
    """A server that has opened a table needs no telling."""
    query = "SELECT 1 FROM greetings WHERE guild_id = ?1 UNION ALL SELECT 1 FROM games WHERE guild_id = ?1 LIMIT 1"
    return not await database.read(query, guild_id)


async def mark_greeted(database: Database, guild_id: int) -> None:
    await database.write("INSERT OR IGNORE INTO greetings VALUES (?)", guild_id)
