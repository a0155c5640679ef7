"""Par: what the strongest computer player makes of a deal, in a person's place."""

import asyncio
from weakref import WeakValueDictionary

from bot.base.services import Services
from bot.features.daily.store import deals
from bot.features.daily.store.deals import Deal
from bot.tables.state import DEFAULT_LEVEL
from bot.tables.store.games import step_row
from engine.duplicate.comparison import events_of, points_won
from engine.duplicate.script import play_next_hand
from engine.records.record import Step

PAR_LEVEL = "expert"
OPPONENTS = DEFAULT_LEVEL


class Pars:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by deal

    async def settle(self, deal: Deal) -> None:
        """Plays it once, and stores it. Each hand takes one of the server's turns at the study thread."""
        services = self._services
        async with self._turns.setdefault(deal.id, asyncio.Lock()):
            if (await deals.by_id(services.database, deal.id)).par is not None:
                return
            steps: list[Step] = []
            for _ in deal.script.hands:
                async with services.study_turns.turn(("server", deal.guild_id), "par"):
                    steps += await services.study(_play_hand, deal, steps)
            points = points_won(events_of(steps), deal.script.seat)
            await deals.save_par(services.database, deal, points, list(map(step_row, steps)))


def _play_hand(deal: Deal, earlier: list[Step]) -> list[Step]:
    return play_next_hand(deal.rules, deal.script, earlier, PAR_LEVEL, OPPONENTS)
