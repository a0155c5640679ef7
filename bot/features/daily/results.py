"""What becomes of a try when its game ends, and when its person is forgotten."""

from datetime import date, timedelta

from bot.base.calendar import day_of
from bot.base.clock import Clock
from bot.base.store.database import Database, Transaction
from bot.base.store.eraser import Eraser
from bot.features.daily.store import tries
from bot.tables.hooks import GameEnd
from engine.duplicate.comparison import points_won


async def record(transaction: Transaction, end: GameEnd) -> None:
    assert end.setup.script
    await tries.finish(transaction, end.setup.id, points_won(end.events, end.setup.script.seat))


class TryEraser(Eraser):
    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    async def erase(self, transaction: Transaction, user_id: int, guild_id: int | None) -> None:
        await tries.note_spent(transaction, user_id, guild_id, _earliest_today(self._clock.now()))


async def drop_old_marks(database: Database, now: float) -> None:
    await tries.drop_spent(database, _earliest_today(now))


def _earliest_today(now: float) -> date:
    """No earlier day's deal can be begun, in any time zone."""
    return day_of(now, "UTC") - timedelta(days=1)
