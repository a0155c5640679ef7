"""Logs that wait to be told who is who: one for each person, in memory only."""

import contextlib
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass

from bot.base.clock import Clock, Timer
from bot.base.store.eraser import Eraser
from bot.features.leagues.commands.recording import Report
from bot.features.leagues.site_logs import SiteLog
from bot.features.leagues.store.club_players import ClubPlayer

LIFE = 15 * 60
MOST_HELD = 100


@dataclass
class WaitingLog:
    report: Report
    log: SiteLog
    players: list[ClubPlayer | None]  # by seat; None will be a guest under the log's name


class WaitingLogs(Eraser):
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._held: dict[tuple[int, int], tuple[WaitingLog, Timer]] = {}  # by server and user, the oldest first

    def hold(self, guild_id: int, user_id: int, waiting: WaitingLog) -> None:
        self.drop(guild_id, user_id)
        if len(self._held) == MOST_HELD:
            self.drop(*next(iter(self._held)))
        expiry = self._clock.call_at(self._clock.now() + LIFE, lambda: self.drop(guild_id, user_id))
        self._held[guild_id, user_id] = (waiting, expiry)

    def of(self, guild_id: int, user_id: int) -> WaitingLog | None:
        return self._held[guild_id, user_id][0] if (guild_id, user_id) in self._held else None

    def drop(self, guild_id: int, user_id: int) -> None:
        if held := self._held.pop((guild_id, user_id), None):
            held[1].cancel()

    def drop_server(self, guild_id: int) -> None:
        for server, user_id in list(self._held):
            if server == guild_id:
                self.drop(server, user_id)

    @contextlib.asynccontextmanager
    async def around(self, user_id: int, guild_id: int | None, servers: Collection[int]) -> AsyncIterator[None]:
        """Anyone's log may name them."""
        yield
        for server in {*servers, *(server for server, holder in self._held if holder == user_id)}:
            self.drop_server(server)
