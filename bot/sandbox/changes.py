"""Waiting for something to become true, without polling."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Changes:
    def __init__(self) -> None:
        self.count = 0
        self._next = asyncio.Event()

    def announce(self) -> None:
        self.count += 1
        self._next.set()
        self._next = asyncio.Event()

    async def wait(self, predicate: Callable[[], T], timeout: float) -> T:
        """The predicate's first true value, or its last one when time is up."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while not (value := predicate()):
                    await self._next.wait()
                return value
        return predicate()
