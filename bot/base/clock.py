"""Time, behind an interface so that tests can move it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

_BOOT = time.time() - time.monotonic()


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        """Seconds since the epoch. It runs evenly, even if the system's clock is set while the bot runs."""
        return _BOOT + time.monotonic()

    def call_at(self, moment: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(max(0, moment - self.now()), callback)


def by_system_clock(moment: float) -> float:
    """A `Clock`'s moment as people are told it: the system's clock may have been put right since the bot started."""
    return moment + round(time.time() - time.monotonic() - _BOOT)


def by_own_clock(moment: float) -> float:
    """A moment that people have named, as a `Clock` will count it."""
    return moment - by_system_clock(0)


class Alarm:
    """One timer that can be set again."""

    def __init__(self, clock: Clock, callback: Callable[[], object]) -> None:
        self._clock = clock
        self._callback = callback
        self._timer: Timer | None = None
        self._moment: float | None = None  # until it rings

    def set(self, moment: float | None) -> None:
        if moment == self._moment:
            return
        if self._timer:
            self._timer.cancel()
        self._moment = moment
        self._timer = None if moment is None else self._clock.call_at(moment, self._ring)

    def _ring(self) -> None:
        self._moment = None
        self._callback()


class StallWatch:
    """Notices when the whole bot has stood still, as under a long computation or on a frozen machine."""

    BEAT = 0.5
    STALL = 1.0  # seconds between two beats

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._beat_at: float | None = None  # None while it is not watching
        self._until = 0.0
        self.listeners: list[Callable[[float, float], None]] = []  # each is given a stall's start and end

    def watch_until(self, moment: float) -> None:
        self._until = max(self._until, moment)
        if self._beat_at is None and moment > self._clock.now():
            self._beat_at = self._clock.now()
            self._beat()

    def check(self) -> None:
        if (start := self._beat_at) is None:
            return
        end = self._clock.now()
        self._beat_at = end
        if end - start > self.STALL:
            for listener in self.listeners:
                listener(start, end)

    def _beat(self) -> None:
        self.check()
        now = self._clock.now()
        if now < self._until:
            self._clock.call_at(now + self.BEAT, self._beat)
        else:
            self._beat_at = None
