"""A server's finished games, online and at real tables."""

from bot.base.store.database import Database
from bot.features.leagues import Scorecard, scorecards
from bot.tables.store import history
from bot.tables.store.history import Finished


async def latest_of_all_tables(
    database: Database, guild_id: int, user_id: int | None, count: int, skip: int
) -> list[Finished | Scorecard]:
    """The last to end first. Of the games at real tables, it has those that are confirmed."""
    both = f"{history.finished_query(user_id)} UNION ALL {_recorded(user_id)}"
    query = f"{both} ORDER BY ended_at DESC, id DESC LIMIT ?3 OFFSET ?4"
    found: list[Finished | Scorecard] = []
    for row_id, _, is_online in await database.read(query, guild_id, user_id, count, skip):
        found.append(
            await history.find(database, guild_id, row_id) if is_online else await scorecards.by_id(database, row_id)
        )
    return found


def _recorded(user_id: int | None) -> str:
    query = "SELECT id, played_at, FALSE FROM scorecards WHERE guild_id = ?1 AND source = 'table' AND state = 'counted'"
    if user_id is None:
        return query
    player = "SELECT id FROM club_players WHERE guild_id = ?1 AND user_id = ?2"
    return f"{query} AND ({player}) IN (SELECT value FROM json_each(players))"
