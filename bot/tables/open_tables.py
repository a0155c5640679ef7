"""All the open tables of this process."""

import asyncio
import contextlib
import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import replace

from bot.base import metrics
from bot.base.errors import RefusalError
from bot.base.services import Services
from bot.base.store.database import Row, Transaction, run
from bot.base.store.write_turns import Statement as Statement
from bot.tables import saving, storage, stored_tables
from bot.tables.admission import keeps_seat_for, still_expected
from bot.tables.change import TableChange
from bot.tables.hooks import GameHooks
from bot.tables.redealing import with_new_walls
from bot.tables.runner import RETRY
from bot.tables.snapshot import Snapshot
from bot.tables.state import Badge, Closing, Person, Stage, TableState
from bot.tables.store import games, open_tables, saved_games
from bot.tables.store.games import Setup
from bot.tables.store.open_tables import Postings
from bot.tables.table import Table
from bot.tables.terms import terms_of
from engine.play.game import Game
from engine.variants.mix import compose, with_cards_drawn

TABLES_A_SERVER = 50
TABLES_A_CHANNEL = 4
HEARTBEAT = 2.0


async def _no_thread(setup: Setup) -> None:
    return None


def _is_public(table: Table) -> bool:
    """It has a place in a channel."""
    return not table.snapshot.setup.is_private and not table.snapshot.state.is_saved


