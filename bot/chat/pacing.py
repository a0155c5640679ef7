"""Keeping under Discord's rates by looking ahead, which discord.py does not do."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass, field


class Pacer:
    """Lets its users through one at a time, in order, with a rest after each."""

    def __init__(self, rest: float) -> None:
        self.rest = rest
        self._turn = asyncio.Lock()
        self._free_at = 0.0

    @contextlib.asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        async with self._turn:
            if (wait := self._free_at - loop.time()) > 0:
                await asyncio.sleep(wait)
            try:
                yield
            finally:
                self._free_at = loop.time() + self.rest

    async def wait(self) -> None:
        async with self.turn():
            pass

    @property
    def idle(self) -> bool:
        return not self._turn.locked() and self._free_at < asyncio.get_running_loop().time()


@dataclass
class Rates:
    """Seconds between requests, and how hard the process works."""

    overall: float = 1 / 40  # Discord allows 50 a second outside interactions, for all of a bot's processes
    channel: float = 1.02  # about 5 in 5 s
    token: float = 0.52  # about 5 in 2 s, of which discord.py sleeps on the last
    retry: float = 1.0  # after a server error; it doubles
    cpu_share: float = 0.8  # of one core, past which work that can wait does
    _channels: dict[int, Pacer] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.requests = Pacer(self.overall)
        self.table_edits = Pacer(self.overall * 1.5)  # so that a new message never queues behind every table

    def share(self, fraction: float) -> None:
        """This process has only a part of the bot's shards."""
        self.requests.rest = self.overall / fraction
        self.table_edits.rest = self.overall * 1.5 / fraction

    def of_channel(self, channel_id: int) -> Pacer:
        if channel_id not in self._channels:
            self._channels = {key: pacer for key, pacer in self._channels.items() if not pacer.idle}
            self._channels[channel_id] = Pacer(self.channel)
        return self._channels[channel_id]
