"""How many reports each person has sent lately, and which game a report is about."""

from dataclasses import dataclass

from bot.base.errors import RefusalError
from bot.base.store import marks
from bot.base.store.database import Database, Transaction
from bot.tables.store.games import Setup, setup_from

MOST_REPORTS = 3
PERIOD = 24 * 60 * 60


@dataclass(frozen=True)
class ReportSettings:
    report_channel: int | None = None


async def claim(database: Database, guild_id: int, user_id: int, now: float) -> float | None:
    """Counts a report. If the person has none left, returns instead when they will have one."""
    async with database.transaction() as transaction:
        await transaction.execute("DELETE FROM reports WHERE sent_at <= ?", (now - PERIOD,))
        sender = await _sender(transaction, guild_id, user_id)
        query = "SELECT sent_at FROM reports WHERE guild_id = ? AND sender = ?"
        sent: list[float] = [row[0] for row in await transaction.execute_fetchall(query, (guild_id, sender))]
        if len(sent) >= MOST_REPORTS:
            return min(sent) + PERIOD
        await transaction.execute("INSERT INTO reports VALUES (?, ?, ?)", (guild_id, sender, now))
    return None


async def release(database: Database, guild_id: int, user_id: int) -> None:
    """Gives back the latest claim, for a report that did not arrive."""
    latest = "SELECT max(rowid) FROM reports WHERE guild_id = ? AND sender = ?"
    async with database.transaction() as transaction:
        sender = await _sender(transaction, guild_id, user_id)
        await transaction.execute(f"DELETE FROM reports WHERE rowid = ({latest})", (guild_id, sender))


async def _sender(transaction: Transaction, guild_id: int, user_id: int) -> str:
    """A mark and not an id, so that forget-me has nothing to erase, and gives no more reports."""
    return marks.mark_of(await marks.key_within(transaction), f"reporter/{guild_id}/{user_id}")


async def game_of(database: Database, guild_id: int, player: int, reporter: int, named: int | None) -> Setup | None:
    """The named game, or else the latest that the two shared, or else the player's latest."""
    rows = await database.read(
        "SELECT games.* FROM seats AS theirs CROSS JOIN games ON id = theirs.game_id"
        " WHERE theirs.user_id = ? AND guild_id = ? AND id = coalesce(?, id) AND script IS NULL"
        " ORDER BY EXISTS (SELECT * FROM seats WHERE game_id = id AND user_id = ?) DESC, id DESC LIMIT 1",
        *(player, guild_id, named, reporter),
    )
    if named and not rows:
        raise RefusalError("not_in_game", user=player, game=named)
    return setup_from(rows[0]) if rows else None
