"""Pings people about their games' scores. The database says who is owed one, so a restart loses none."""

import logging
import sqlite3
from collections.abc import Callable
from functools import partial

from bot.base.catalogue import words
from bot.base.clock import Alarm
from bot.base.hindrance import Hindrance, UntoldError
from bot.base.services import Services
from bot.chat.announcer import Announcer, as_hindrances
from bot.chat.message import Screen
from bot.features.leagues.card_case import load_case
from bot.features.leagues.screens.notices import notice_screen
from bot.features.leagues.store import score_notices, scorecards
from bot.features.leagues.store.score_notices import Notice

RETRY = 60
log = logging.getLogger(__name__)


class ScorePings:
    def __init__(self, services: Services, announcer: Announcer, owns: Callable[[int], bool]) -> None:
        self._services = services
        self._announcer = announcer
        self._owns = owns
        self._busy: set[int] = set()  # servers
        self._woken: set[int] = set()
        self._retry = Alarm(services.clock, lambda: services.spawn(self.sweep(services.clock.now())))

    async def sweep(self, now: float) -> None:
        """A chore, for what a stop or a channel that shuts the bot out has left unsent."""
        for guild_id in filter(self._owns, await score_notices.servers_waiting(self._services.database)):
            self.wake(guild_id)

    def wake(self, guild_id: int) -> None:
        self._woken.add(guild_id)
        if guild_id not in self._busy:
            self._busy.add(guild_id)
            self._services.spawn(self._catch_up(guild_id))

    async def _catch_up(self, guild_id: int) -> None:
        database = self._services.database
        try:
            while guild_id in self._woken:
                self._woken.discard(guild_id)
                last_id = 0
                while notice := await score_notices.first_after(database, guild_id, last_id):
                    last_id = notice.id
                    if await self._tell(notice):
                        await database.commit([score_notices.delete(notice)])
        except sqlite3.DatabaseError as error:
            log.warning("a ping about a game's scores will be tried again: %s", error)
        finally:
            self._busy.discard(guild_id)

    async def _tell(self, notice: Notice) -> bool:
        """Returns whether it is done with: sent, or with no game or no channel left."""
        database = self._services.database
        card = await scorecards.find(database, notice.guild_id, notice.card_id) if notice.card_id else None
        if notice.card_id and not card:
            return True
        screen = notice_screen(notice, await load_case(database, card) if card else None, words(notice.language))
        server = await self._services.choices.server(notice.guild_id)
        hindrances = set()
        for channel_id in dict.fromkeys((notice.channel_id, notice.asked_in, *server.channels)):
            hindrance = await self._post(channel_id, screen, f"scores/{notice.id}")
            if hindrance is None:
                return True
            if hindrance is Hindrance.PASSING:  # it may have arrived, and only this channel would know it again
                self._retry.set(self._services.clock.now() + RETRY)
                return False
            hindrances.add(hindrance)
        return hindrances == {Hindrance.GONE}

    async def _post(self, channel_id: int, screen: Screen, key: str) -> Hindrance | None:
        try:
            with as_hindrances():
                await self._announcer.post(channel_id, partial(_as_it_is, screen), key)
        except UntoldError as error:
            log.info("a ping about a game's scores cannot be sent to channel %d: %s", channel_id, error)
            return error.hindrance
        return None


def _as_it_is(screen: Screen, named: bool) -> Screen:
    return screen
