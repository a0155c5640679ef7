"""Sharing something scarce, so that one busy person or server holds up no other."""

import asyncio
import contextlib
import itertools
from collections.abc import AsyncIterator, Hashable
from dataclasses import dataclass


class SupersededError(Exception):
    """A newer request for the same thing has taken this one's place in the queue."""


@dataclass(eq=False)
class _Waiter:
    owners: tuple[Hashable, ...]
    subject: Hashable
    called: asyncio.Future[None]


class FairQueue:
    """One at a time. Next is the owner who was served longest ago: first by server, say, and then by person."""

    def __init__(self) -> None:
        self._waiting: list[_Waiter] = []
        self._served: dict[Hashable, int] = {}
        self._turns = itertools.count(1)
        self.busy = False

    @contextlib.asynccontextmanager
    async def turn(self, *owners: Hashable, subject: Hashable = None) -> AsyncIterator[None]:
        """Whoever is still waiting with the same `subject` gets a `SupersededError`."""
        if subject is not None:
            self._drop(subject)
        waiter = _Waiter(owners, subject, asyncio.get_running_loop().create_future())
        self._waiting.append(waiter)
        self._call_next()
        try:
            await waiter.called
            yield
        finally:
            if waiter.called.done() and not waiter.called.cancelled() and not waiter.called.exception():
                self.busy = False
                self._call_next()

    def _drop(self, subject: Hashable) -> None:
        for waiter in self._waiting:
            if waiter.subject == subject and not waiter.called.done():
                waiter.called.set_exception(SupersededError())

    def _call_next(self) -> None:
        if self.busy:
            return
        self._waiting = [waiter for waiter in self._waiting if not waiter.called.done()]
        if not self._waiting:
            self._served.clear()
            return
        waiter = min(self._waiting, key=lambda each: [self._served.get(owner, 0) for owner in each.owners])
        self._served.update(dict.fromkeys(waiter.owners, next(self._turns)))
        self.busy = True
        waiter.called.set_result(None)


class RateLimit:
    """Each key may have a burst at once, and earns one more every `interval` seconds."""

    def __init__(self, interval: float, burst: int) -> None:
        self._interval = interval
        self._burst = burst
        self._rested_at: dict[Hashable, float] = {}  # when each has its whole burst again; least recent first

    def take(self, key: Hashable) -> float:
        """Returns 0, or else how many seconds too early it is."""
        now = asyncio.get_running_loop().time()
        for rested in list(itertools.takewhile(lambda each: self._rested_at[each] <= now, self._rested_at)):
            del self._rested_at[rested]
        owed = max(0, self._rested_at.get(key, now) - now)
        early = owed - (self._burst - 1) * self._interval
        if early > 0:
            return early
        self._rested_at.pop(key, None)
        self._rested_at[key] = now + owed + self._interval
        return 0
