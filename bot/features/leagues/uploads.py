"""Spreadsheets whose previews wait for an answer: one for each server, in memory only."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.base.clock import Clock, Timer
from bot.features.leagues.sheets.season_file import FileGame

PREVIEW_LIFE = 15 * 60


class Upload(NamedTuple):
    """A file whose preview waits for an answer."""

    id: int  # of the interaction that brought it
    league_id: int
    name: str
    games: Sequence[FileGame]


class Uploads:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._held: dict[int, tuple[Upload, Timer]] = {}  # by server

    def hold(self, guild_id: int, upload: Upload) -> None:
        self.drop(guild_id)
        expiry = self._clock.call_at(self._clock.now() + PREVIEW_LIFE, lambda: self.drop(guild_id))
        self._held[guild_id] = (upload, expiry)

    def of(self, guild_id: int) -> Upload | None:
        return self._held[guild_id][0] if guild_id in self._held else None

    def drop(self, guild_id: int) -> None:
        if guild_id in self._held:
            _, expiry = self._held.pop(guild_id)
            expiry.cancel()
