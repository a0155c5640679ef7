"""What the rankings do when someone is forgotten."""

from bot.base.calendar import month_of
from bot.base.services import Services
from bot.base.store.database import Transaction
from bot.base.store.eraser import Eraser
from bot.features.ranks.store import held_tallies, honours


class RanksEraser(Eraser):
    def __init__(self, services: Services) -> None:
        self._services = services

    async def erase(self, transaction: Transaction, user_id: int, guild_id: int | None) -> None:
        await held_tallies.hold(transaction, user_id, guild_id)

    async def tidy(self, transaction: Transaction, guild_id: int) -> None:
        zone = (await self._services.choices.server(guild_id)).time_zone
        await honours.move_belts(transaction, guild_id, month_of(self._services.clock.now(), zone))
