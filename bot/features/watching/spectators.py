"""What a game owes its spectators. It lies outside the table's own messages, so that no table or round waits for it."""

import logging
import sqlite3
from collections.abc import Callable

import discord

from bot.base.catalogue import words
from bot.base.services import Services
from bot.base.store.database import Transaction, run
from bot.chat.announcer import Announcer, ErasedMeanwhileError
from bot.chat.message import Screen
from bot.chat.trouble import FAILURES, Trouble, name_of, trouble_of
from bot.features.watching import store
from bot.features.watching.broadcast import BroadcastPresenter
from bot.features.watching.screens.recap import recap_screen
from bot.play.messages.table_messages import Presenters
from bot.tables.hooks import GameEnd
from bot.tables.open_tables import OpenTables
from bot.tables.snapshot import Snapshot
from bot.tables.state import Person, Stage, TableState
from bot.tables.store import games, history
from bot.tables.store.history import Finished
from bot.tables.table import Table
from engine.watching.story import story_of

RECAP_TRIES = 10
RECAP_AGAIN = 60.0  # seconds
log = logging.getLogger(__name__)


class Spectators:
    def __init__(
        self,
        services: Services,
        tables: OpenTables,
        presenters: Presenters,
        announcer: Announcer,
        client: discord.Client,
    ) -> None:
        self._services = services
        self._tables = tables
        self._presenters = presenters
        self._announcer = announcer
        self._client = client
        tables.on_open.append(self._follow)
        tables.on_release.append(self._after_standings)
        tables.hooks.on_finish.append(self._note_debts)

    async def resume(self, owns: Callable[[int], bool]) -> None:
        """Once the open tables and their presenters have been resumed."""
        database = self._services.database
        resumed = self._tables.by_game
        for table in resumed.values():
            self._follow(table)
        for row in await store.unfinished_broadcasts(database):
            if owns(row["guild_id"]) and row["id"] not in resumed:
                self._services.spawn(self._resume_broadcast(row["guild_id"], row["id"], row["stage"]))
        for row in await store.recaps_due(database):
            if owns(row["guild_id"]) and row["id"] not in resumed:
                self._services.spawn(self._recap(row["guild_id"], row["id"]))

    async def _note_debts(self, transaction: Transaction, end: GameEnd) -> None:
        if end.setup.broadcast:
            await run(transaction, [store.owe_broadcast(end.setup.id)])
        if end.hands > 1:
            await run(transaction, [store.owe_recap(end.setup.id)])

    # The broadcast

    def _follow(self, table: Table) -> None:
        """A lobby can still switch its broadcast on or off, so it is decided when the game starts."""

        def decide() -> None:
            snapshot = table.snapshot
            if snapshot.state.stage is Stage.LOBBY:
                return
            table.unsubscribe(decide)
            if snapshot.setup.broadcast and snapshot.number:
                board = self._presenters.of(table).board
                broadcast = BroadcastPresenter(self._services, table, self._client, board)
                board.on_progress = broadcast.notice
                table.subscribe(broadcast.notice)
                broadcast.notice()

        table.subscribe(decide)
        decide()

    async def _resume_broadcast(self, guild_id: int, game_id: int, stage: str) -> None:
        """Of a table that has been released. It is opened again only to be read."""
        database = self._services.database
        if stage != Stage.FINISHED:
            await store.save_airing(database, game_id, await store.load_airing(database, game_id), done=True)
            return
        game = await history.find(database, guild_id, game_id)
        events = await games.load_events(database, game_id)
        table = Table(self._services, self._tables.hooks, game.setup, _as_it_ended(game), events)
        BroadcastPresenter(self._services, table, self._client, board=None).wake()

    # The recap

    async def _after_standings(self, snapshot: Snapshot) -> None:
        if snapshot.state.stage is Stage.FINISHED and snapshot.view(None).hands_dealt > 1:
            self._services.spawn(self._recap(snapshot.setup.guild_id, snapshot.setup.id))

    async def _recap(self, guild_id: int, game_id: int, tries: int = RECAP_TRIES) -> None:
        try:
            await self._post_recap(guild_id, game_id)
        except ErasedMeanwhileError:
            self._services.spawn(self._recap(guild_id, game_id, tries))
            return
        except (*FAILURES, sqlite3.DatabaseError) as error:
            if tries > 1 and trouble_of(error) is not Trouble.PLACE_GONE:
                self._services.later(RECAP_AGAIN, lambda: self._recap(guild_id, game_id, tries - 1))
                return
            log.warning("the recap of game %d was given up: %s", game_id, name_of(error))
        await store.settle_recap(self._services.database, game_id)

    async def _post_recap(self, guild_id: int, game_id: int) -> None:
        database = self._services.database
        erasures = await self._announcer.erasures()
        game = await history.find(database, guild_id, game_id)
        setup = game.setup
        steps = await history.steps(database, game)
        picks = await store.tally(database, game_id, setup.rules.seats)
        story = await self._services.study(lambda: story_of(setup.rules, game.record(steps).events))

        def draw(named: bool) -> Screen:
            return recap_screen(game, story, picks, named=named)

        await self._announcer.post(setup.channel_id, draw, f"{game_id}/{setup.opened_at}/recap", erasures=erasures)


def _as_it_ended(game: Finished) -> TableState:
    nameless = words(game.setup.language)("club.nameless")
    seats = (
        None if each.level else Person(each.user_id or 0, each.name or nameless, each.username) for each in game.seats
    )
    return TableState(tuple(seats), Stage.FINISHED)
