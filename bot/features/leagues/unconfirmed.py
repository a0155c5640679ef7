"""A recorded game that nobody confirms in time is dropped."""

from collections.abc import Callable

from bot.base.store.database import Database
from bot.features.leagues.store import scorecards
from bot.tables.open_tables import OpenTables

TIME_TO_CONFIRM = 7 * 24 * 60 * 60


async def drop_lapsed(database: Database, tables: OpenTables, owns: Callable[[int], bool], now: float) -> None:
    for guild_id in filter(owns, await scorecards.servers_with_lapsed(database, now)):
        async with tables.seating_lock(guild_id):
            lapsed = [card for card in await scorecards.pending(database, guild_id) if card.confirm_by <= now]
            await database.commit(scorecards.delete(guild_id, lapsed))
