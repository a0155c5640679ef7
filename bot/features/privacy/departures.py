"""Deletes a server's data once Kawa has been out of it for 90 days.

The system's clock is never asked. The days are counted while the bot runs, and by the times in Discord's own ids.
"""

import contextlib
import logging
import sqlite3

import discord

from bot.chat.trouble import FAILURES, Trouble, trouble_of
from bot.chat.undocumented import Route
from bot.features.privacy import forgetting
from bot.features.privacy.store import memberships
from bot.features.privacy.store.memberships import Application
from bot.play.app import App
from bot.tables.state import Closing

GRACE = 90 * 24 * 3600
log = logging.getLogger(__name__)


class Departures:
    def __init__(self, app: App) -> None:
        self._services = app.services
        self._tables = app.tables
        self._client = app.client
        self._wire = app.wire
        self._shards = app.shards
        self._counted_until: dict[int, float] = {}  # by server that Kawa is out of
        self._newest_id = 0  # at the latest count

    # What the gateway says

    def joined(self, guild: discord.Guild) -> None:
        self._services.spawn(self.start_over(guild.id))

    def removed(self, guild_id: int) -> None:
        self._counted_until[guild_id] = self._services.clock.now()
        self._newest_id = self._tables.newest_id  # an older one says nothing of this absence

    async def start_over(self, guild_id: int) -> None:
        self._counted_until.pop(guild_id, None)
        with contextlib.suppress(sqlite3.DatabaseError):  # the next count notes it too
            await memberships.note_present(self._services.database, self._application, [guild_id])

    @property
    def _application(self) -> Application:
        application_id = self._client.application_id or 0
        return Application(application_id, discord.utils.snowflake_time(application_id).timestamp())

    # Counting

    async def delete_overdue(self, now: float) -> None:
        await self._count(now)
        absences = await memberships.servers_of(self._services.database, self._application.id)
        for guild_id, seconds in absences.items():
            if seconds >= GRACE and self._is_out_of(guild_id) and await self._discord_agrees(guild_id):
                await self._delete(guild_id)

    def _is_out_of(self, guild_id: int) -> bool:
        return self._shards.is_connected(guild_id) and not self._shards.is_member(guild_id)

    async def _count(self, now: float) -> None:
        database = self._services.database
        if present := [guild.id for guild in self._client.guilds if self._shards.is_member(guild.id)]:
            await memberships.note_present(database, self._application, present)
        absent = list(filter(self._is_out_of, await memberships.servers_of(database, self._application.id)))
        before = self._counted_until
        passed = {guild_id: now - before[guild_id] for guild_id in absent if before.get(guild_id, now) < now}
        self._counted_until = {guild_id: max(now, before.get(guild_id, now)) for guild_id in absent}
        discord_time = self._fresh_discord_time()
        if passed:
            await database.commit(memberships.count_absences(passed, discord_time))

    def _fresh_discord_time(self) -> float | None:
        """Of the newest interaction, if it came after the latest count."""
        if self._tables.newest_id == self._newest_id:
            return None
        self._newest_id = self._tables.newest_id
        return discord.utils.snowflake_time(self._newest_id).timestamp()

    # Deleting

    async def _discord_agrees(self, guild_id: int) -> bool:
        """The gateway may have left the server out by mistake."""
        await self._services.rates.requests.wait()
        try:
            await self._wire.request(Route("GET", "/guilds/{guild_id}", guild_id=guild_id))
        except FAILURES as error:
            return trouble_of(error) in (Trouble.PLACE_GONE, Trouble.NO_ACCESS)
        await self.start_over(guild_id)
        return False

    async def _delete(self, guild_id: int) -> None:
        async with self._tables.seating_lock(guild_id):
            if not self._is_out_of(guild_id):
                return
            if held := [each for each in self._tables.by_game.values() if each.snapshot.setup.guild_id == guild_id]:
                await self._tables.close(held, Closing.GONE)  # they are released by the next count
                return
            await forgetting.forget_server(self._services, guild_id)
        await forgetting.make_lasting(self._services)
        log.info("the data of server %d is deleted: it removed Kawa at least 90 days ago", guild_id)
