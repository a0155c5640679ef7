"""Turn pings. An edit notifies nobody, so a ping is a message of its own, deleted once it is out of date."""

import logging

from bot.catalogue import words
from bot.chat.trouble import Trouble
from bot.clock import Alarm
from bot.screens.public import ping_screen
from bot.tables.board import Board
from bot.tables.panel import Panel
from bot.tables.runner import Runner
from bot.tables.sitting import CLOCKS
from bot.tables.writer import Writer
from engine.play.moves import PASS

WITHOUT_PANEL, LONGEST_WAIT = 3.0, 30.0
log = logging.getLogger(__name__)


class Pinger(Writer):
    def __init__(self, runner: Runner, board: Board, panels: dict[int, Panel]) -> None:
        super().__init__(runner)
        self._board, self._panels = board, panels
        self._alarm = Alarm(self.services.clock, self.wake)
        self._pinged: int | None = None  # the question

    def notice(self) -> None:
        due = self._due()
        self._alarm.set(min(due.values()) if due and self._pinged != self.runner.number else None)
        if self._board.postings.ping_id:
            self.wake()

    async def write(self) -> None:
        board, runner, now = self._board, self.runner, self.services.clock.now()
        if (old := board.postings.ping_id) and not (self._pinged == runner.number and self._due()):
            await board.channel.delete(old)
            board.note(ping_id=None)
        number, guild_id = runner.number, runner.setup.guild_id
        late = [user_id for user_id, moment in self._due().items() if moment <= now]
        wanted = tuple([user for user in late if (await self.services.choices.preferences(guild_id, user)).pings])
        if wanted and self._pinged != number and not board.postings.ping_id:
            async with board.channel.turn():
                if runner.number == number:
                    screen = ping_screen(runner.setup, wanted, words(runner.setup.language))
                    board.note(ping_id=await board.channel.send(screen, board.key(f"ping/{number}")))
            self._pinged = number
            self.wake()

    async def cope(self, trouble: Trouble) -> bool:
        """A ping is not worth a second try, and the board meets the same trouble."""
        self._pinged = self.runner.number
        self._board.note(ping_id=None)
        return trouble is not Trouble.UNFORESEEN

    def give_up(self) -> None:
        log.exception("a ping at table %d failed", self.runner.setup.id)

    def _due(self) -> dict[int, float]:
        """By user. Never for a claim: only its holder may know of it."""
        runner, sitting = self.runner, self.runner.sitting
        patience = min(LONGEST_WAIT, CLOCKS[runner.setup.clock].move)
        due = {}
        for seat, moves in () if sitting.pause else runner.questions.items():
            person = sitting.seats[seat]
            if person and not person.away and PASS not in moves and not sitting.has_answered(seat):
                panel = self._panels.get(person.user_id)
                due[person.user_id] = sitting.since + (patience if panel and panel.is_live else WITHOUT_PANEL)
        return due
