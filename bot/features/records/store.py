"""A server's finished games, wherever they were played."""

from bot.base.store.database import Database
from bot.features.leagues import Scorecard, scorecards
from bot.tables.store import history
from bot.tables.store.history import Finished
from engine.club.member_record import Source

_ON_CARDS = (Source.TABLE, Source.LOG, Source.IMPORT)


async def latest_of_all_tables(
    database: Database, guild_id: int, user_id: int | None, source: Source, count: int, skip: int
) -> list[Finished | Scorecard]:
    """The last to end first. Of those that were recorded, it has the ones that are confirmed."""
    queries = [_on_cards(user_id, each) for each in _ON_CARDS if source.includes(each)]
    if source.includes(Source.ONLINE):
        queries.append(history.finished_query(user_id))
    query = f"{' UNION ALL '.join(queries)} ORDER BY 2 DESC, 1 DESC LIMIT ?3 OFFSET ?4"
    found: list[Finished | Scorecard] = []
    for row_id, _, is_online in await database.read(query, guild_id, user_id, count, skip):
        found.append(
            await history.find(database, guild_id, row_id) if is_online else await scorecards.by_id(database, row_id)
        )
    return found


async def sources_of(database: Database, guild_id: int, user_id: int | None) -> list[Source]:
    """Those that have a game."""
    queries = {Source.ONLINE: history.finished_query(user_id)} | {each: _on_cards(user_id, each) for each in _ON_CARDS}
    query = f"SELECT {', '.join(f'EXISTS ({each})' for each in queries.values())}, ?2"
    (row,) = await database.read(query, guild_id, user_id)
    return [source for source, has_games in zip(queries, row, strict=False) if has_games]


def _on_cards(user_id: int | None, source: Source) -> str:
    query = (
        f"SELECT id, played_at, FALSE FROM scorecards WHERE guild_id = ?1 AND source = '{source}' AND state = 'counted'"
    )
    if user_id is None:
        return query
    player = "SELECT id FROM club_players WHERE guild_id = ?1 AND user_id = ?2"
    return f"{query} AND ({player}) IN (SELECT value FROM json_each(players))"
