"""Telling a tap that was aimed at a question from a slip of the thumb."""

import asyncio
import contextlib
import math
from collections.abc import Iterator

from bot.base.errors import RefusalError
from bot.base.pacing import Rates

REACTION = 0.5  # of the time for a double tap


class TapGuard:
    """One player's. Its times are by the loop's clock."""

    def __init__(self, rates: Rates) -> None:
        self._rates = rates
        self._moved_at = -math.inf
        self._replacement = 0  # the latest question that took another's place
        self._replaced_at = -math.inf

    def is_too_soon_for(self, number: int) -> bool:
        """Whether a tap cannot have been aimed at this question: it is a double tap, or came before the eye could."""
        now = asyncio.get_running_loop().time()
        slip = self._rates.double_tap
        if now - self._moved_at < slip:
            return True
        return number == self._replacement and now - self._replaced_at < slip * REACTION

    def note_replacement(self, number: int) -> None:
        self._replacement = number
        self._replaced_at = asyncio.get_running_loop().time()

    @contextlib.contextmanager
    def moving(self) -> Iterator[None]:
        """Counts from the start, since a second tap can come while the first is being saved."""
        before = self._moved_at
        self._moved_at = asyncio.get_running_loop().time()
        try:
            yield
        except RefusalError:
            self._moved_at = before
            raise
