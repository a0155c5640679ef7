"""People's tries: at a day's deal, and at a hand of a finished game."""

from datetime import date
from typing import NamedTuple

from bot.base.store import marks
from bot.base.store.database import Database, Row, Transaction
from bot.features.daily.store.deals import IS_CURRENT, Deal

_TRIES = (
    "SELECT deal_id, day, par, deal_tries.user_id, name, username, deal_tries.game_id, points, ended_at"
    " FROM deals JOIN deal_tries ON deal_id = deals.id JOIN games ON games.id = deal_tries.game_id"
    " JOIN seats ON seats.game_id = games.id AND seats.user_id = deal_tries.user_id"
    f" WHERE (points IS NOT NULL OR {IS_CURRENT})"
)


class Try(NamedTuple):
    deal_id: int
    day: date
    par: int | None
    user_id: int
    name: str
    username: str
    game_id: int
    points: int | None  # None unless it is finished
    is_open: bool


class HandTry(NamedTuple):
    original_id: int
    hand: int
    seat: int
    is_finished: bool


# The day's deal


async def add(transaction: Transaction, deal: Deal, user_id: int, game_id: int) -> None:
    await transaction.execute("UPDATE deals SET is_begun = 1 WHERE id = ?", (deal.id,))
    await transaction.execute(
        "INSERT INTO deal_tries VALUES (?, ?, ?, ?, NULL)", (deal.id, user_id, deal.guild_id, game_id)
    )


async def finish(transaction: Transaction, game_id: int, points: int) -> None:
    """Whichever kind of try the game was."""
    await transaction.execute("UPDATE deal_tries SET points = ? WHERE game_id = ?", (points, game_id))
    await transaction.execute("UPDATE hand_tries SET is_finished = 1 WHERE game_id = ?", (game_id,))


async def between(database: Database, guild_id: int, first: date, last: date) -> list[Try]:
    """In the order that they ended. An unfinished one that came out of a backup is void."""
    query = f"{_TRIES} AND deals.guild_id = ? AND day BETWEEN ? AND ? ORDER BY ended_at, games.id"
    return list(map(_try, await database.read(query, guild_id, str(first), str(last))))


async def of_person(database: Database, guild_id: int, user_id: int, day: date) -> Try | None:
    query = f"{_TRIES} AND deals.guild_id = ? AND day = ? AND deal_tries.user_id = ?"
    return next(map(_try, await database.read(query, guild_id, str(day), user_id)), None)


async def of_game(database: Database, game_id: int) -> Try | None:
    return next(map(_try, await database.read(f"{_TRIES} AND deal_tries.game_id = ?", game_id)), None)


async def days_finished(database: Database, guild_id: int, user_id: int) -> set[date]:
    query = (
        "SELECT day FROM deal_tries CROSS JOIN deals ON id = deal_id"
        " WHERE user_id = ? AND deal_tries.guild_id = ? AND points IS NOT NULL"
    )
    return {date.fromisoformat(row[0]) for row in await database.read(query, user_id, guild_id)}


def _try(row: Row) -> Try:
    deal_id, day, par, user_id, name, username, game_id, points, ended_at = row
    return Try(deal_id, date.fromisoformat(day), par, user_id, name, username, game_id, points, ended_at is None)


# Those of people who have been forgotten


def _mark(key: str, deal_id: int, user_id: int) -> str:
    return marks.mark_of(key, f"deal/{deal_id}/{user_id}")


async def note_spent(transaction: Transaction, user_id: int, guild_id: int | None, since: date) -> None:
    query = (
        "SELECT id FROM deal_tries CROSS JOIN deals ON id = deal_id"
        " WHERE user_id = ? AND deals.guild_id = coalesce(?, deals.guild_id) AND day >= ?"
    )
    key = await marks.key_within(transaction)
    for (deal_id,) in await transaction.execute_fetchall(query, (user_id, guild_id, str(since))):
        await transaction.execute(
            "INSERT OR IGNORE INTO spent_tries VALUES (?, ?)", (deal_id, _mark(key, deal_id, user_id))
        )


async def is_spent(database: Database, deal: Deal, user_id: int) -> bool:
    mark = _mark(await marks.key_of(database), deal.id, user_id)
    return bool(await database.read("SELECT 1 FROM spent_tries WHERE deal_id = ? AND mark = ?", deal.id, mark))


async def drop_spent(database: Database, before: date) -> None:
    old = "FROM spent_tries WHERE (SELECT day FROM deals WHERE id = deal_id) < ?"
    if await database.read(f"SELECT 1 {old} LIMIT 1", str(before)):
        await database.write(f"DELETE {old}", str(before))


# A hand of a finished game


async def add_hand_try(transaction: Transaction, game_id: int, original_id: int, hand: int) -> None:
    await transaction.execute("INSERT INTO hand_tries VALUES (?, ?, ?, 0)", (game_id, original_id, hand))


async def hand_try(database: Database, game_id: int, user_id: int) -> HandTry | None:
    """Only if it is that person's."""
    query = (
        "SELECT original_id, hand, seat, is_finished FROM hand_tries JOIN seats USING (game_id)"
        " WHERE game_id = ? AND user_id = ?"
    )
    rows = await database.read(query, game_id, user_id)
    return HandTry(*rows[0]) if rows else None
