"""Time, behind an interface so that tests can move it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        """Seconds since the epoch."""
        return time.time()

    def call_at(self, moment: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(max(0, moment - self.now()), callback)


class Alarm:
    """One timer that can be set again."""

    def __init__(self, clock: Clock, callback: Callable[[], object]) -> None:
        self._clock, self._callback = clock, callback
        self._timer: Timer | None = None

    def set(self, moment: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if moment is None else self._clock.call_at(moment, self._callback)