class OpenTables:
    """A table stays here after its game has ended, until it is released. A saved one soon sleeps in the database."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self.by_game: dict[int, Table] = {}  # by game
        self.hooks = GameHooks()
        # For each table that is new or has been asleep, but not for those that are resumed at the start:
        self.on_load: list[Callable[[Table, Postings], None]] = []
        self.on_open: list[Callable[[Table], object]] = []  # once it has its presenters
        self.on_unload: list[Callable[[int], None]] = []  # given the game, as it is released or falls asleep
        self.on_release: list[Callable[[Snapshot], Awaitable[None]]] = []  # but not for a private game
        self.open_thread: Callable[[Setup], Awaitable[int | None]] = _no_thread  # for a table whose channel is full
        self.newest_id = 0  # of Discord's, that the bot has seen
        self._by_server: defaultdict[int, list[Table]] = defaultdict(list)
        self._seating_locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._wanted_at: dict[int, float] = {}  # by game: when it was last loaded, or would have been
        self._beating = False
        services.stalls.listeners.append(self._lose_time)
        metrics.TABLES.set_function(lambda: len(self.by_game))

    # Finding

    def in_server(self, guild_id: int) -> list[Table]:
        """Those that hold seats."""
        return [each for each in self._by_server.get(guild_id, ()) if each.snapshot.state.is_open and _is_public(each)]

    def in_channel(self, channel_id: int) -> list[Table]:
        here = (table for table in self.by_game.values() if table.snapshot.setup.channel_id == channel_id)
        return list(filter(_is_public, here))

    def private_game(self, guild_id: int, user_id: int) -> Table | None:
        """The latest that they are in the middle of, unless it sleeps."""
        for table in reversed(self._by_server.get(guild_id, ())):
            state = table.snapshot.state
            if table.snapshot.setup.is_private and state.is_open and state.seat_of(user_id) is not None:
                return table
        return None

    def seating(self, guild_id: int, user_id: int) -> Table | None:
        for table in self.in_server(guild_id):
            if table.snapshot.state.seat_of(user_id) is not None:
                return table
        return None

    def awaiting(self, guild_id: int, user_id: int) -> Table | None:
        """The table at which they have a computer player's seat from the next hand."""
        for table in self.in_server(guild_id):
            request = table.snapshot.state.request_of(user_id)
            if request and request.status == "granted":
                return table
        return None

    def is_free(self, guild_id: int, user_id: int) -> bool:
        return not self.seating(guild_id, user_id) and not self.awaiting(guild_id, user_id)

    def keeping_seat_for(self, guild_id: int, user_id: int) -> list[Table]:
        return [table for table in self.in_server(guild_id) if keeps_seat_for(table.snapshot.state, user_id)]

    def calling(self, guild_id: int, user_id: int) -> Table | None:
        """The lobby whose seat is theirs alone, for the few minutes in which they are expected."""
        now = self._services.clock.now()
        lobbies = self.keeping_seat_for(guild_id, user_id)
        return next((each for each in lobbies if user_id in still_expected(each.snapshot.state, now)), None)

    def get(self, guild_id: int, game_id: int) -> Table:
        """Never a private game."""
        table = self._open(guild_id, game_id)
        if not table or table.snapshot.setup.is_private:
            raise RefusalError("table_over")
        return table

    async def get_own(self, guild_id: int, game_id: int, user_id: int) -> Table:
        """Like `get`, but for someone with a seat it also finds a private game, or a saved one, which stays saved."""
        table = self._open(guild_id, game_id)
        if not table or table.snapshot.state.is_saved:
            async with self.seating_lock(guild_id):
                if await self._has_seat_at(guild_id, game_id, user_id):
                    table = await self.load(guild_id, game_id)
                    if closing := table.snapshot.state.closing:
                        raise RefusalError("restored_game" if closing is Closing.RESTORED else "table_over")
        table = self._open(guild_id, game_id)
        if table and table.snapshot.state.seat_of(user_id) is not None:
            return table
        return self.get(guild_id, game_id)

    async def _has_seat_at(self, guild_id: int, game_id: int, user_id: int) -> bool:
        own = await stored_tables.played_by(self._services.database, user_id)
        return any((setup.guild_id, setup.id) == (guild_id, game_id) for setup, _ in own)

    def _open(self, guild_id: int, game_id: int) -> Table | None:
        table = self.by_game.get(game_id)
        return table if table and table.snapshot.setup.guild_id == guild_id and table.snapshot.state.is_open else None

    # Opening

    def seating_lock(self, guild_id: int) -> asyncio.Lock:
        """Held while anyone takes a seat in the server, so that nobody gets two."""
        return self._seating_locks[guild_id]

    def require_free(self, guild_id: int, user_id: int, apart_from: Table | None = None) -> None:
        table = self.seating(guild_id, user_id)
        if table and table is not apart_from:
            raise RefusalError("seated_elsewhere", channel=table.snapshot.setup.channel_id)
        table = self.awaiting(guild_id, user_id)
        if table and table is not apart_from:
            raise RefusalError("awaiting_seat", channel=table.snapshot.setup.channel_id)

    def room_in(self, guild_id: int) -> int:
        """How many more tables the server can have."""
        return TABLES_A_SERVER - len(self.in_server(guild_id))

    def is_full(self, channel_id: int) -> bool:
        return sum(table.snapshot.state.is_open for table in self.in_channel(channel_id)) >= TABLES_A_CHANNEL

    def require_room(self, guild_id: int) -> None:
        if self.room_in(guild_id) <= 0:
            raise RefusalError("server_full", limit=TABLES_A_SERVER)

    async def find_room(self, setup: Setup, state: TableState) -> tuple[Setup, TableState]:
        """The table in its channel or, if that is full, in a new thread."""
        self.require_room(setup.guild_id)
        if not self.is_full(setup.channel_id):
            return setup, state
        if not (thread_id := await self.open_thread(setup)):
            raise RefusalError("channel_full", limit=TABLES_A_CHANNEL)
        return replace(setup, channel_id=thread_id), replace(state, parent_id=setup.channel_id)

    async def open_lobby(
        self, setup: Setup, state: TableState, alongside: Callable[[int], list[Statement]] = lambda _: []
    ) -> Table:
        """Hold the seating lock. `alongside` is given the game's number, for what must be saved with it."""
        for person in state.people.values():
            self.require_free(setup.guild_id, person.user_id)
        setup, state = await self.find_room(setup, state)
        state = replace(state, first_terms=terms_of(setup, state).key)
        async with self._services.database.transaction() as transaction:
            change = await self._add(transaction, setup, state)
            for person in state.people.values():
                change.accept(person.user_id)
            await run(transaction, [*storage.statements(change, Stage.LOBBY), *alongside(change.setup.id)])
        table = self._admit(change)
        holders = state.invited if state.gathering_id else [person.user_id for person in state.people.values()]
        for user_id in holders:
            await self._release_seats_kept_for(setup.guild_id, user_id, apart_from=table)
        return table

    async def seat(self, table: Table, person: Person, role_ids: Collection[int], terms_key: str) -> None:
        """In a lobby. Hold the seating lock."""
        guild_id = table.snapshot.setup.guild_id
        self.require_free(guild_id, person.user_id, apart_from=table)
        await table.join(person, role_ids, terms_key)
        await self._release_seats_kept_for(guild_id, person.user_id, apart_from=table)

    async def _release_seats_kept_for(self, guild_id: int, user_id: int, apart_from: Table) -> None:
        """One person holds one lobby."""
        for table in self.keeping_seat_for(guild_id, user_id):
            if table is not apart_from:
                with contextlib.suppress(RefusalError):  # if that cannot be saved, the lobby closes in its own time
                    await table.leave_lobby(user_id)

    async def vacate(self, guild_id: int, user_id: int) -> bool:
        """Takes them out of any lobby, and drops their claim to a computer player's seat. False if they are in a game.

        Hold the seating lock.
        """
        try:
            if table := self.awaiting(guild_id, user_id):
                await table.withdraw_request(user_id)
            if (table := self.seating(guild_id, user_id)) and table.snapshot.state.stage is Stage.LOBBY:
                await table.leave_lobby(user_id)
        except RefusalError as refusal:  # unless it is the database's, the table has moved on meanwhile
            if refusal.cause == "storage":
                raise
        return not self.seating(guild_id, user_id)

    async def start_games(
        self,
        wanted: Sequence[tuple[Setup, TableState]],
        alongside: Callable[[Transaction, Mapping[int, int]], Awaitable[None]],
    ) -> list[Table]:
        """All or none, with no lobby. Hold the seating lock.

        `alongside` is given each user's game, and writes what must be saved with them.
        """
        badges: dict[int, Badge] = {}
        for setup, state in wanted:
            await stored_tables.require_room_if_alone(self._services.database, setup, state)
            badges |= await self.hooks.badges(setup, [person.user_id for person in state.people.values()])
        changes = []
        async with self._services.database.transaction() as transaction:
            for setup, state in wanted:
                change = await self._add(transaction, setup, state)
                change.start(badges, (await self._services.choices.server(setup.guild_id)).ranked_people)
                await run(transaction, storage.statements(change, Stage.LOBBY))
                changes.append(change)
            seated = {each.user_id: change.setup.id for change in changes for each in change.state.people.values()}
            await alongside(transaction, seated)
        return [self._admit(change) for change in changes]

    def _admit(self, change: TableChange) -> Table:
        table = Table(self._services, self.hooks, change.setup, change.state, change.game.events)
        self._take_in(table, Postings())
        return table

    def _take_in(self, table: Table, postings: Postings) -> None:
        self._keep(table)
        table.go_online()
        for present in self.on_load:
            present(table, postings)
        for listener in self.on_open:
            listener(table)

    async def _add(self, transaction: Transaction, setup: Setup, state: TableState) -> TableChange:
        chance = self._services.chance
        now = self._services.clock.now()
        rules = setup.rules if setup.script else with_cards_drawn(setup.rules, chance)
        setup = replace(setup, rules=rules, opened_after=setup.opened_after or self.newest_id)
        setup = await games.add_game(transaction, setup)
        change = TableChange(setup, replace(state, since=now), Game(rules), now, chance)
        change.seal_wall()
        return change

    def _keep(self, table: Table) -> None:
        setup = table.snapshot.setup
        self.by_game[setup.id] = table
        self._by_server[setup.guild_id].append(table)
        if not self._beating:
            self._beating = True
            self._services.later(HEARTBEAT, self._beat)

    # Restarts

    async def resume(self, owns: Callable[[int], bool]) -> None:
        """Takes up the tables of this process's servers. They stand still until each table's `go_online`."""
        for row in await open_tables.load_rows(self._services.database):
            if owns(row["guild_id"]):
                table = await self._reopen(row)
                self._keep(table)
                table.go_offline(row["alive_at"])

    async def _reopen(self, row: Row) -> Table:
        services = self._services
        state = TableState()
        try:
            state = storage.state_from(row)
            setup = games.setup_from(row)
            events = await games.load_events(services.database, row["id"])
            if not state.restored or not state.is_open:
                return Table(services, self.hooks, setup, state, events)
            change, statements = with_new_walls(setup, state, events, services.clock.now(), services.chance)
            await services.database.commit(statements)
            return Table(services, self.hooks, setup, change.state, change.game.events)
        except sqlite3.DatabaseError:
            raise  # the file is at fault, not the game, and a backup may save both
        except Exception:
            setup = Setup(row["guild_id"], row["channel_id"], compose(), "normal", row["language"], 0, id=row["id"])
            table = Table(services, self.hooks, setup, replace(state, stage=Stage.PLAYING))
            table.break_down()
            return table

    def _lose_time(self, start: float, end: float) -> None:
        for table in self.by_game.values():
            table.lose_time(start, end)

    async def _beat(self) -> None:
        """Notes that the clocks still run, so that a restart knows how long they stood."""
        self._beating = bool(self.by_game)
        if self._beating:
            self._services.later(HEARTBEAT, self._beat)
            running = [game_id for game_id, table in self.by_game.items() if table.clocks_run]
            with contextlib.suppress(sqlite3.DatabaseError):  # the players gain a little time
                await open_tables.mark_alive(self._services.database, running, self._services.clock.now())
            for table in filter(self._is_sleepy, self.by_game.values()):
                self._services.spawn(self._put_to_sleep(table))

    # Sleeping

    async def load(self, guild_id: int, game_id: int) -> Table:
        """Brings a game that sleeps into memory, where it is still saved. Hold the seating lock."""
        database = self._services.database
        if row := await saved_games.sleeping(database, guild_id, game_id):
            table = await self._reopen(row)
            row = await saved_games.sleeping(database, guild_id, game_id) or row  # new walls change its postings
            await database.commit([saved_games.mark_loaded(game_id)])
            self._take_in(table, open_tables.postings_from(row))
        if not (found := self.by_game.get(game_id)) or found.snapshot.setup.guild_id != guild_id:
            raise RefusalError("table_over")
        self._wanted_at[game_id] = self._services.clock.now()
        return found

    def _is_sleepy(self, table: Table) -> bool:
        state = table.snapshot.state
        if not state.is_saved or table.is_asleep:
            return False
        return self._services.clock.now() >= saving.sleeps_at(state, self._wanted_at.get(table.snapshot.setup.id, 0))

    async def _put_to_sleep(self, table: Table) -> None:
        setup = table.snapshot.setup
        async with self.seating_lock(setup.guild_id):
            with contextlib.suppress(sqlite3.DatabaseError):  # the next beat tries again
                if self._is_sleepy(table) and await table.fall_asleep():
                    self._unload(setup.id)

    def _unload(self, game_id: int) -> Table | None:
        self._wanted_at.pop(game_id, None)
        if table := self.by_game.pop(game_id, None):
            self._by_server[table.snapshot.setup.guild_id].remove(table)
            for listener in self.on_unload:
                listener(game_id)
        return table

    # Closing

    async def close(self, tables: Sequence[Table], cause: Closing) -> None:
        for table in tables:
            await table.close(cause)

    async def forget(self, user_id: int, servers: Collection[int]) -> None:
        """At each table of these servers, ended, saved or not. Hold their seating locks."""
        for guild_id, game_id in await saved_games.sleeping_with(self._services.database, user_id):
            if guild_id in servers:
                await self.load(guild_id, game_id)
        for game_id in [game_id for game_id, each in self.by_game.items() if each.snapshot.setup.guild_id in servers]:
            if table := self.by_game.get(game_id):  # it may have been released meanwhile
                await table.forget(user_id)

    async def release(self, game_id: int) -> None:
        """Forgets a table whose game has ended and whose last message is up."""
        try:
            await open_tables.remove(self._services.database, game_id)
        except sqlite3.DatabaseError:
            self._services.later(RETRY, lambda: self.release(game_id))
            return
        table = self._unload(game_id)
        if table and not table.snapshot.setup.is_private:
            for listener in self.on_release:
                await listener(table.snapshot)
