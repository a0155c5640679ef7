"""Work that is done by the clock, on each quarter of an hour and at the start.

A chore asks the database what is due, so whatever fell due while the bot was down is done once when it returns.
"""

import logging
import sqlite3
from collections.abc import Awaitable, Callable

from bot.base.clock import Alarm
from bot.base.hindrance import UntoldError
from bot.base.services import Services

TICK = 15 * 60  # every time zone's hours begin on a quarter of an hour
RETRY = 60
log = logging.getLogger(__name__)

Chore = Callable[[float], Awaitable[None]]  # it is given the time


class Chores:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._chores: list[Chore] = []
        self._alarm = Alarm(services.clock, self.start)
        self._again = False

    def add(self, *chores: Chore) -> None:
        """They are done in the order added."""
        self._chores += chores

    def start(self) -> None:
        self._services.spawn(self._tick())

    async def attempt(self, part: Awaitable[None]) -> None:
        """For one server's part of a chore, so that its trouble holds up no other."""
        try:
            await part
        except (sqlite3.DatabaseError, UntoldError) as error:
            log.warning("a chore will be tried again: %s", error)
            self._again = True
        except Exception:
            log.exception("a chore failed")

    async def _tick(self) -> None:
        now = self._services.clock.now()
        self._again = False
        for chore in self._chores:
            await self.attempt(chore(now))
        next_tick = now - now % TICK + TICK
        self._alarm.set(min(next_tick, now + RETRY) if self._again else next_tick)
