"""Keeps true the messages that called people to a lobby: they follow its terms, and lose their buttons when it ends."""

from dataclasses import replace

from bot.base.services import Services
from bot.chat.channels import Channel
from bot.chat.trouble import FAILURES, Trouble, trouble_of
from bot.chat.wire import Wire
from bot.play.board.presenter import BoardPresenter
from bot.play.lobby.calls import later_call_screen
from bot.play.presenter import Presenter
from bot.tables.state import Stage
from bot.tables.store.open_tables import PostedCall
from bot.tables.table import Table
from bot.tables.terms import terms_of


class LobbyCallPresenter(Presenter):
    def __init__(self, services: Services, table: Table, wire: Wire, board: BoardPresenter) -> None:
        super().__init__(services, table)
        self._wire = wire
        self._board = board

    def follow(self, posted: PostedCall) -> None:
        self._board.note(calls=(*self._board.postings.calls, posted))
        self.notice()

    def notice(self) -> None:
        if self._outdated():
            self.wake()

    def _outdated(self) -> PostedCall | None:
        if not (calls := self._board.postings.calls):
            return None
        snapshot = self.table.snapshot
        if snapshot.state.stage is not Stage.LOBBY:
            return calls[0]
        key = terms_of(snapshot.setup, snapshot.state).key
        return next((each for each in calls if each.terms_key != key), None)

    async def update(self) -> None:
        if posted := self._outdated():
            still_open = await self._correct(posted)
            calls = [each for each in self._board.postings.calls if each != posted]
            self._board.note(calls=(*calls, still_open) if still_open else tuple(calls))
            self.wake()
        self.caught_up()

    async def _correct(self, posted: PostedCall) -> PostedCall | None:
        """Returns it as it now is, if it is still to be followed. One that cannot be edited is left as it was."""
        channel = Channel(self._wire, self.services.rates, posted.channel_id)
        async with channel.turn("lobbies"):
            snapshot = self.table.snapshot
        try:
            await channel.edit(posted.message_id, later_call_screen(snapshot.setup, snapshot.state))
        except FAILURES as error:
            if trouble_of(error) in (Trouble.PASSING, Trouble.UNFORESEEN) and self.retries.is_quick:
                raise
            return None
        if snapshot.state.stage is not Stage.LOBBY:
            return None
        return replace(posted, terms_key=terms_of(snapshot.setup, snapshot.state).key)
