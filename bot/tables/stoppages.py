"""The stretches of time in which players could not see the table, until they are credited to their clocks."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass


@dataclass
class _Stoppage:
    cause: Hashable
    users: Collection[int] | None  # None is everyone
    start: float
    end: float | None = None

    def holds(self, user_id: int) -> bool:
        return self.users is None or user_id in self.users


class Stoppages:
    def __init__(self) -> None:
        self._all: list[_Stoppage] = []

    def begin(self, cause: Hashable, users: Collection[int] | None, start: float) -> bool:
        """Returns whether it is new."""
        if self._open(cause):
            return False
        self._all.append(_Stoppage(cause, users, start))
        return True

    def end(self, cause: Hashable, now: float) -> bool:
        """Returns whether there was one."""
        if stoppage := self._open(cause):
            stoppage.end = now
        return stoppage is not None

    def add(self, users: Collection[int] | None, start: float, end: float) -> None:
        self._all.append(_Stoppage(None, users, start, end))

    def __bool__(self) -> bool:
        return any(each.end is None for each in self._all)

    def stops(self, user_id: int) -> bool:
        return any(each.end is None and each.holds(user_id) for each in self._all)

    def lost(self, user_id: int, since: float, now: float) -> float:
        """The seconds between two moments that are not yet credited. Where stoppages overlap, they count once."""
        total = 0.0
        counted_to = since
        for each in sorted(self._all, key=lambda each: each.start):
            end = now if each.end is None else min(each.end, now)
            if each.holds(user_id) and end > counted_to:
                total += max(0, end - max(each.start, counted_to))
                counted_to = end
        return total

    def credited(self) -> list[_Stoppage]:
        """Those that a change is about to credit. Pass them to `forget` once it is committed."""
        return self._all.copy()

    def forget(self, credited: list[_Stoppage], until: float) -> None:
        for each in credited:
            each.start = max(each.start, until)
        self._all = [each for each in self._all if each.end is None or each.end > each.start]

    def _open(self, cause: Hashable) -> _Stoppage | None:
        return next((each for each in self._all if each.cause == cause and each.end is None), None)
