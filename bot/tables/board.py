"""A table's public messages: the lobby, which becomes the table; a result card for each hand; the standings."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from bot.catalogue import words
from bot.chat.channels import Channel
from bot.chat.screen import Screen
from bot.chat.trouble import Trouble
from bot.club import ledger
from bot.screens import public
from bot.screens.captions import anonymous, captions_for
from bot.screens.lobby import lobby_screen
from bot.store import open_tables
from bot.tables.runner import Runner
from bot.tables.sitting import Closing, Pause, Postings, Sitting, Stage
from bot.tables.writer import Writer
from bot.workshop import Urgency
from engine.play.apply import show
from engine.play.events import Dealt
from engine.play.table import View

BURIED_UNDER = 8  # messages of chat
log = logging.getLogger(__name__)

Drawing = Callable[[], Screen]  # it runs off the loop, so it holds its own copy of the position
Plan = Callable[[Sitting], Drawing]


class Appearance(NamedTuple):
    """Only what a spectator may know: an answer to a claim changes none of it."""

    number: int
    seats: list[tuple[int, str, bool] | None]
    level: str
    pause: Pause | None


class Board(Writer):
    def __init__(self, runner: Runner, channel: Channel, postings: Postings) -> None:
        super().__init__(runner)
        self.channel, self.postings = channel, postings
        self.on_post: Callable[[], None] = lambda: None  # a new message now lies below the players' panels
        self.on_done: Callable[[], None] = lambda: None
        self.chat = 0
        self.held = False  # its first message is on its way as a command's answer
        self._saved = postings
        self._shown: Appearance | None = None
        self._drawing: Appearance | None = None
        self._anonymous = self._done = self._sending = False

    def key(self, what: str) -> str:
        setup = self.runner.setup
        return f"{setup.id}/{setup.opened_at}/{what}"

    def adopt(self, message_id: int | None, shown: Sitting) -> None:
        """Takes over the lobby that a command was answered with; with none, it posts its own."""
        self.held, self._shown = False, self._appearance(shown) if message_id else None
        self.note(message_id=message_id)

    def note(self, **fields: Any) -> None:
        self.postings = replace(self.postings, **fields)
        self.wake()

    def lose_message(self) -> None:
        self._shown = None
        self.note(message_id=None, moves=self.postings.moves + 1)

    async def write(self) -> None:
        """One request at a time, each noted before the next, so that a restart goes on from there."""
        runner = self.runner
        if (postings := self.postings) != self._saved:
            await open_tables.save_postings(self.services.database, runner.setup.id, postings)
            self._saved = postings
        sitting = runner.sitting
        if self._done or self.held or sitting.pause in (Pause.ACCESS, Pause.LOCKED):
            return
        if sitting.closing is Closing.GONE:
            self._finish()
        elif runner.setup.rules.cards and runner.number and not postings.cards and not sitting.closing:
            await self._show(lambda sitting: self._paint(public.cards_screen, sitting), "cards")
            self.note(cards=True, message_id=None)
        elif postings.hand < self._hands_ended() and sitting.closing is not Closing.BROKEN:
            await self._post_result()
        elif sitting.stage is Stage.FINISHED:
            await self._post_standings()
        elif sitting.stage is Stage.CLOSED:
            await self._show(self._closed, "closed")
            self._finish()
        elif self._shown != self._appearance(sitting) and not (runner.number and runner.view(None).result):
            await self._show_table()

    async def cope(self, trouble: Trouble) -> bool:
        if trouble is Trouble.AUTOMOD and not self._anonymous:
            self._anonymous = True
            self.wake()
        elif trouble in (Trouble.MESSAGE_GONE, Trouble.ARCHIVED) and not self._sending:
            self.lose_message()  # a new message reopens an archived thread
        elif trouble in (Trouble.NO_ACCESS, Trouble.LOCKED, Trouble.ARCHIVED, Trouble.AUTOMOD, Trouble.PLACE_GONE):
            async with self.runner.change() as change:
                if trouble is Trouble.PLACE_GONE:
                    change.close(Closing.GONE)
                change.pause(Pause.LOCKED if trouble in (Trouble.LOCKED, Trouble.ARCHIVED) else Pause.ACCESS)
            if not self.runner.sitting.is_open:
                self._finish()
        else:
            return False
        return True

    def give_up(self) -> None:
        if self.runner.sitting.is_open:
            self.runner.break_down()
        else:
            log.exception("the last message of table %d could not be posted", self.runner.setup.id)
            self._finish()

    def _finish(self) -> None:
        self._done = True
        self.on_done()

    def _hands_ended(self) -> int:
        view = self.runner.view(None)
        return view.hands_dealt - (view.hands_dealt > 0 and not view.result)

    def _appearance(self, sitting: Sitting) -> Appearance:
        seats = [(person.user_id, person.name, person.away) if person else None for person in sitting.seats]
        return Appearance(self.runner.number, seats, sitting.level, sitting.pause)

    def _hand_view(self) -> View:
        """The spectator's view of the hand whose message is the present one."""
        events, hand = self.runner.events, self.postings.hand
        if (live := self.runner.view(None)).hands_dealt == hand + 1:
            return live.snapshot()
        view, deals = View(self.runner.setup.rules), [at for at, event in enumerate(events) if isinstance(event, Dealt)]
        for event in events[deals[hand] : deals[hand + 1]]:
            show(view, event.seen_by(None))
        return view

    def _paint(self, screen: Callable[..., Screen], sitting: Sitting, *more: object) -> Drawing:
        setup = self.runner.setup
        return partial(screen, setup, sitting, captions_for(sitting, words(setup.language)), *more)

    def _table(self, sitting: Sitting) -> Drawing:
        self._drawing = self._appearance(self.runner.sitting)
        if sitting.stage is Stage.LOBBY:
            return partial(lobby_screen, self.runner.setup, sitting)
        return self._paint(public.table_screen, sitting, self._hand_view())

    def _result(self, sitting: Sitting) -> Drawing:
        commitments = [event.commitment for event in self.runner.events if isinstance(event, Dealt)]
        commitments.append(sitting.next_wall.commitment if sitting.next_wall else "")
        return self._paint(public.result_screen, sitting, self._hand_view(), commitments[self.postings.hand + 1])

    def _closed(self, sitting: Sitting) -> Drawing:
        return partial(public.closed_screen, self.runner.setup, sitting)

    async def _show_table(self) -> None:
        old = self.postings.message_id
        routine = bool(self._shown and self._shown.number)  # a lobby that becomes a table is news
        if old and self.chat >= BURIED_UNDER and self.runner.sitting.stage is Stage.PLAYING:
            await self._show(self._table, f"table/{self.postings.hand}/under/{old}", anew=True)
            await self.channel.delete(old)
        else:
            await self._show(self._table, f"table/{self.postings.hand}", routine=routine)
        self._shown = self._drawing

    async def _post_result(self) -> None:
        hand = self.postings.hand
        if self.postings.message_id:  # first the table as it ended, which then stays as it is
            await self._show(self._table, "")
            self.note(message_id=None)
        else:
            await self._post(self._result, f"result/{hand}")
            self.note(hand=hand + 1)

    async def _post_standings(self) -> None:
        setup = self.runner.setup
        gains = await ledger.gains(self.services, setup, words(setup.language))
        standings = self.runner.view(None).standings
        await self._post(lambda sitting: self._paint(public.standings_screen, sitting, standings, gains), "standings")
        self._finish()

    async def _show(self, plan: Plan, what: str, *, anew: bool = False, routine: bool = False) -> None:
        """Edits the present message, or posts one that takes its place."""
        if anew or not (message_id := self.postings.message_id):
            self.note(message_id=await self._post(plan, f"{what}/{self.postings.moves}"))
            return
        if routine:
            await self.services.rates.table_edits.wait()
        async with self.channel.turn():
            self._sending = False
            await self.channel.edit(message_id, await self._draw(plan, Urgency.WATCHING if routine else Urgency.POST))

    async def _post(self, plan: Plan, what: str) -> int:
        async with self.channel.turn():
            self._sending = True
            message_id = await self.channel.send(await self._draw(plan, Urgency.POST), self.key(what))
        self.chat = 0
        self.on_post()
        return message_id

    async def _draw(self, plan: Plan, urgency: Urgency) -> Screen:
        has_picture = self.runner.sitting.stage is not Stage.LOBBY
        async with self.services.workshop.turn(urgency if has_picture else Urgency.TURN) as work:
            sitting, say = self.runner.sitting, words(self.runner.setup.language)
            return await work(plan(anonymous(sitting, say) if self._anonymous else sitting))
