"""The loop behind each message: send the latest state, drop those in between, and never give up."""

import asyncio
import contextlib
import logging
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator

from bot.base.clock import Alarm
from bot.base.errors import RefusalError
from bot.base.services import Services
from bot.chat.retries import Retries
from bot.chat.trouble import FAILURES, name_of
from bot.tables.table import Table

SLOW = 2.5  # seconds after which a request is the first sign of an outage
log = logging.getLogger(__name__)


class Presenter(ABC):
    """Its task lives only while there is something to send."""

    def __init__(self, services: Services, table: Table) -> None:
        self.services = services
        self.table = table
        self.retries = Retries()
        self.on_idle: Callable[[], None] = lambda: None
        self._dirty = False
        self._running = False
        self._resting = False  # after several failures
        self._rest = Alarm(services.clock, self.try_now)

    @abstractmethod
    async def update(self) -> None:
        """Takes the next step towards a true message. If that raises, it is tried again."""

    @property
    def is_idle(self) -> bool:
        return not self._running and not self._resting

    def wake(self) -> None:
        self._dirty = True
        if self.is_idle:
            self._running = True
            self.services.spawn(self._run())

    def try_now(self) -> None:
        """Cuts a rest short."""
        self._resting = False
        self._rest.set(None)
        self.wake()

    @contextlib.contextmanager
    def showing_to(self, users: Collection[int] | None) -> Iterator[None]:
        """Around a request. While it is slow or has failed, these people's clocks stand; None is everyone."""
        began = self.services.clock.now()
        slow = asyncio.get_running_loop().call_later(SLOW, self.table.cannot_see, self, users, began)
        try:
            yield
        except FAILURES:
            self.table.cannot_see(self, users, began)
            raise
        finally:
            slow.cancel()
        self.caught_up()

    def caught_up(self) -> None:
        self.retries = Retries()
        self.table.can_see(self)

    async def _run(self) -> None:
        try:
            while self._dirty and not self._resting and not self.table.is_asleep:
                self._dirty = False
                try:
                    await self.update()
                except Exception as error:
                    await self._back_off(error)
        finally:
            self._running = False
        if self.is_idle:
            self.on_idle()

    async def _back_off(self, error: Exception) -> None:
        was_quick = self.retries.is_quick
        self.retries = self.retries.after_failure()
        self._dirty = True
        what = f"a message of table {self.table.snapshot.setup.id}"
        if not isinstance(error, (*FAILURES, sqlite3.DatabaseError, RefusalError)):
            if self.retries.failures == 1:
                log.error("%s could not be made", what, exc_info=error)
        elif was_quick and not self.retries.is_quick:
            log.warning("%s keeps failing (%s), and will be tried until it goes through", what, name_of(error))
        wait = self.retries.wait(self.services.rates.retry)
        if self.retries.is_quick:
            await asyncio.sleep(wait)
        else:
            self._resting = True
            self._rest.set(self.services.clock.now() + wait)
