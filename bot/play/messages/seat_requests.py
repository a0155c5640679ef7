"""Puts each request for a seat to the players. The table's state says which are owed, so a restart loses none."""

from bot.base.services import Services
from bot.play.board.presenter import BoardPresenter
from bot.play.messages.takeover_screens import request_screen
from bot.play.presenter import Presenter
from bot.tables.state import Pause, SeatRequest
from bot.tables.table import Table


class SeatRequestPresenter(Presenter):
    def __init__(self, services: Services, table: Table, board: BoardPresenter) -> None:
        super().__init__(services, table)
        self._board = board

    def notice(self) -> None:
        if self._owed():
            self.wake()

    def _owed(self) -> SeatRequest | None:
        state = self.table.snapshot.state
        if not state.is_open or state.pause in (Pause.ACCESS, Pause.LOCKED):
            return None
        return next((each for each in state.requests if each.unposted and each.status == "asked"), None)

    async def update(self) -> None:
        if request := self._owed():
            await self._post(request)
            self.wake()
        self.caught_up()

    async def _post(self, request: SeatRequest) -> None:
        setup = self.table.snapshot.setup
        state = self.table.snapshot.state
        user_id = request.person.user_id
        choices = self.services.choices
        players = [person.user_id for person in state.people.values()]
        pinged = [each for each in players if (await choices.preferences(setup.guild_id, each)).pings]
        async with self._board.channel.turn(setup.id):
            screen = request_screen(setup, state, request, pinged)
        await self._board.channel.send(screen, self._board.key(f"request/{user_id}"))
        await self.table.note_request_posted(user_id)
