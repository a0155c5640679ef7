"""Runs the queues and the tables for a set time.

The database says what is due, so a restart loses no expiry, reminder or call.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from bot.base.clock import Alarm, by_own_clock
from bot.base.errors import RefusalError
from bot.base.hindrance import Hindrance, UntoldError
from bot.base.services import Services
from bot.base.store.write_turns import Statement as Statement
from bot.features.finding import store
from bot.features.finding.store import Gathering, GatheringStage, Heard, SignUp
from bot.features.finding.weekly import end_week
from bot.features.leagues import league_terms, outside_the_final
from bot.tables.admission import reserved_until
from bot.tables.open_tables import OpenTables
from bot.tables.snapshot import Snapshot
from bot.tables.state import Stage, TableState
from bot.tables.store.games import Setup

REMINDER = 15 * 60  # seconds before a set time
LATEST_START = 30 * 60  # after a set time; any later, and people have gone
LOOK_AGAIN = 20.0  # for room in the channel, for someone to be free, or after a failure
log = logging.getLogger(__name__)


class GatheringTeller(Protocol):
    """All raise `UntoldError`."""

    async def show(self, gathering: Gathering, sign_ups: Sequence[SignUp]) -> int | None:
        """Returns its message, while it has one."""

    async def ping(self, gathering: Gathering, news: str, user_ids: Sequence[int], lobby: Snapshot | None) -> None:
        """With a lobby, they are offered its seats."""


def due_to_hear(gathering: Gathering, place: int, now: float) -> Heard:
    """What the person at this place in the list, from 0, should have been told by now."""
    if gathering.starts_at is None or place >= gathering.rule_set.seats:
        return "waiting"
    return "reminded" if now >= by_own_clock(gathering.starts_at) - REMINDER else "seated"


class Matchmaker:
    def __init__(self, services: Services, tables: OpenTables, teller: GatheringTeller) -> None:
        self._services = services
        self._database = services.database
        self._tables = tables
        self._teller = teller
        self._turns: dict[int, asyncio.Lock] = {}  # by server
        self._alarms: dict[int, Alarm] = {}

    async def resume(self, owns: Callable[[int], bool]) -> None:
        for guild_id in filter(owns, await store.servers(self._database)):
            self.wake(guild_id)

    def wake(self, guild_id: int) -> None:
        """Call it after any change."""
        self._services.spawn(self._run(guild_id))

    def free_among(self, guild_id: int, sign_ups: Sequence[SignUp]) -> list[int]:
        """Someone who has been called to one lobby is not called to another."""
        tables = self._tables
        free = [each.user_id for each in sign_ups if tables.is_free(guild_id, each.user_id)]
        return [user_id for user_id in free if not tables.calling(guild_id, user_id)]

    async def open_lobby(self, gathering: Gathering, user_ids: Sequence[int]) -> Snapshot:
        """Nobody is seated before they press Join, since they may have gone. Hold the seating lock."""
        now = self._services.clock.now()
        server = await self._services.choices.server(gathering.guild_id)
        league_id = gathering.league_id or 0
        terms = await league_terms(self._database, gathering.guild_id, league_id, now, server.time_zone)
        state = TableState(invited=tuple(user_ids), gathering_id=gathering.id, league=terms)
        setup = Setup(
            guild_id=gathering.guild_id,
            channel_id=gathering.channel_id,
            rules=gathering.rule_set,
            clock=gathering.clock,
            language=gathering.language,
            opened_at=now,
            saved_as=gathering.saved_as,
            broadcast=server.broadcast,
        )

        started = []
        if not gathering.is_queue and gathering.is_open:
            started = await end_week(self._services, gathering, GatheringStage.STARTED)

        def alongside(game_id: int) -> list[Statement]:
            return [*store.give_lobby(gathering, user_ids, game_id), *started]

        return (await self._tables.open_lobby(setup, state, alongside)).snapshot

    async def _run(self, guild_id: int) -> None:
        async with self._turns.setdefault(guild_id, asyncio.Lock()):
            moments: list[float] = []
            try:
                for gathering in await store.of_server(self._database, guild_id):
                    moments += await self._attend(gathering)
            except sqlite3.DatabaseError as error:
                log.warning("the gatherings of server %d will be tried again: %s", guild_id, error)
                moments.append(self._services.clock.now() + LOOK_AGAIN)
            alarm = self._alarms.setdefault(guild_id, Alarm(self._services.clock, lambda: self.wake(guild_id)))
            alarm.set(min(moments, default=None))

    async def _attend(self, gathering: Gathering) -> list[float]:
        """Returns when to come back. Each step reads afresh, since people may press in between."""
        moments: list[float] = []
        try:
            steps = (
                self._tell_of_cut,
                self._move_on,
                self._call_players,
                self._tell_list,
                self._end_if_empty,
                self._show,
            )
            for step in steps:
                if current := await store.find(self._database, gathering.guild_id, gathering.id):
                    moments += await step(current)
        except UntoldError as error:
            if error.hindrance is not Hindrance.GONE:
                return [*moments, self._services.clock.now() + LOOK_AGAIN]
            async with self._tables.seating_lock(gathering.guild_id):
                await self._database.commit([store.remove(gathering)])
            return []
        return moments

    # Opening lobbies

    async def _move_on(self, gathering: Gathering) -> list[float]:
        async with self._tables.seating_lock(gathering.guild_id):
            if await store.find(self._database, gathering.guild_id, gathering.id) != gathering:
                return []  # whoever changed it has woken the matchmaker again
            if not gathering.is_open or await self._cut_from(gathering):
                return []  # a cut wakes the matchmaker too
            try:
                if gathering.starts_at is None:
                    return await self._match(gathering)
                return await self._start_if_due(gathering, by_own_clock(gathering.starts_at))
            except RefusalError:  # the channel or the server has no room
                return [self._services.clock.now() + LOOK_AGAIN]

    async def _match(self, queue: Gathering) -> list[float]:
        now = self._services.clock.now()
        seats = queue.rule_set.seats
        waiting = await store.waiting(self._database, queue)
        if expired := [each.user_id for each in waiting if (each.until or 0) <= now]:
            await self._database.commit([store.strike_off(queue, expired)])
        while True:
            waiting = await store.waiting(self._database, queue)
            free = self.free_among(queue.guild_id, waiting)
            if len(free) < seats:
                break
            await self.open_lobby(queue, free[:seats])
            self.wake(queue.guild_id)  # they have left other queues too
        moments = [each.until for each in waiting if each.until]
        if len(waiting) >= seats:
            moments.append(now + LOOK_AGAIN)
        return moments

    async def _start_if_due(self, table: Gathering, starts_at: float) -> list[float]:
        """A waiting list that fills a table gets one too."""
        now = self._services.clock.now()
        if now < starts_at:
            return [moment for moment in (starts_at - REMINDER, starts_at) if moment > now]
        seats = table.rule_set.seats
        user_ids = [each.user_id for each in await store.waiting(self._database, table)]
        if not user_ids or now > starts_at + LATEST_START:
            stage = GatheringStage.MISSED if user_ids else GatheringStage.CANCELLED
            await self._database.commit(await end_week(self._services, table, stage, is_idle=not user_ids))
            self.wake(table.guild_id)  # for next week's
            return []
        await self.open_lobby(table, user_ids[:seats])
        self.wake(table.guild_id)  # they have left the queues
        for first in range(seats, len(user_ids) - seats + 1, seats):
            await self.open_lobby(replace(table, stage=GatheringStage.STARTED), user_ids[first : first + seats])
        return []

    # Pinging

    async def _cut_from(self, gathering: Gathering) -> list[int]:
        """Those who wait for a league's game, and have missed its final."""
        user_ids = [each.user_id for each in await store.waiting(self._database, gathering)]
        return await outside_the_final(self._database, gathering.guild_id, gathering.league_id, user_ids)

    async def _tell_of_cut(self, gathering: Gathering) -> list[float]:
        if user_ids := await self._cut_from(gathering):
            await self._ping(gathering, "cut", user_ids)
            await self._database.commit([store.strike_off(gathering, user_ids)])
        return []

    async def _call_players(self, gathering: Gathering) -> list[float]:
        sign_ups = await store.sign_ups(self._database, gathering)
        lobbies = {lobby.setup.id: lobby for lobby in self._lobbies_of(gathering)}
        for game_id in sorted({each.game_id for each in sign_ups if each.game_id}):
            user_ids = [each.user_id for each in sign_ups if each.game_id == game_id]
            if game_id in lobbies:
                await self._ping(gathering, "matched" if gathering.is_queue else "begins", user_ids, lobbies[game_id])
            await self._database.commit([store.strike_off(gathering, user_ids)])
        return []

    async def _tell_list(self, table: Gathering) -> list[float]:
        if table.is_queue or not (waiting := await store.waiting(self._database, table)):
            return []
        user_ids = [each.user_id for each in waiting]
        if table.is_open:
            await self._remind(table, waiting)
            return []
        if table.stage is GatheringStage.STARTED:
            return await self._offer_spare_seats(table, user_ids)
        await self._ping(table, table.stage, user_ids)
        await self._database.commit([store.strike_off(table, user_ids)])
        return []

    async def _remind(self, table: Gathering, waiting: Sequence[SignUp]) -> None:
        """Also tells those who have moved up from the waiting list."""
        heard = due_to_hear(table, 0, self._services.clock.now())
        if user_ids := [each.user_id for each in waiting[: table.rule_set.seats] if each.heard != heard]:
            await self._ping(table, heard, user_ids)
            await self._database.commit([store.mark_heard(table, user_ids, heard)])

    async def _offer_spare_seats(self, table: Gathering, user_ids: Sequence[int]) -> list[float]:
        lobbies = self._lobbies_of(table)
        opens_at = max((reserved_until(lobby.state) for lobby in lobbies), default=0)
        if opens_at > self._services.clock.now():
            return [opens_at]
        if lobbies:
            await self._ping(table, "spare", user_ids, lobbies[0])
        await self._database.commit([store.strike_off(table, user_ids)])
        return []

    def _lobbies_of(self, gathering: Gathering) -> list[Snapshot]:
        snapshots = (table.snapshot for table in self._tables.in_server(gathering.guild_id))
        return [
            each for each in snapshots if each.state.gathering_id == gathering.id and each.state.stage is Stage.LOBBY
        ]

    async def _ping(
        self, gathering: Gathering, news: str, user_ids: Sequence[int], lobby: Snapshot | None = None
    ) -> None:
        try:
            await self._teller.ping(gathering, news, user_ids, lobby)
        except UntoldError as error:
            _give_up_if_shut_out(gathering, error)

    # Its own message

    async def _end_if_empty(self, gathering: Gathering) -> list[float]:
        if gathering.is_queue and gathering.is_open:
            async with self._tables.seating_lock(gathering.guild_id):
                if not await store.sign_ups(self._database, gathering):
                    await self._database.commit([store.set_stage(gathering, GatheringStage.EMPTIED)])
        return []

    async def _show(self, gathering: Gathering) -> list[float]:
        sign_ups = await store.sign_ups(self._database, gathering)
        if gathering.told < gathering.revision:
            message_id = gathering.message_id
            try:
                message_id = await self._teller.show(gathering, [each for each in sign_ups if not each.game_id])
            except UntoldError as error:
                _give_up_if_shut_out(gathering, error)
            await self._database.commit([store.mark_told(gathering, message_id)])
        if not gathering.is_open and not sign_ups:
            await self._database.commit([store.remove(gathering)])
        return []


def _give_up_if_shut_out(gathering: Gathering, error: UntoldError) -> None:
    """Discord bans a bot that keeps knocking. Any other hindrance is raised again."""
    if error.hindrance is not Hindrance.SHUT_OUT:
        raise error
    log.warning("gathering %d cannot post in its channel: %s", gathering.id, error)
