"""Belts, trophies, and the monthly contests that award the trophies."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.base.store.database import Database, Transaction
from bot.features.ranks.store.careers import Club
from bot.features.ranks.store.rankings import ALL_TIME, Ranking, rankings_of
from bot.tables.store.games import Setup

Kind = Literal["ranking", "tournament", "trophy", "league"]


class Honour(NamedTuple):
    kind: Kind
    period: str
    category: str = ""  # or the name of a league

    @property
    def look(self) -> Literal["belt", "trophy"]:
        """L6: the two belts look the same."""
        return "trophy" if self.kind in ("trophy", "league") else "belt"


class Contest(NamedTuple):
    guild_id: int
    month: str
    channel_id: int
    language: str
    awarded: bool


async def honours_of(database: Database, club: Club, user_id: int) -> list[Honour]:
    """Belts before trophies (L8), and the latest first."""
    query = (
        "SELECT kind, period, category FROM honours INDEXED BY honours_of_people"
        " WHERE user_id = ? AND guild_id = ? AND (seats = ? OR kind = 'league')"
        " ORDER BY kind IN ('trophy', 'league'), kind = 'ranking', period DESC, rowid"
    )
    return [Honour(*row) for row in await database.read(query, user_id, *club)]


async def bestow(transaction: Transaction, club: Club, user_id: int, honour: Honour) -> None:
    await transaction.execute("INSERT INTO honours VALUES (?, ?, ?, ?, ?, ?)", (*club, user_id, *honour))


async def move_belts(transaction: Transaction, guild_id: int, month: str) -> None:
    await transaction.execute("DELETE FROM honours WHERE guild_id = ? AND kind = 'ranking'", (guild_id,))
    await _honour_leaders(transaction, [*rankings_of(guild_id, ALL_TIME), *rankings_of(guild_id, month)], "ranking")


async def _honour_leaders(transaction: Transaction, rankings: Iterable[Ranking], kind: Kind) -> None:
    for ranking in rankings:
        if leader := await ranking.leader(transaction):
            await bestow(transaction, ranking.club, leader, Honour(kind, ranking.period, ranking.category))


async def note_contest(transaction: Transaction, setup: Setup, month: str) -> None:
    await transaction.execute(
        "INSERT INTO contests (guild_id, month, channel_id, language) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET channel_id = excluded.channel_id, language = excluded.language",
        (setup.guild_id, month, setup.channel_id, setup.language),
    )


async def open_contests(database: Database) -> list[Contest]:
    """The oldest first."""
    query = (
        "SELECT guild_id, month, channel_id, language, awarded FROM contests INDEXED BY open_contests"
        " WHERE NOT announced ORDER BY month"
    )
    return [Contest(*row) for row in await database.read(query)]


async def award_trophies(transaction: Transaction, contest: Contest) -> None:
    claim = "UPDATE contests SET awarded = 1 WHERE guild_id = ? AND month = ? AND NOT awarded"
    if (await transaction.execute(claim, (contest.guild_id, contest.month))).rowcount:
        await _honour_leaders(transaction, rankings_of(contest.guild_id, contest.month), "trophy")


async def trophies_of(database: Database, contest: Contest) -> list[tuple[Ranking, int]]:
    """Each with its winner."""
    query = "SELECT * FROM honours WHERE guild_id = ? AND kind = 'trophy' AND period = ? ORDER BY rowid"
    return [
        (Ranking(Club(contest.guild_id, row["seats"]), contest.month, row["category"]), row["user_id"])
        for row in await database.read(query, contest.guild_id, contest.month)
    ]


async def mark_announced(database: Database, contest: Contest) -> None:
    statement = "UPDATE contests SET announced = 1 WHERE guild_id = ? AND month = ?"
    await database.write(statement, contest.guild_id, contest.month)
