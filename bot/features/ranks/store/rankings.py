"""The rankings (L6, L7). They read running totals, so their cost grows with the players and not with the games."""

from typing import NamedTuple

from bot.base.store.database import Database, Transaction
from bot.features.ranks.store.careers import Club

ALL_TIME = "all"
SEATS = (4, 3)
GAMES_FOR_MEAN_PLACE = 5


class _Category(NamedTuple):
    """Pieces of SQL over `tallies`."""

    value: str
    order: str  # lowest first
    listed: str


_CATEGORIES = {
    "result": _Category("result", "-result, games", "1"),
    "place": _Category("1.0 * places / games", "1.0 * places / games, -games", f"games >= {GAMES_FOR_MEAN_PLACE}"),
    "chips": _Category("chips", "-chips, games", "chips <> 0"),
    "comebacks": _Category("comebacks", "-comebacks, games", "comebacks > 0"),
    "yakuman": _Category("yakuman", "-yakuman, games", "yakuman > 0"),
}
CATEGORIES = tuple(_CATEGORIES)


class Entry(NamedTuple):
    position: int  # from 1
    user_id: int
    value: float
    games: int


class Ranking(NamedTuple):
    club: Club
    period: str  # a month, or ALL_TIME
    category: str

    @property
    def _rows(self) -> str:
        listed = _CATEGORIES[self.category].listed
        return f"FROM tallies WHERE guild_id = ?1 AND seats = ?2 AND period = ?3 AND {listed}"

    @property
    def _order(self) -> str:
        return f"{_CATEGORIES[self.category].order}, -result, user_id"

    @property
    def _entries(self) -> str:
        return f"SELECT user_id, {_CATEGORIES[self.category].value}, games {self._rows}"

    async def has_games(self, database: Database) -> bool:
        query = "SELECT 1 FROM tallies WHERE guild_id = ? AND seats = ? AND period = ? LIMIT 1"
        return bool(await database.read(query, *self.club, self.period))

    async def size(self, database: Database) -> int:
        return int((await database.read(f"SELECT count(*) {self._rows}", *self.club, self.period))[0][0])

    async def entries(self, database: Database, skip: int, most: int) -> list[Entry]:
        query = f"{self._entries} ORDER BY {self._order} LIMIT ?4 OFFSET ?5"
        rows = await database.read(query, *self.club, self.period, most, skip)
        return [Entry(position, *row) for position, row in enumerate(rows, skip + 1)]

    async def entry_of(self, database: Database, user_id: int) -> Entry | None:
        ahead = (
            f"SELECT count(*) {self._rows} AND ({self._order}) < (SELECT {self._order} {self._rows} AND user_id = ?4)"
        )
        query = f"SELECT 1 + ({ahead}), * FROM ({self._entries} AND user_id = ?4)"
        return next((Entry(*row) for row in await database.read(query, *self.club, self.period, user_id)), None)

    async def leader(self, transaction: Transaction) -> int | None:
        query = f"SELECT user_id {self._rows} ORDER BY {self._order} LIMIT 1"
        return next((row[0] for row in await transaction.execute_fetchall(query, (*self.club, self.period))), None)


def rankings_of(guild_id: int, period: str) -> list[Ranking]:
    return [Ranking(Club(guild_id, seats), period, category) for seats in SEATS for category in CATEGORIES]


async def games_waiting(database: Database, club: Club) -> int:
    query = (
        "SELECT count(DISTINCT game_id) FROM results INDEXED BY untallied_results"
        " WHERE NOT tallied AND guild_id = ? AND seats = ?"
    )
    return int((await database.read(query, *club))[0][0])


async def servers_waiting(database: Database) -> dict[int, float]:
    """By server, when the oldest game that its rankings lack was finished."""
    query = "SELECT guild_id, min(ended_at) FROM results INDEXED BY untallied_results WHERE NOT tallied GROUP BY 1"
    return {row[0]: row[1] for row in await database.read(query)}


async def tally(transaction: Transaction, guild_id: int, hour: float, month: str) -> None:
    """Adds the games that ended before this hour, or in an earlier month than this."""
    results = "results INDEXED BY untallied_results"
    due = "NOT tallied AND guild_id = ? AND (ended_at < ? OR month < ?)"
    totals = ("games", "result", "places", "chips", "comebacks", "yakuman")
    for period in "month", f"'{ALL_TIME}'":
        await transaction.execute(
            f"INSERT INTO tallies SELECT guild_id, seats, {period}, user_id, count(*), sum(result), sum(place),"
            f" sum(chips), sum(comeback), sum(yakuman) FROM {results} WHERE {due} GROUP BY 2, 3, 4"
            f" ON CONFLICT DO UPDATE SET {', '.join(f'{total} = {total} + excluded.{total}' for total in totals)}",
            (guild_id, hour, month),
        )
    await transaction.execute(f"UPDATE {results} SET tallied = 1 WHERE {due}", (guild_id, hour, month))
