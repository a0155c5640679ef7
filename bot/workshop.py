"""Work that must stay off the event loop, and the order in which it is done."""

import asyncio
import contextlib
import heapq
import itertools
import math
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
    """For how many seconds a job lets later ones go first. So on a busy machine all but answers slow down evenly."""

    ANSWER = -math.inf  # to a press
    TURN = 0.0  # the panel of someone whose clock is running
    COMPUTER = 0.5
    POST = 1.0  # a new public message
    WATCHING = 5.0  # a picture that nobody must act on


class Workshop:
    """Draws and thinks for the open tables, one job at a time: more threads would only fight the loop for the GIL."""

    def __init__(self) -> None:
        self.worker = Worker("tables")
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()
        self._busy = False

    @contextlib.asynccontextmanager
    async def turn(self, urgency: Urgency) -> AsyncIterator[Worker]:
        """Look at the table once inside, so that the work is fresh; and await nothing there but the worker."""
        if self._busy:
            loop = asyncio.get_running_loop()
            called = loop.create_future()
            heapq.heappush(self._waiting, (loop.time() + urgency, next(self._arrivals), called))
            try:
                await called
            except asyncio.CancelledError:
                if not called.cancelled():
                    self._call_next()
                raise
        self._busy = True
        try:
            yield self.worker
        finally:
            self._call_next()

    def _call_next(self) -> None:
        while self._waiting:
            if not (called := heapq.heappop(self._waiting)[2]).cancelled():
                called.set_result(None)
                return
        self._busy = False
