"""Keeps the roles for ranks and belts in step with the club. It takes back only what it gave."""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Mapping

import discord

from bot.base.chores import TICK
from bot.base.clock import Alarm
from bot.base.services import Services
from bot.base.store.eraser import Eraser
from bot.chat.trouble import FAILURES, name_of
from bot.features.roles import store
from bot.features.roles.member_roles import MemberRoles, obstacle_to_giving, obstacle_to_taking
from bot.features.roles.store import BELT, CALL, KAWAS_OWN, Grant, GrantState
from bot.tables.snapshot import Snapshot
from engine.club.ladder import rank_of

SETTLING = 10.0  # seconds after a game or the chores, for belts to move
RETRY = 60.0
log = logging.getLogger(__name__)


class RoleKeeper(Eraser):
    def __init__(self, services: Services, client: discord.Client) -> None:
        self._services = services
        self._database = services.database
        self._client = client
        self._members = MemberRoles(client, services.rates)
        self._turns: dict[int, asyncio.Lock] = {}  # by server
        self._alarms: dict[int, Alarm] = {}  # of the servers that use roles

    async def resume(self, owns: Callable[[int], bool]) -> None:
        for guild_id in filter(owns, await store.servers(self._database)):
            self.wake(guild_id)

    def wake(self, guild_id: int) -> None:
        self._alarms.setdefault(guild_id, Alarm(self._services.clock, lambda: self.wake(guild_id)))
        self._services.spawn(self._run(guild_id))

    def look_soon(self, guild_id: int) -> None:
        if alarm := self._alarms.get(guild_id):
            alarm.set(self._services.clock.now() + SETTLING)

    async def table_released(self, snapshot: Snapshot) -> None:
        guild_id = snapshot.setup.guild_id
        if guild_id in self._alarms:
            user_ids = [person.user_id for person in snapshot.state.people.values()]
            with contextlib.suppress(sqlite3.DatabaseError):  # their next game says so again
                await store.note_present(self._database, guild_id, user_ids)
            self.look_soon(guild_id)

    # One role of one person

    async def give(self, grant: Grant) -> None:
        """It is noted first, so that no crash leaves a role that Kawa does not know for its own."""
        await store.note_grant(self._database, grant, "giving")
        try:
            await self._members.give(*grant)
        except discord.Forbidden:  # any other failure may have given it all the same
            await store.drop_grant(self._database, grant)
            raise
        await store.note_grant(self._database, grant, "given")

    async def take_back(self, grant: Grant) -> None:
        with contextlib.suppress(discord.NotFound):
            await self._members.take(*grant)
        await store.drop_grant(self._database, grant)

    @contextlib.asynccontextmanager
    async def around(self, user_id: int, guild_id: int | None, servers: Collection[int]) -> AsyncIterator[None]:
        """Someone who is forgotten loses their roles. Nothing is then stored about them, so there is only one try."""
        grants = await store.given_to(self._database, user_id, guild_id)
        yield
        for grant in grants:
            with contextlib.suppress(*FAILURES):
                await self._members.take(*grant)
            self.look_soon(grant.guild_id)

    # A whole server

    async def _run(self, guild_id: int) -> None:
        async with self._turns.setdefault(guild_id, asyncio.Lock()):
            now = self._services.clock.now()
            self._alarms[guild_id].set(now - (now - SETTLING) % TICK + TICK)
            try:
                await self._bring_in_step(guild_id)
            except (*FAILURES, sqlite3.DatabaseError) as error:
                log.warning("the roles of server %d will be tried again: %s", guild_id, name_of(error))
                if not isinstance(error, discord.Forbidden):
                    self._alarms[guild_id].set(self._services.clock.now() + RETRY)

    async def _bring_in_step(self, guild_id: int) -> None:
        guild = self._client.get_guild(guild_id)
        roles = await store.of_server(self._database, guild_id)
        noted = await store.grants_in(self._database, guild_id)
        earned = await self._earned(guild_id, roles)
        for grant, state in noted.items():
            if grant not in earned and grant.role_id != roles.get(CALL):
                await self._withdraw(guild, grant, state)
        for grant in sorted(earned):
            if noted.get(grant) in (None, "giving") and not obstacle_to_giving(guild, grant.role_id):
                await self._award(grant, is_begun=grant in noted)

    async def _earned(self, guild_id: int, roles: Mapping[str, int]) -> set[Grant]:
        """Of the roles for ranks, each person has only the highest that they have reached."""
        earned = set()
        if BELT in roles:
            holders = await store.belt_holders(self._database, guild_id)
            earned |= {Grant(guild_id, user_id, roles[BELT]) for user_id in holders}
        if ranks := [int(purpose) for purpose in roles if purpose.isdigit()]:
            for user_id, power in (await store.best_powers(self._database, guild_id)).items():
                if reached := [rank for rank in ranks if rank <= rank_of(power)]:
                    earned.add(Grant(guild_id, user_id, roles[str(max(reached))]))
        return earned

    async def _award(self, grant: Grant, *, is_begun: bool) -> None:
        try:
            if not is_begun and await self._members.has(*grant):
                await store.note_grant(self._database, grant, "theirs")
            else:
                await self.give(grant)
        except discord.NotFound:
            await store.note_grant(self._database, grant, "absent")

    async def _withdraw(self, guild: discord.Guild | None, grant: Grant, state: GrantState) -> None:
        obstacle = obstacle_to_taking(guild, grant.role_id)
        if state not in KAWAS_OWN or obstacle == "gone":
            await store.drop_grant(self._database, grant)
        elif not obstacle:
            await self.take_back(grant)
