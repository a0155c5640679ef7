"""Notices a dead gateway within seconds. discord.py takes a minute, in which presses are lost and clocks would run."""

import contextlib
import time
from collections.abc import Callable

import discord

from bot.chat.trouble import FAILURES
from bot.chat.undocumented import last_heard, send_heartbeat

# Seconds without a word from Discord, before a heartbeat asks for one. Discord wants no early ones unless they are
# necessary, so the short wait is only for the end of a clock. Either way the clocks stop from the last word heard.
QUIET = 3.0
LONG_QUIET = 10.0
PATIENCE = 2.5
LAST_SECONDS = 8.0  # of a clock: time to ask and to miss the answer, with a check every second


class GatewayWatch:
    """One shard. Call `check` every second or so while a player's clock runs."""

    def __init__(
        self, client: discord.Client, shard_id: int, on_silent: Callable[[float], None], on_heard: Callable[[], None]
    ) -> None:
        """`on_silent` is told for how many seconds nothing has arrived."""
        self._client = client
        self._shard_id = shard_id
        self._on_silent = on_silent
        self._on_heard = on_heard
        self._asked_at = 0.0
        self.is_silent = False

    async def check(self, seconds_left: float) -> None:
        """`seconds_left` is on the clock that runs out first."""
        heard_at = last_heard(self._client, self._shard_id)
        if heard_at is None:
            return
        now = time.perf_counter()
        if heard_at < self._asked_at:
            if now - self._asked_at > PATIENCE and not self.is_silent:
                self.is_silent = True
                self._on_silent(now - heard_at)
        elif self.is_silent:
            self.is_silent = False
            self._on_heard()
        elif now - heard_at > (QUIET if seconds_left <= LAST_SECONDS else LONG_QUIET):
            self._asked_at = now
            with contextlib.suppress(*FAILURES, discord.ConnectionClosed):
                await send_heartbeat(self._client, self._shard_id)
