"""Turn pings. An edit notifies nobody, so a ping is a message of its own, deleted once it is out of date."""

from collections.abc import Collection, Mapping

from bot.base.catalogue import words
from bot.base.clock import Alarm
from bot.base.services import Services
from bot.chat.trouble import FAILURES, Trouble, trouble_of
from bot.play.board.presenter import BoardPresenter
from bot.play.board.screens import ping_screen
from bot.play.panel.presenter import PanelPresenter
from bot.play.presenter import Presenter
from bot.tables.snapshot import Snapshot
from bot.tables.table import Table
from bot.tables.time_limits import time_limit
from engine.play.moves import PASS

WITHOUT_PANEL = 3.0
LONGEST_WAIT = 30.0


def pings_due(snapshot: Snapshot, with_panels: Collection[int]) -> dict[int, float]:
    """When to ping each user. Never for a claim: only its holder may know of it."""
    if snapshot.setup.is_private:
        return {}
    state = snapshot.state
    patience = min(LONGEST_WAIT, time_limit(snapshot.setup.clock).move)
    due = {}
    for seat, moves in snapshot.deciding.items():
        if PASS not in moves:
            user_id = state.people[seat].user_id
            due[user_id] = state.since + (patience if user_id in with_panels else WITHOUT_PANEL)
    return due


class PingPresenter(Presenter):
    def __init__(
        self, services: Services, table: Table, board: BoardPresenter, panels: Mapping[int, PanelPresenter]
    ) -> None:
        super().__init__(services, table)
        self._board = board
        self._panels = panels
        self._alarm = Alarm(services.clock, self.wake)
        self._pinged: int | None = None  # the question
        self._reached: set[int] = set()  # the users who have had a panel

    def notice(self) -> None:
        self._set_alarm()
        if self._board.postings.ping_id or self.retries.failures:
            self.wake()

    async def update(self) -> None:
        board = self._board
        number = self.table.snapshot.number
        if (old := board.postings.ping_id) and not (self._pinged == number and self._due()):
            await self._delete(old)
        late = await self._late()
        if late and self._pinged != number and not board.postings.ping_id:
            await self._send(number, late)
            self.wake()
        else:
            self.caught_up()
            self._set_alarm()

    def _due(self) -> dict[int, float]:
        with_panels = [user_id for user_id, each in self._panels.items() if each.is_live]
        self._reached.update(with_panels)
        return pings_due(self.table.snapshot, with_panels)

    def _set_alarm(self) -> None:
        now = self.services.clock.now()
        due = self._due().values() if self._pinged != self.table.snapshot.number else ()
        self._alarm.set(min((moment for moment in due if moment > now), default=None))
        if any(moment <= now for moment in due) and self.is_idle:
            self.wake()

    async def _late(self) -> tuple[int, ...]:
        """Those who are due a ping, and want one. Someone who has never had a panel has no other way to their hand."""
        guild_id = self.table.snapshot.setup.guild_id
        late = []
        for user_id, moment in self._due().items():
            if moment <= self.services.clock.now():
                chosen = await self.services.choices.preferences(guild_id, user_id)
                if chosen.pings or user_id not in self._reached:
                    late.append(user_id)
        return tuple(late)

    async def _send(self, number: int, users: tuple[int, ...]) -> None:
        board = self._board
        setup = self.table.snapshot.setup
        async with board.channel.turn(setup.id):
            if self.table.snapshot.number != number:
                return
        screen = ping_screen(setup, users, words(setup.language))
        try:
            with self.showing_to(users):
                board.note(ping_id=await board.channel.send(screen, board.key(f"ping/{number}")))
        except FAILURES as error:
            if trouble_of(error) in (Trouble.PASSING, Trouble.UNFORESEEN):
                raise
        self._pinged = number  # any other trouble lasts, and the board will meet it
        await board.save()  # it may be waiting for Discord, and a restart would leave this ping for good

    async def _delete(self, message_id: int) -> None:
        try:
            await self._board.channel.delete(message_id)
        except FAILURES as error:
            if trouble_of(error) in (Trouble.PASSING, Trouble.UNFORESEEN):
                raise
        self._board.note(ping_id=None)
