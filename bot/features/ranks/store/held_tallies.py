"""A forgotten player's totals in a month whose trophies are yet to be won, kept under a mark until they are."""

from bot.base.store import marks
from bot.base.store.database import Transaction

_TOTALS = ("games", "result", "places", "chips", "comebacks", "yakuman")


def _mark(key: str, guild_id: int, month: str, user_id: int) -> str:
    return marks.mark_of(key, f"tally/{guild_id}/{month}/{user_id}")


async def hold(transaction: Transaction, user_id: int, guild_id: int | None) -> None:
    """Before their results are deleted, in one server or with None in all."""
    query = (
        "SELECT guild_id, month, seats, count(*), sum(result), sum(place), sum(chips), sum(comeback), sum(yakuman)"
        " FROM results JOIN contests USING (guild_id, month)"
        " WHERE user_id = ? AND guild_id = coalesce(?, guild_id) AND NOT awarded GROUP BY 1, 2, 3"
    )
    key = await marks.key_within(transaction)
    for server, month, seats, *totals in await transaction.execute_fetchall(query, (user_id, guild_id)):
        where = server, month, seats, _mark(key, server, month, user_id)
        await transaction.execute(
            "UPDATE held_tallies SET is_given_back = 0 WHERE (guild_id, period, seats, mark) = (?, ?, ?, ?)", where
        )
        await transaction.execute(
            "INSERT INTO held_tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", (*where, *totals)
        )


async def give_back(transaction: Transaction, guild_id: int) -> None:
    """To those who are in the month's ranking again. Call it after a tally, and before anyone is honoured."""
    query = (
        "SELECT period, seats, user_id FROM tallies WHERE guild_id = ?1"
        " AND (seats, period) IN (SELECT seats, period FROM held_tallies WHERE guild_id = ?1 AND NOT is_given_back)"
    )
    key = await marks.key_within(transaction)
    ranked = [
        (guild_id, month, seats, _mark(key, guild_id, month, user_id), user_id)
        for month, seats, user_id in await transaction.execute_fetchall(query, (guild_id,))
    ]
    theirs = "(guild_id, period, seats, mark) = (?1, ?2, ?3, ?4) AND NOT is_given_back"
    await transaction.executemany(
        f"INSERT INTO tallies SELECT guild_id, seats, period, ?5, {', '.join(_TOTALS)} FROM held_tallies WHERE {theirs}"
        f" ON CONFLICT DO UPDATE SET {', '.join(f'{total} = {total} + excluded.{total}' for total in _TOTALS)}",
        ranked,
    )
    await transaction.executemany(
        f"UPDATE held_tallies SET is_given_back = 1 WHERE {theirs}", [each[:4] for each in ranked]
    )
