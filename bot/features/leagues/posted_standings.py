"""The messages that keep leagues' standings current. The database says which are behind, so a restart loses nothing."""

import contextlib
import logging
import sqlite3
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.base.clock import Alarm
from bot.base.hindrance import Hindrance, UntoldError
from bot.base.services import Services
from bot.base.store.database import Transaction
from bot.chat.announcer import Announcer, as_hindrances
from bot.features.leagues.screens.standings import public_standings
from bot.features.leagues.season import load_season
from bot.features.leagues.store import leagues
from bot.features.leagues.store.leagues import League
from bot.tables.hooks import GameEnd

RETRY = 60
SWEEP = 15 * 60  # for a channel that shuts the bot out, and for an erasure made by another process
log = logging.getLogger(__name__)


class LeagueStandings:
    def __init__(self, services: Services, announcer: Announcer, owns: Callable[[int], bool]) -> None:
        self._services = services
        self._announcer = announcer
        self._owns = owns
        self._busy: set[int] = set()  # servers
        self._woken: set[int] = set()
        self._next_sweep = Alarm(services.clock, self._begin_sweep)

    async def start(self) -> None:
        self._begin_sweep()

    def _begin_sweep(self) -> None:
        self._next_sweep.set(self._services.clock.now() + SWEEP)
        self._services.spawn(self._sweep())

    def wake(self, guild_id: int) -> None:
        """Changes that come while one is being told are told together."""
        self._woken.add(guild_id)
        if guild_id not in self._busy:
            self._busy.add(guild_id)
            self._services.spawn(self._catch_up(guild_id))

    async def game_finished(self, _: Transaction, end: GameEnd) -> None:
        if end.state.league:
            self._services.spawn(self._wake_once_committed(end.setup.guild_id))

    async def _wake_once_committed(self, guild_id: int) -> None:
        with contextlib.suppress(sqlite3.DatabaseError):
            async with self._services.database.transaction():  # its turn comes after the game's own
                self.wake(guild_id)

    async def _sweep(self) -> None:
        with contextlib.suppress(sqlite3.DatabaseError):
            for guild_id in filter(self._owns, await leagues.servers_untold(self._services.database)):
                self.wake(guild_id)

    async def _catch_up(self, guild_id: int) -> None:
        try:
            while guild_id in self._woken:
                self._woken.discard(guild_id)
                for league in await leagues.in_server(self._services.database, guild_id):
                    if league.channel_id and league.told < league.revision:
                        await self._tell(league, league.channel_id)
        except sqlite3.DatabaseError as error:
            log.warning("a league's standings will be tried again: %s", error)
        finally:
            self._busy.discard(guild_id)

    async def _tell(self, league: League, channel_id: int) -> None:
        database = self._services.database
        server = await self._services.choices.server(league.guild_id)
        league = replace(league, language=server.language or league.language)
        erasures = await self._announcer.erasures()
        draw = partial(public_standings, await load_season(database, league, server.time_zone))
        key = f"league/{league.id}/{league.revision}"
        try:
            with as_hindrances():
                message_id = await self._announcer.post(
                    channel_id, draw, key, over=league.message_id, erasures=erasures
                )
        except UntoldError as error:
            log.info("a league's standings cannot be shown in channel %d: %s", channel_id, error)
            if error.hindrance is Hindrance.GONE:
                await database.commit([leagues.set_channel(league.id, None, league.language)])
            elif error.hindrance is Hindrance.PASSING:
                self._next_sweep.set(self._services.clock.now() + RETRY)
            return
        await database.commit([leagues.mark_told(league, message_id)])
