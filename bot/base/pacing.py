"""Keeping under Discord's rates by looking ahead, which discord.py does not do."""

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncIterator, Hashable
from dataclasses import dataclass, field

from bot.base.fairness import FairQueue, RateLimit

LOBBIES_AT_ONCE = 3
STUDIES_AT_ONCE = 10
REQUESTS_A_WINDOW = 4  # with one token


class Pacer:
    """Lets its users through one at a time, with a rest after each. Owners take turns."""

    def __init__(self, rest: float) -> None:
        self.rest = rest
        self._queue = FairQueue()
        self._free_at = 0.0
        self._lent_at = 0.0
        self._borrowers = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def turn(self, *owners: Hashable) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        async with self._queue.turn(*owners):
            if (wait := self._free_at - loop.time()) > 0:
                await asyncio.sleep(wait)
            try:
                yield
            finally:
                self._free_at = loop.time() + self.rest

    async def wait(self) -> None:
        async with self.turn():
            pass

    async def wait_for_spare(self) -> None:
        """Waits until a whole turn has gone unused, and uses that one. So no rest follows, and nobody waits for it."""
        loop = asyncio.get_running_loop()
        async with self._borrowers:
            while self._queue.busy or loop.time() < self._spare_at:
                await asyncio.sleep(max(self._spare_at - loop.time(), self.rest / 4))
            self._lent_at = loop.time()

    @property
    def _spare_at(self) -> float:
        return max(self._free_at, self._lent_at) + self.rest

    @property
    def idle(self) -> bool:
        is_wanted = self._queue.busy or self._borrowers.locked()
        return not is_wanted and self._spare_at < asyncio.get_running_loop().time()


class TokenPacer:
    """The latest requests that were made with one panel's interaction tokens."""

    def __init__(self, seconds_a_request: float) -> None:
        self._window = REQUESTS_A_WINDOW * seconds_a_request
        self._sent: deque[tuple[str, float]] = deque(maxlen=REQUESTS_A_WINDOW)

    def note(self, token: str) -> None:
        self._sent.append((token, asyncio.get_running_loop().time()))

    def rest(self, token: str, spare: int) -> float:
        """Seconds until a request leaves room for `spare` more."""
        allowed = REQUESTS_A_WINDOW - spare
        times = [at for used, at in self._sent if used == token]
        if len(times) < allowed:
            return 0
        return max(0, times[-allowed] + self._window - asyncio.get_running_loop().time())


@dataclass
class Rates:
    """Seconds between requests, and how hard the process works. The limits on people scale with Discord's."""

    overall: float = 1 / 40  # Discord allows 50 a second outside interactions, for all of a bot's processes
    channel: float = 1.1  # about 5 in 5 s
    token: float = 0.52  # about 5 in 2 s, of which discord.py sleeps on the last
    retry: float = 1.0  # after a failure; it doubles
    cpu_share: float = 0.8  # of one core, past which work that can wait does
    _channels: dict[Hashable, Pacer] = field(default_factory=dict)
    _after_sweep: int = 0

    def __post_init__(self) -> None:
        self.requests = Pacer(self.overall)
        self.table_edits = Pacer(self.overall * 1.5)  # so that a new message never queues behind every table
        self.lobbies = RateLimit(10 * self.channel, LOBBIES_AT_ONCE)  # a tenth of a channel's rate for one person
        self.studies = RateLimit(self.token / 2, STUDIES_AT_ONCE)
        self.double_tap = self.token  # seconds within which a person's second tap can be a slip of the thumb

    def share(self, fraction: float) -> None:
        """This process has only a part of the bot's shards."""
        self.requests.rest = self.overall / fraction
        self.table_edits.rest = self.overall * 1.5 / fraction

    def of_channel(self, channel_id: int) -> Pacer:
        return self._pacer(channel_id, self.channel)

    def of_old_messages(self, channel_id: int) -> Pacer:
        """Messages over an hour old can be edited about 3 times in 6 s."""
        return self._pacer(("old", channel_id), 2 * self.channel)

    def _pacer(self, key: Hashable, rest: float) -> Pacer:
        if key not in self._channels:
            self._sweep()
            self._channels[key] = Pacer(rest)
        return self._channels[key]

    def _sweep(self) -> None:
        """Only once they have doubled, since it looks at them all."""
        if len(self._channels) > 2 * self._after_sweep:
            self._channels = {key: pacer for key, pacer in self._channels.items() if not pacer.idle}
            self._after_sweep = len(self._channels)
