"""The order in which the open tables' pictures are drawn, and their computer players think."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import AsyncIterator
from functools import partial

from bot.base.workers import Urgency, Worker
from bot.base.workers.pool import Pool

ONLOOKERS_SHARE = 0.5  # of the room, for work that no decision waits for
SLOW_LOOP = 0.04  # seconds for one pass of the event loop


class Allowance:
    """CPU time that the process has to spare: it earns a share of each second, and spends what it uses."""

    MOST = 0.1  # so that a short rush is never slowed
    LEAST = -0.04  # so that even an overload lets some jobs through

    def __init__(self, share: float) -> None:
        self._share = share
        self._left = self.MOST
        self._at = time.perf_counter()
        self._used = time.process_time()

    def use_up(self) -> None:
        self._left = self.LEAST
        self._at = time.perf_counter()
        self._used = time.process_time()

    def shortfall(self) -> float:
        """In seconds of waiting."""
        now = time.perf_counter()
        if self._left > 2 * (now - self._at):  # it cannot have been spent yet, and asking the system is not free
            return 0
        used = time.process_time()
        left = self._left + self._share * (now - self._at) - (used - self._used)
        self._left = max(self.LEAST, min(self.MOST, left))
        self._at = now
        self._used = used
        return max(0, -self._left / self._share)


class WorkQueue:
    """Gives out as many turns at once as its pool has room for.

    Jobs that can wait leave the loop some idle time, so on a busy machine they slow down and presses do not.
    """

    def __init__(self, pool: Pool, cpu_share: float) -> None:
        self.pool = pool
        self._allowance = Allowance(cpu_share)
        self._waiting: dict[Urgency, deque[asyncio.Future[float]]] = {urgency: deque() for urgency in Urgency}
        self._served = dict.fromkeys(Urgency, 0.0)  # each turn adds its urgency, and the least goes next
        self._taken: list[Urgency] = []
        self._resting: asyncio.TimerHandle | None = None

    @property
    def is_behind(self) -> bool:
        """Otherwise, a job that needs no worker need take no turn."""
        return any(self._waiting.values()) or bool(self._allowance.shortfall())

    @contextlib.asynccontextmanager
    async def turn(self, urgency: Urgency) -> AsyncIterator[Worker]:
        """Look at the table once inside, so that the work is fresh; and await nothing there but the worker."""
        loop = asyncio.get_running_loop()
        called: asyncio.Future[float] = loop.create_future()
        self._waiting[urgency].append(called)
        self._call_next()
        try:
            called_at = await called
            if loop.time() - called_at > SLOW_LOOP:  # other programs may have the cores, which its own CPU time hides
                self._allowance.use_up()
            yield self.pool
        finally:
            if not called.cancelled():
                self._taken.remove(urgency)
                self._call_next()

    def _call_next(self, *, rested: bool = False) -> None:
        if rested:
            self._resting = None
        while kinds := self._kinds_with_room():
            urgency = kinds[0]
            if urgency > Urgency.TURN:
                if not rested and not self._resting and (wait := self._allowance.shortfall()):
                    self.pool.note_strain()
                    self._resting = asyncio.get_running_loop().call_later(wait, partial(self._call_next, rested=True))
                if self._resting:
                    return
                urgency = self._take_share(kinds)
            self._taken.append(urgency)
            self._waiting[urgency].popleft().set_result(asyncio.get_running_loop().time())

    def _kinds_with_room(self) -> list[Urgency]:
        """Of those that wait, the most urgent first."""
        kinds = []
        for urgency, queue in self._waiting.items():
            while queue and queue[0].cancelled():
                queue.popleft()
            if queue:
                kinds.append(urgency)
        if not kinds or len(self._taken) >= (room := self.pool.room):
            return []
        if sum(urgency > Urgency.AWAITED for urgency in self._taken) >= room * ONLOOKERS_SHARE:
            return [urgency for urgency in kinds if urgency <= Urgency.AWAITED]
        return kinds

    def _take_share(self, kinds: list[Urgency]) -> Urgency:
        chosen = min(kinds, key=lambda urgency: self._served[urgency] + urgency)
        self._served[chosen] += chosen
        floor = min(self._served[urgency] for urgency in kinds)
        for urgency, served in self._served.items():  # a kind that has nothing to do saves up nothing
            if served < floor:
                self._served[urgency] = floor
        return chosen
