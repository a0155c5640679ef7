"""Games that people have attached for review. They are held in memory only, and only each person's latest."""

import contextlib
from collections.abc import AsyncIterator, Collection
from typing import NamedTuple

from bot.base.clock import Clock, Timer
from bot.base.store.eraser import Eraser
from engine.records.imported import ImportedGame

LIFE = 3600.0
MOST_HELD = 100  # a game takes about a megabyte


class _Held(NamedTuple):
    file_id: int
    game: ImportedGame
    expiry: Timer


class AttachedGames(Eraser):
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._held: dict[int, _Held] = {}  # by user, the oldest first

    def hold(self, user_id: int, file_id: int, game: ImportedGame) -> None:
        self.drop(user_id)
        if len(self._held) == MOST_HELD:
            self.drop(next(iter(self._held)))
        expiry = self._clock.call_at(self._clock.now() + LIFE, lambda: self.drop(user_id))
        self._held[user_id] = _Held(file_id, game, expiry)

    def find(self, user_id: int, file_id: int) -> ImportedGame | None:
        held = self._held.get(user_id)
        return held.game if held and held.file_id == file_id else None

    def drop(self, user_id: int) -> None:
        if held := self._held.pop(user_id, None):
            held.expiry.cancel()

    @contextlib.asynccontextmanager
    async def around(self, user_id: int, guild_id: int | None, servers: Collection[int]) -> AsyncIterator[None]:
        yield
        self.drop(user_id)
