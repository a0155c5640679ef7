"""The presenters of each open table."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bot.base.clock import Alarm
from bot.base.errors import RefusalError
from bot.base.services import Services
from bot.chat.channels import Channel
from bot.chat.emoji import TileEmoji
from bot.chat.wire import Wire
from bot.play.board.presenter import BoardPresenter
from bot.play.messages.lobby_calls import LobbyCallPresenter
from bot.play.messages.missing_panels import MissingPanels
from bot.play.messages.ping import PingPresenter
from bot.play.messages.seat_requests import SeatRequestPresenter
from bot.play.offers import Offers
from bot.play.panel.links import TOKEN_LIFE
from bot.play.panel.presenter import PanelPresenter
from bot.tables.open_tables import OpenTables
from bot.tables.snapshot import Snapshot
from bot.tables.state import Stage
from bot.tables.store import open_tables
from bot.tables.store.open_tables import PanelLink, PostedCall, Postings
from bot.tables.table import Table
from bot.tables.terms import terms_of

LINGER = 60.0  # seconds that a tournament waits for panels and pings to catch up with the end of a game


class TableMessages:
    """Those of one table."""

    def __init__(
        self,
        services: Services,
        table: Table,
        wire: Wire,
        emoji: TileEmoji,
        offers: Offers,
        postings: Postings,
        links: Mapping[int, Sequence[PanelLink]],
    ) -> None:
        self._services = services
        self._wire = wire
        self._emoji = emoji
        self.table = table
        self._channel_id = table.snapshot.setup.channel_id
        channel = Channel(wire, services.rates, self._channel_id)
        self.board = BoardPresenter(services, table, channel, postings, offers)
        self.board.on_post = self._sink_panels
        self.panels: dict[int, PanelPresenter] = {}
        for user_id, stored in links.items():
            self._add_panel(user_id, stored)
        self.ping = PingPresenter(services, table, self.board, self.panels)
        self._missing = MissingPanels(services.clock, table, self.panels)
        self._requests = SeatRequestPresenter(services, table, self.board)
        self.calls = LobbyCallPresenter(services, table, wire, self.board)
        self.on_end: Callable[[], None] | None = None  # called once, when the game's end has been shown
        self._latest_end = Alarm(services.clock, self._end)
        self.board.on_done = self._linger
        self.board.on_idle = self._end_if_settled
        self.ping.on_idle = self._end_if_settled
        self.calls.on_idle = self._end_if_settled
        table.subscribe(self.redraw)

    def panel(self, user_id: int) -> PanelPresenter:
        if user_id not in self.panels:
            self._add_panel(user_id, ())
        return self.panels[user_id]

    def redraw(self) -> None:
        if (channel_id := self.table.snapshot.setup.channel_id) != self._channel_id:  # a lobby has moved to a thread
            self._channel_id = channel_id
            self.board.channel = Channel(self._wire, self._services.rates, channel_id)
            self.board.lose_message()
        for panel in self.panels.values():
            panel.notice_snapshot()
        self.board.wake()
        self.ping.notice()
        self._missing.notice()
        self._requests.notice()
        self.calls.notice()

    def note_chat(self) -> None:
        """Someone has written in the table's channel."""
        self.board.chat += 1
        for panel in self.panels.values():
            panel.note_chat()

    def stop_timers(self) -> None:
        """They would keep a released table in memory for as long as a token lives."""
        self._latest_end.set(None)
        for panel in self.panels.values():
            panel.stop_timer()

    def _add_panel(self, user_id: int, stored: Sequence[PanelLink]) -> None:
        panel = PanelPresenter(self._services, self.table, self._wire, self._emoji, user_id, stored)
        panel.on_idle = partial(self._after_panel, panel)
        self.panels[user_id] = panel

    def _after_panel(self, panel: PanelPresenter) -> None:
        self._missing.notice_panel(panel)
        self._end_if_settled()

    def _linger(self) -> None:
        """The end deletes the stored tokens, so it waits for those who may need them after a crash."""
        is_awaited = self.table.snapshot.setup.tournament_id is not None
        self._latest_end.set(self._services.clock.now() + (LINGER if is_awaited else TOKEN_LIFE))

    def _end_if_settled(self) -> None:
        is_quiet = self.board.is_done and self.ping.is_idle and self.calls.is_idle
        if is_quiet and all(panel.is_settled for panel in self.panels.values()):
            self._end()

    def _end(self) -> None:
        if on_end := self.on_end:
            self.on_end = None
            on_end()

    def _sink_panels(self) -> None:
        for panel in self.panels.values():
            panel.sink()


class Presenters:
    """Gives each table its presenters, and releases it once they have shown its end."""

    def __init__(self, services: Services, tables: OpenTables, wire: Wire, emoji: TileEmoji, offers: Offers) -> None:
        self._offers = offers
        self._services = services
        self._tables = tables
        self._wire = wire
        self._emoji = emoji
        self._by_game: dict[int, TableMessages] = {}
        tables.on_load.append(self._follow_new)
        tables.on_unload.append(self._forget)

    def of(self, table: Table) -> TableMessages:
        if messages := self._by_game.get(table.snapshot.setup.id):
            return messages
        raise RefusalError("table_over")  # it was released while a press was being handled

    def follow_call(self, shown: Snapshot, message_id: int) -> None:
        """For a message in the lobby's channel that offers its seats, on the terms that it had when `shown`."""
        if messages := self._by_game.get(shown.setup.id):
            key = terms_of(shown.setup, shown.state).key
            messages.calls.follow(PostedCall(shown.setup.channel_id, message_id, key))

    async def resume(self) -> None:
        """For the tables that have just been resumed."""
        database = self._services.database
        for row in await open_tables.load_rows(database):
            if table := self._tables.by_game.get(row["id"]):
                links = await open_tables.load_spare_links(database, row["id"])
                for user_id, link in (await open_tables.load_links(database, row["id"])).items():
                    links.setdefault(user_id, []).append(link)
                self._follow(table, open_tables.postings_from(row), links).board.resume()

    def _follow_new(self, table: Table, postings: Postings) -> None:
        messages = self._follow(table, postings, {})
        state = table.snapshot.state
        messages.board.held = state.stage is Stage.LOBBY and not state.gathering_id

    def _follow(self, table: Table, postings: Postings, links: Mapping[int, Sequence[PanelLink]]) -> TableMessages:
        messages = TableMessages(self._services, table, self._wire, self._emoji, self._offers, postings, links)
        game_id = table.snapshot.setup.id
        messages.on_end = lambda: self._services.later(0, lambda: self._tables.release(game_id))
        self._by_game[game_id] = messages
        return messages

    def _forget(self, game_id: int) -> None:
        if messages := self._by_game.pop(game_id, None):
            messages.stop_timers()
