"""Whether the bot is crowded: whether work for one table or person could keep another waiting."""

import math
import time
from collections.abc import Callable

COMPANY_LASTS = 900.0  # seconds from a server's latest command or press


class Company:
    def __init__(self) -> None:
        self.count_tables: Callable[[], int] = lambda: 0
        self._latest_server: int | None = None
        self._latest_at = -math.inf
        self._other_at = -math.inf  # of the latest call from any other server

    def note_call(self, guild_id: int) -> None:
        if guild_id != self._latest_server:
            self._latest_server = guild_id
            self._other_at = self._latest_at
        self._latest_at = time.monotonic()

    def is_crowded(self) -> bool:
        return self.count_tables() > 1 or time.monotonic() < self._other_at + COMPANY_LASTS
