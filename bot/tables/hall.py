"""All the open tables of this process."""

import asyncio
import contextlib
import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

import discord

from bot import metrics
from bot.chat.emoji import TileEmoji
from bot.club import ledger
from bot.errors import RefusalError
from bot.services import Services
from bot.store import games, open_tables
from bot.store.database import Row, Transaction, run
from bot.tables.change import Change
from bot.tables.runner import RETRY, Runner, statements
from bot.tables.sitting import Closing, Person, Postings, Setup, Sitting, Stage
from bot.tables.table import Table
from engine.play.game import Game
from engine.variants.mix import compose, with_cards_drawn

TABLES_A_SERVER, TABLES_A_CHANNEL = 50, 4
HEARTBEAT = 2.0


class Hall:
    def __init__(self, services: Services, client: discord.Client, emoji: TileEmoji) -> None:
        self._services, self._client, self._emoji = services, client, emoji
        self.tables: dict[int, Table] = {}  # by game
        self.after_table: list[Callable[[Table], Awaitable[None]]] = []  # each is called once its last message is up
        self._doors: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._beating = False
        metrics.TABLES.set_function(lambda: len(self.tables))

    # Finding

    def in_server(self, guild_id: int) -> list[Table]:
        return [table for table in self.tables.values() if table.setup.guild_id == guild_id and table.sitting.is_open]

    def in_channel(self, channel_id: int) -> list[Table]:
        return [table for table in self.tables.values() if table.setup.channel_id == channel_id]

    def seating(self, guild_id: int, user_id: int) -> Table | None:
        return next((table for table in self.in_server(guild_id) if table.sitting.seat_of(user_id) is not None), None)

    def get(self, guild_id: int, game_id: int) -> Table:
        table = self.tables.get(game_id)
        if not table or table.setup.guild_id != guild_id or not table.sitting.is_open:
            raise RefusalError("table_over")
        return table

    # Opening

    def door(self, guild_id: int) -> asyncio.Lock:
        """Held while anyone takes a seat in the server, so that nobody gets two."""
        return self._doors[guild_id]

    def require_free(self, guild_id: int, user_id: int, apart_from: Table | None = None) -> None:
        if (table := self.seating(guild_id, user_id)) and table is not apart_from:
            raise RefusalError("seated_elsewhere", channel=table.setup.channel_id)

    async def open_lobby(self, setup: Setup, host: Person, rematch_of: int | None = None) -> Table:
        """Hold the door. The board stays silent until it is given the lobby's message."""
        self.require_free(setup.guild_id, host.user_id)
        if len(self.in_server(setup.guild_id)) >= TABLES_A_SERVER:
            raise RefusalError("server_full", limit=TABLES_A_SERVER)
        if sum(table.sitting.is_open for table in self.in_channel(setup.channel_id)) >= TABLES_A_CHANNEL:
            raise RefusalError("channel_full", limit=TABLES_A_CHANNEL)
        async with self._services.database.transaction() as transaction:
            change = await self._add(transaction, setup, Sitting((host,), rematch_of=rematch_of))
            await run(transaction, statements(change, Stage.LOBBY))
        return self.admit(change, held=True)

    async def seat(self, transaction: Transaction, setup: Setup, people: Sequence[Person]) -> Change:
        """Stores a game that has started with these people. Hold the door, and `admit` it after the commit."""
        change = await self._add(transaction, setup, Sitting(tuple(people)))
        change.start(await ledger.badges(self._services, setup, [person.user_id for person in people]))
        await run(transaction, statements(change, Stage.LOBBY))
        return change

    def admit(self, change: Change, *, held: bool = False) -> Table:
        runner = Runner(self._services, change.setup, change.sitting, change.game.events)
        table = self._keep(Table(runner, self._client, self._emoji, Postings(), {}))
        table.board.held = held
        runner.go_online()
        return table

    async def _add(self, transaction: Transaction, setup: Setup, sitting: Sitting) -> Change:
        chance, now = self._services.chance, self._services.clock.now()
        setup = await games.add_game(transaction, replace(setup, rules=with_cards_drawn(setup.rules, chance)))
        change = Change(setup, replace(sitting, since=now), Game(setup.rules), now, chance)
        change.seal_wall()
        return change

    def _keep(self, table: Table) -> Table:
        self.tables[table.setup.id] = table
        table.board.on_done = lambda: self._services.later(0, lambda: self._retire(table))
        if not self._beating:
            self._beating = True
            self._services.later(HEARTBEAT, self._beat)
        return table

    # Restarts and outages

    async def resume(self, owns: Callable[[int], bool]) -> None:
        """Takes up the tables of this process's servers, with their clocks stopped until `go_online`."""
        for row in await open_tables.load_rows(self._services.database):
            if owns(row["guild_id"]):
                table = self._keep(await self._reopen(row))
                table.runner.go_offline(row["alive_at"])

    async def _reopen(self, row: Row) -> Table:
        services, sitting, postings = self._services, Sitting(), Postings()
        handles = await open_tables.load_handles(services.database, row["id"])
        try:
            postings = open_tables.postings_from(row)
            sitting = open_tables.sitting_from(row)
            runner = Runner(
                services, games.setup_from(row), sitting, await games.load_events(services.database, row["id"])
            )
        except sqlite3.OperationalError:
            raise
        except Exception:
            setup = Setup(row["guild_id"], row["channel_id"], compose(), "normal", row["language"], 0, id=row["id"])
            runner = Runner(services, setup, replace(sitting, stage=Stage.PLAYING))
            runner.break_down()
        return Table(runner, self._client, self._emoji, postings, handles)

    async def _beat(self) -> None:
        """Notes that the clocks still run, so that a restart knows how long they stood."""
        self._beating = bool(self.tables)
        if self._beating:
            self._services.later(HEARTBEAT, self._beat)
            running = [game_id for game_id, table in self.tables.items() if table.runner.stopped_at is None]
            with contextlib.suppress(sqlite3.OperationalError):  # the players gain a little time
                await open_tables.mark_alive(self._services.database, running, self._services.clock.now())

    # Closing

    async def close(self, tables: Sequence[Table], cause: Closing) -> None:
        for table in tables:
            async with table.runner.change() as change:
                change.close(cause)

    async def _retire(self, table: Table) -> None:
        try:
            await open_tables.remove(self._services.database, table.setup.id)
        except sqlite3.OperationalError:
            self._services.later(RETRY, lambda: self._retire(table))
            return
        if self.tables.pop(table.setup.id, None):
            for listener in self.after_table:
                await listener(table)
