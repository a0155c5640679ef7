"""The loop behind each message: send the latest state, and drop those in between."""

import asyncio
import sqlite3
from abc import ABC, abstractmethod

from bot.chat.trouble import FAILURES, Trouble, trouble_of
from bot.errors import RefusalError
from bot.tables.runner import Runner

LONGEST_BACK_OFF = 30.0


class Writer(ABC):
    """Its task lives only while there is something to send."""

    def __init__(self, runner: Runner) -> None:
        self.runner, self.services = runner, runner.services
        self._dirty = self._running = False

    def wake(self) -> None:
        self._dirty = True
        if not self._running:
            self._running = True
            self.services.spawn(self._run())

    @abstractmethod
    async def write(self) -> None:
        """Brings the message up to date."""

    @abstractmethod
    async def cope(self, trouble: Trouble) -> bool:
        """Deals with a refusal by Discord. Returns False for one that it does not expect."""

    @abstractmethod
    def give_up(self) -> None:
        """Called while handling an error that nothing foresaw."""

    async def _run(self) -> None:
        back_off = self.services.rates.retry
        try:
            while self._dirty:
                self._dirty = False
                if await self._attempt():
                    back_off = self.services.rates.retry
                else:
                    await asyncio.sleep(back_off)
                    self._dirty, back_off = True, min(2 * back_off, LONGEST_BACK_OFF)
        except Exception:
            self._running = False
            self.give_up()
        else:
            self._running = False

    async def _attempt(self) -> bool:
        """False if it is worth trying again later."""
        try:
            try:
                await self.write()
            except FAILURES as error:
                if (trouble := trouble_of(error)) is Trouble.PASSING:
                    return False
                if not await self.cope(trouble):
                    raise
        except (sqlite3.OperationalError, RefusalError):  # the database cannot write just now
            return False
        return True
