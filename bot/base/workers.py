"""Work that must stay off the event loop, and the order in which it is done."""

import asyncio
import contextlib
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Worker:
    """One thread."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)

    async def __call__(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, partial(work, *args, **kwargs))

    def stop(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


class Urgency(float, Enum):
    """When work piles up, each kind gets turns in inverse proportion to its number. The first two never wait."""

    ANSWER = -math.inf  # to a press
    TURN = 0.0  # what someone whose clock is running cannot do without
    COMPUTER = 0.5
    POST = 1.0  # a new public message
    AWAITED = 2.0  # the picture of someone who must decide; its text has gone ahead
    PUBLIC = 4.0  # the public table, once it is there
    WATCHING = 5.0  # a panel between its player's turns
    SPARE = 30.0  # the broadcast


class Allowance:
    """CPU time that the process has to spare: it earns a share of each second, and spends what it uses."""

    MOST = 0.1  # so that a short rush is never slowed
    LEAST = -0.04  # so that even an overload lets some jobs through

    def __init__(self, share: float) -> None:
        self._share = share
        self._left = self.MOST
        self._at = time.perf_counter()
        self._used = time.process_time()

    def shortfall(self) -> float:
        """In seconds of waiting."""
        now = time.perf_counter()
        used = time.process_time()
        left = self._left + self._share * (now - self._at) - (used - self._used)
        self._left = max(self.LEAST, min(self.MOST, left))
        self._at = now
        self._used = used
        return max(0, -self._left / self._share)


class WorkQueue:
    """Draws and thinks for the open tables, one job at a time: more threads would only fight the loop for the GIL.

    Jobs that can wait leave the loop some idle time, so on a busy machine they slow down and presses do not.
    """

    def __init__(self, cpu_share: float) -> None:
        self.worker = Worker("tables")
        self._allowance = Allowance(cpu_share)
        self._waiting: dict[Urgency, deque[asyncio.Future[None]]] = {urgency: deque() for urgency in Urgency}
        self._served = dict.fromkeys(Urgency, 0.0)  # each turn adds its urgency, and the least goes next
        self._busy = False
        self._resting: asyncio.TimerHandle | None = None

    @contextlib.asynccontextmanager
    async def turn(self, urgency: Urgency) -> AsyncIterator[Worker]:
        """Look at the table once inside, so that the work is fresh; and await nothing there but the worker."""
        called = asyncio.get_running_loop().create_future()
        self._waiting[urgency].append(called)
        self._call_next()
        try:
            await called
            yield self.worker
        finally:
            if not called.cancelled():
                self._busy = False
                self._call_next()

    def _call_next(self, *, rested: bool = False) -> None:
        if rested:
            self._resting = None
        if self._busy or not (kinds := self._kinds_waiting()):
            return
        urgency = kinds[0]
        if urgency > Urgency.TURN:
            if not rested and not self._resting and (wait := self._allowance.shortfall()):
                self._resting = asyncio.get_running_loop().call_later(wait, partial(self._call_next, rested=True))
            if self._resting:
                return
            urgency = self._take_share(kinds)
        self._busy = True
        self._waiting[urgency].popleft().set_result(None)

    def _kinds_waiting(self) -> list[Urgency]:
        """The most urgent first."""
        for queue in self._waiting.values():
            while queue and queue[0].cancelled():
                queue.popleft()
        return [urgency for urgency, queue in self._waiting.items() if queue]

    def _take_share(self, kinds: list[Urgency]) -> Urgency:
        chosen = min(kinds, key=self._served.__getitem__)
        floor = self._served[chosen]  # a kind that had nothing to do has saved up nothing
        self._served = {urgency: max(served, floor) for urgency, served in self._served.items()}
        self._served[chosen] += chosen
        return chosen
