"""All the open tables of this process."""

import asyncio
import contextlib
import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace

from bot import metrics
from bot.errors import RefusalError
from bot.services import Services
from bot.store import games, open_tables
from bot.store.database import Row, Statement, Transaction, run
from bot.store.games import Setup
from bot.tables import storage
from bot.tables.admission import still_expected
from bot.tables.change import TableChange
from bot.tables.redealing import with_new_walls
from bot.tables.runner import RETRY, Runner
from bot.tables.snapshot import Snapshot
from bot.tables.stakes import has_stakes
from bot.tables.state import Badge, Closing, Stage, TableState
from bot.tables.terms import terms_of
from engine.play.game import Game
from engine.variants.mix import compose, with_cards_drawn

TABLES_A_SERVER = 50
TABLES_A_CHANNEL = 4
HEARTBEAT = 2.0


async def _no_thread(setup: Setup) -> None:
    return None


class OpenTables:
    """A table stays here after its game has ended, until it is released."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self.runners: dict[int, Runner] = {}  # by game
        self.on_open: list[Callable[[Runner], object]] = []  # for each new table, but not for one that is resumed
        self.on_release: list[Callable[[Snapshot], Awaitable[None]]] = []
        self.open_thread: Callable[[Setup], Awaitable[int | None]] = _no_thread  # for a table whose channel is full
        self.newest_id = 0  # of Discord's, that the bot has seen
        self._by_server: defaultdict[int, list[Runner]] = defaultdict(list)
        self._seating_locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._beating = False
        services.stalls.listeners.append(self._lose_time)
        metrics.TABLES.set_function(lambda: len(self.runners))

    # Finding

    def in_server(self, guild_id: int) -> list[Runner]:
        return [runner for runner in self._by_server.get(guild_id, ()) if runner.snapshot.state.is_open]

    def in_channel(self, channel_id: int) -> list[Runner]:
        return [runner for runner in self.runners.values() if runner.snapshot.setup.channel_id == channel_id]

    def seating(self, guild_id: int, user_id: int) -> Runner | None:
        for runner in self.in_server(guild_id):
            if runner.snapshot.state.seat_of(user_id) is not None:
                return runner
        return None

    def awaiting(self, guild_id: int, user_id: int) -> Runner | None:
        """The table at which they have a computer player's seat from the next hand."""
        for runner in self.in_server(guild_id):
            request = runner.snapshot.state.request_of(user_id)
            if request and request.status == "granted":
                return runner
        return None

    def is_free(self, guild_id: int, user_id: int) -> bool:
        return not self.seating(guild_id, user_id) and not self.awaiting(guild_id, user_id)

    def keeping_seat_for(self, guild_id: int, user_id: int) -> list[Runner]:
        """The lobbies that were opened for them from a queue or a set time, and that they have not joined."""
        found = []
        for runner in self.in_server(guild_id):
            state = runner.snapshot.state
            is_called = state.stage is Stage.LOBBY and state.gathering_id and user_id in state.invited
            if is_called and state.seat_of(user_id) is None:
                found.append(runner)
        return found

    def calling(self, guild_id: int, user_id: int) -> Runner | None:
        """The lobby whose seat is theirs alone, for the few minutes in which they are expected."""
        now = self._services.clock.now()
        lobbies = self.keeping_seat_for(guild_id, user_id)
        return next((each for each in lobbies if user_id in still_expected(each.snapshot.state, now)), None)

    async def plays_for_stakes(self, user_id: int) -> bool:
        """In any server, whichever process serves it."""
        for row in await open_tables.rows_naming(self._services.database, user_id):
            state = storage.state_from(row)
            is_seated = state.stage is Stage.PLAYING and state.seat_of(user_id) is not None
            if is_seated and not row["hints"] and has_stakes(games.setup_from(row), state):
                return True
        return False

    def get(self, guild_id: int, game_id: int) -> Runner:
        runner = self.runners.get(game_id)
        if not runner or runner.snapshot.setup.guild_id != guild_id or not runner.snapshot.state.is_open:
            raise RefusalError("table_over")
        return runner

    # Opening

    def seating_lock(self, guild_id: int) -> asyncio.Lock:
        """Held while anyone takes a seat in the server, so that nobody gets two."""
        return self._seating_locks[guild_id]

    def require_free(self, guild_id: int, user_id: int, apart_from: Runner | None = None) -> None:
        runner = self.seating(guild_id, user_id)
        if runner and runner is not apart_from:
            raise RefusalError("seated_elsewhere", channel=runner.snapshot.setup.channel_id)
        runner = self.awaiting(guild_id, user_id)
        if runner and runner is not apart_from:
            raise RefusalError("awaiting_seat", channel=runner.snapshot.setup.channel_id)

    def room_in(self, guild_id: int) -> int:
        """How many more tables the server can have."""
        return TABLES_A_SERVER - len(self.in_server(guild_id))

    def is_full(self, channel_id: int) -> bool:
        return sum(runner.snapshot.state.is_open for runner in self.in_channel(channel_id)) >= TABLES_A_CHANNEL

    def require_room(self, guild_id: int) -> None:
        if self.room_in(guild_id) <= 0:
            raise RefusalError("server_full", limit=TABLES_A_SERVER)

    async def open_lobby(
        self, setup: Setup, state: TableState, alongside: Callable[[int], list[Statement]] = lambda _: []
    ) -> Runner:
        """Hold the seating lock. `alongside` is given the game's number, for what must be saved with it."""
        for person in state.people.values():
            self.require_free(setup.guild_id, person.user_id)
        self.require_room(setup.guild_id)
        if self.is_full(setup.channel_id):
            if not (thread_id := await self.open_thread(setup)):
                raise RefusalError("channel_full", limit=TABLES_A_CHANNEL)
            state = replace(state, parent_id=setup.channel_id)
            setup = replace(setup, channel_id=thread_id)
        state = replace(state, first_terms=terms_of(setup, state).key)
        async with self._services.database.transaction() as transaction:
            change = await self._add(transaction, setup, state)
            for person in state.people.values():
                change.accept(person.user_id)
            await run(transaction, [*storage.statements(change, Stage.LOBBY), *alongside(change.setup.id)])
        runner = self.admit(change)
        holders = state.invited if state.gathering_id else [person.user_id for person in state.people.values()]
        for user_id in holders:
            await self.release_seats_kept_for(setup.guild_id, user_id, apart_from=runner)
        return runner

    async def release_seats_kept_for(self, guild_id: int, user_id: int, apart_from: Runner) -> None:
        """One person holds one lobby. Hold the seating lock."""
        for runner in self.keeping_seat_for(guild_id, user_id):
            if runner is not apart_from:
                with contextlib.suppress(RefusalError):  # if that cannot be saved, the lobby closes in its own time
                    async with runner.change() as change:
                        change.decline(user_id)

    async def start_game(
        self, transaction: Transaction, setup: Setup, state: TableState, badges: Mapping[int, Badge]
    ) -> TableChange:
        """Stores a game that has started with no lobby. Hold the seating lock, and `admit` it after the commit."""
        change = await self._add(transaction, setup, state)
        change.start(badges, (await self._services.choices.server(setup.guild_id)).ranked_people)
        await run(transaction, storage.statements(change, Stage.LOBBY))
        return change

    def admit(self, change: TableChange) -> Runner:
        runner = Runner(self._services, change.setup, change.state, change.game.events)
        self._keep(runner)
        runner.go_online()
        for listener in self.on_open:
            listener(runner)
        return runner

    async def _add(self, transaction: Transaction, setup: Setup, state: TableState) -> TableChange:
        chance = self._services.chance
        now = self._services.clock.now()
        rules = with_cards_drawn(setup.rules, chance)
        setup = replace(setup, rules=rules, opened_after=setup.opened_after or self.newest_id)
        setup = await games.add_game(transaction, setup)
        change = TableChange(setup, replace(state, since=now), Game(rules), now, chance)
        change.seal_wall()
        return change

    def _keep(self, runner: Runner) -> None:
        setup = runner.snapshot.setup
        self.runners[setup.id] = runner
        self._by_server[setup.guild_id].append(runner)
        if not self._beating:
            self._beating = True
            self._services.later(HEARTBEAT, self._beat)

    # Restarts

    async def resume(self, owns: Callable[[int], bool]) -> None:
        """Takes up the tables of this process's servers. They stand still until each runner's `go_online`."""
        for row in await open_tables.load_rows(self._services.database):
            if owns(row["guild_id"]):
                runner = await self._reopen(row)
                self._keep(runner)
                runner.go_offline(row["alive_at"])

    async def _reopen(self, row: Row) -> Runner:
        services = self._services
        state = TableState()
        try:
            state = storage.state_from(row)
            setup = games.setup_from(row)
            events = await games.load_events(services.database, row["id"])
            if not state.restored or not state.is_open:
                return Runner(services, setup, state, events)
            change, statements = with_new_walls(setup, state, events, services.clock.now(), services.chance)
            await services.database.commit(statements)
            return Runner(services, setup, change.state, change.game.events)
        except sqlite3.DatabaseError:
            raise  # the file is at fault, not the game, and a backup may save both
        except Exception:
            setup = Setup(row["guild_id"], row["channel_id"], compose(), "normal", row["language"], 0, id=row["id"])
            runner = Runner(services, setup, replace(state, stage=Stage.PLAYING))
            runner.break_down()
            return runner

    def _lose_time(self, start: float, end: float) -> None:
        for runner in self.runners.values():
            runner.lose_time(start, end)

    async def _beat(self) -> None:
        """Notes that the clocks still run, so that a restart knows how long they stood."""
        self._beating = bool(self.runners)
        if self._beating:
            self._services.later(HEARTBEAT, self._beat)
            running = [game_id for game_id, runner in self.runners.items() if runner.clocks_run]
            with contextlib.suppress(sqlite3.DatabaseError):  # the players gain a little time
                await open_tables.mark_alive(self._services.database, running, self._services.clock.now())

    # Closing

    async def close(self, runners: Sequence[Runner], cause: Closing) -> None:
        for runner in runners:
            async with runner.change() as change:
                change.close(cause)

    async def release(self, game_id: int) -> None:
        """Forgets a table whose game has ended and whose last message is up."""
        try:
            await open_tables.remove(self._services.database, game_id)
        except sqlite3.DatabaseError:
            self._services.later(RETRY, lambda: self.release(game_id))
            return
        if runner := self.runners.pop(game_id, None):
            self._by_server[runner.snapshot.setup.guild_id].remove(runner)
            for listener in self.on_release:
                await listener(runner.snapshot)
