"""A table's public messages. Each request is noted before the next, so that a restart goes on from there."""

import contextlib
import sqlite3
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from bot.base.catalogue import words
from bot.base.services import Services
from bot.base.workers import Urgency
from bot.chat.channels import Channel
from bot.chat.message import Screen
from bot.chat.trouble import FAILURES, Trouble, trouble_of
from bot.play.board import screens
from bot.play.board.policy import BURIED_UNDER, Appearance, BoardStep, appearance_of, next_board_step
from bot.play.captions import seated_avatars, table_captions, without_names
from bot.play.lobby.screens import lobby_screen
from bot.play.offers import Offers
from bot.play.presenter import Presenter
from bot.play.reactions import with_reactions
from bot.tables.forgetting import with_anonymous
from bot.tables.snapshot import Snapshot
from bot.tables.state import FORGOTTEN, Closing, Pause, Stage, TableState
from bot.tables.store import games, open_tables
from bot.tables.store.open_tables import Postings
from bot.tables.table import Table
from engine.play.events import Dealt, HandEnded
from engine.play.table import View
from render.captions import Gains

SECOND_LOOK = 20  # seconds after an edit timed out, when it may have landed after all
PICTURE_AGAIN = 30  # seconds after a message went without its picture
PICTURE_TRIES = 3
MOST_LAST_TRIES = 6000  # for the last messages of a game that has ended: about a day
_PAUSES = {
    Trouble.NO_ACCESS: Pause.ACCESS,
    Trouble.LOCKED: Pause.LOCKED,
    Trouble.ARCHIVED: Pause.LOCKED,
}
_NEW_MESSAGES = (BoardStep.MOVE_DOWN, BoardStep.RESULT, BoardStep.STANDINGS)
_WITHOUT_PICTURE = (BoardStep.LOBBY, BoardStep.SAVED, BoardStep.CLOSED)


class BoardPresenter(Presenter):
    def __init__(self, services: Services, table: Table, channel: Channel, postings: Postings, offers: Offers) -> None:
        super().__init__(services, table)
        self._offers = offers
        self.channel = channel
        self.postings = postings
        self.on_post: Callable[[], None] = lambda: None  # a new message now lies below the players' panels
        self.on_done: Callable[[], None] = lambda: None
        self.on_progress: Callable[[], None] = lambda: None  # `postings` or `is_done` has changed
        self.chat = 0
        self.held = False  # its first message is on its way as a command's answer
        self.is_done = False
        self._saved = postings
        self._shown: Appearance | None = None
        self._anonymous = False  # AutoMod has blocked a name
        self._may_repeat = False  # a post may be one that Discord already has, and would leave as it was
        self._gains: Mapping[int, Gains] = {}

    def key(self, what: str) -> str:
        setup = self.table.snapshot.setup
        return f"{setup.id}/{setup.opened_at}/{setup.opened_after}/{what}"

    def resume(self) -> None:
        """A request from before the restart may have been taken, or still be on its way."""
        self._may_repeat = True
        self._look_again(SECOND_LOOK)

    def adopt(self, message_id: int | None, shown: TableState) -> None:
        """Takes over the lobby that a command was answered with; with none, it posts its own."""
        self.held = False
        snapshot = self.table.snapshot
        self._shown = appearance_of(snapshot) if message_id and shown == snapshot.state else None
        self.note(message_id=message_id)

    def disown(self, message_id: int) -> None:
        """A lobby was pressed. If it is a twin that a crash or a lost answer left, it is deleted."""
        postings = self.postings
        if not self.held and postings.message_id not in (None, message_id) and not postings.replaced_id:
            self.note(replaced_id=message_id)

    def note(self, **fields: Any) -> None:
        self.postings = replace(self.postings, **fields)
        self.wake()
        self.on_progress()

    def lose_message(self) -> None:
        self._shown = None
        self.note(message_id=None, moves=self.postings.moves + 1)

    async def save(self) -> None:
        if (postings := self.postings) != self._saved:
            await open_tables.save_postings(self.services.database, self.table.snapshot.setup.id, postings)
            self._saved = postings

    async def update(self) -> None:
        await self.save()
        if self.is_done or self.held:
            return
        step = self._next_step()
        if step is BoardStep.NOTHING:
            self.caught_up()
        elif step is BoardStep.DONE or self._has_tried_enough():
            self._finish()
        elif step is BoardStep.DELETE_REPLACED:
            await self._delete_replaced()
        elif step is BoardStep.RESUMED:
            self.note(saved=False, replaced_id=self.postings.message_id)
            self.lose_message()
        else:
            await self._send(step)
            self.wake()

    def _next_step(self) -> BoardStep:
        return next_board_step(self.table.snapshot, self.postings, self._shown, self.chat)

    def _has_tried_enough(self) -> bool:
        return not self.table.snapshot.state.is_open and self.retries.failures > MOST_LAST_TRIES

    def _finish(self) -> None:
        self.is_done = True
        self.on_done()
        self.on_progress()

    async def _delete_replaced(self) -> None:
        try:
            await self.channel.delete(self.postings.replaced_id or 0)
        except FAILURES:
            if self.retries.is_quick:
                raise
        self.caught_up()
        self.note(replaced_id=None)

    # Sending

    async def _send(self, step: BoardStep) -> None:
        snapshot = self.table.snapshot
        is_routine = step is BoardStep.TABLE and bool(self.postings.message_id and self._shown and self._shown.number)
        if is_routine:
            await self.services.rates.table_edits.wait()
        if step is BoardStep.STANDINGS:
            self._gains = await self._offers.gains(snapshot.setup, snapshot.state, words(snapshot.setup.language))
        urgency = Urgency.PUBLIC if is_routine else Urgency.POST
        if step in _WITHOUT_PICTURE:
            urgency = Urgency.TURN
        # All lobbies together count as one table, so that no number of them slows a game.
        turn = self.channel.turn(snapshot.setup.id if snapshot.number else "lobbies")
        async with turn, self.services.table_work.turn(urgency) as work:
            if self._next_step() is not step:
                return
            snapshot = self.table.snapshot
            screen = await work(self._plan(step, snapshot, self.postings.hand))
        if _forgotten_seats(snapshot.state) != _forgotten_seats(self.table.snapshot.state):
            return
        over = None if step in _NEW_MESSAGES else self.postings.message_id
        try:
            message_id = await self._deliver(step, snapshot, screen, over)
        except FAILURES as error:
            self._shown = None
            if not await self._cope(error, was_edit=bool(over)):
                raise
        else:
            self._advance(step, snapshot, message_id, is_new=not over)

    async def _deliver(self, step: BoardStep, snapshot: Snapshot, screen: Screen, over: int | None) -> int:
        version = screen if self.retries.with_picture else screen.without_pictures()
        with self.showing_to(None):
            if message_id := over:
                await self.channel.edit(message_id, version)
            else:
                message_id = await self.channel.send(version, self._key_of(step))
        if screen.picture and not version.picture:
            self._owe_picture(step, snapshot, message_id)
        return message_id

    def _key_of(self, step: BoardStep) -> str:
        postings = self.postings
        match step:
            case BoardStep.RESULT:
                return self.key(f"result/{postings.hand}")
            case BoardStep.STANDINGS:
                return self.key("standings")
            case BoardStep.MOVE_DOWN:
                return self.key(f"table/{postings.hand}/under/{postings.message_id}/{postings.moves}")
            case BoardStep.CARDS:
                return self.key(f"cards/{postings.moves}")
        return self.key(f"table/{postings.hand}/{postings.moves}{'/after-cards' if postings.cards else ''}")

    def _advance(self, step: BoardStep, snapshot: Snapshot, message_id: int, *, is_new: bool) -> None:
        is_true = not (is_new and self._may_repeat)
        self._may_repeat = False
        self._shown = None
        if is_new:
            self.chat = 0
            self.on_post()
        if step is BoardStep.RESULT:
            self.note(hand=self.postings.hand + 1, table_ended=False)
        elif step is BoardStep.STANDINGS:
            self.note(standings=True)
        elif step is BoardStep.MOVE_DOWN:
            self.note(message_id=message_id, replaced_id=self.postings.message_id)
        elif step is BoardStep.CARDS:
            self.note(cards=True, message_id=None)
        elif step is BoardStep.SAVED:
            self.note(saved=True, message_id=message_id)
        elif step is BoardStep.ENDED_TABLE and is_true:
            self.note(table_ended=True, message_id=None)
        else:
            self.note(message_id=message_id)
        if is_true and step is BoardStep.CLOSED:
            self._finish()
        elif is_true and step in (BoardStep.LOBBY, BoardStep.TABLE, BoardStep.MOVE_DOWN):
            self._shown = appearance_of(snapshot)

    # Failing

    async def _cope(self, error: Exception, *, was_edit: bool) -> bool:
        """Whether the error has been dealt with, so that there is no need to wait before the next step."""
        trouble = trouble_of(error)
        self._may_repeat = self._may_repeat or not was_edit
        if trouble is Trouble.AUTOMOD and not self._anonymous:
            self._anonymous = True
        elif trouble in (Trouble.MESSAGE_GONE, Trouble.ARCHIVED) and was_edit:
            self.lose_message()  # a new message reopens an archived thread
        elif trouble is Trouble.PLACE_GONE or trouble in _PAUSES:
            await self._lose_channel(trouble)
        else:
            if trouble is Trouble.TOO_OLD:
                self.chat = BURIED_UNDER  # a new message has no such limit
            if was_edit and isinstance(error, TimeoutError):
                self._look_again(SECOND_LOOK)
            return False
        return True

    async def _lose_channel(self, trouble: Trouble) -> None:
        if self.table.snapshot.state.is_saved:  # it needs no channel, and can go on in another
            self.note(saved=True)
        elif trouble is Trouble.PLACE_GONE:
            await self.table.close(Closing.GONE)
        else:
            await self.table.pause(_PAUSES[trouble])
        if not self.table.snapshot.state.is_open:
            self._finish()

    def _look_again(self, seconds: float) -> None:
        def redraw() -> None:
            self._shown = None
            self.wake()

        self.services.clock.call_at(self.services.clock.now() + seconds, redraw)

    def _owe_picture(self, step: BoardStep, snapshot: Snapshot, message_id: int) -> None:
        if step in (BoardStep.TABLE, BoardStep.MOVE_DOWN):
            self._look_again(PICTURE_AGAIN)
        else:
            draw = partial(self._draw_again, step, snapshot, self.postings.hand)
            self.services.spawn(self._add_picture(message_id, draw, PICTURE_TRIES))

    async def _add_picture(self, message_id: int, draw: Callable[[], Awaitable[Screen]], tries: int) -> None:
        """To a message that will never change again."""
        with contextlib.suppress(*FAILURES, sqlite3.DatabaseError):
            async with self.channel.turn(self.table.snapshot.setup.id):
                screen = await draw()
            await self.channel.edit(message_id, screen)
            return
        if tries > 1:
            self.services.later(PICTURE_AGAIN, lambda: self._add_picture(message_id, draw, tries - 1))

    # Drawing

    async def _draw_again(self, step: BoardStep, snapshot: Snapshot, hand: int) -> Screen:
        """An earlier message, without those who have been forgotten since."""
        async with self.services.table_work.turn(Urgency.POST) as work:
            erased = await games.erased_seats(self.services.database, snapshot.setup.id)
            state = with_anonymous(snapshot.state, erased, snapshot.setup.language)
            return await work(self._plan(step, replace(snapshot, state=state), hand))

    def _plan(self, step: BoardStep, snapshot: Snapshot, hand: int) -> Callable[[], Screen]:
        """`hand` counts from 0. What it returns is run off the loop."""
        setup = snapshot.setup
        say = words(setup.language)
        state = without_names(snapshot.state, say) if self._anonymous else snapshot.state
        if step is BoardStep.LOBBY:
            shown = replace(setup, saved_as="") if self._anonymous else setup
            return partial(lobby_screen, shown, state, self._offers, self.services.settings.program)
        if step is BoardStep.CLOSED:
            return partial(screens.closed_screen, setup, state)
        if step is BoardStep.SAVED:
            return partial(screens.saved_screen, setup, state)
        subject = (setup, state, table_captions(state, say, seated_avatars(self.services, snapshot)))
        if step is BoardStep.CARDS:
            return partial(screens.cards_screen, *subject)
        if step is BoardStep.STANDINGS:
            gains = {seat: each for seat, each in self._gains.items() if seat not in _forgotten_seats(state)}
            return partial(screens.standings_screen, *subject, snapshot.view(None).standings, gains, self._offers)
        view = self._hand_view(snapshot, hand)
        if step is BoardStep.RESULT:
            return partial(screens.result_screen, *subject, view, self._next_commitment(snapshot, hand))
        live = replace(subject[2], plates=with_reactions(subject[2].plates, state))
        return partial(screens.table_screen, setup, state, live, view, self._offers, self._hand_before(snapshot, view))

    def _hand_before(self, snapshot: Snapshot, view: View) -> HandEnded | None:
        """How it ended. It lies just before the deal of a hand in play."""
        first = snapshot.number_for(None) - len(view.log)
        before = snapshot.events[first - 1] if first and not view.result else None
        return before if isinstance(before, HandEnded) else None

    def _hand_view(self, snapshot: Snapshot, hand: int) -> View:
        """A spectator's."""
        following = hand + 1
        if (live := snapshot.view(None)).hands_dealt == following:
            return live
        deals = [number for number, event in enumerate(snapshot.events) if isinstance(event, Dealt)]
        return snapshot.views.after(snapshot.events, deals[following], None)

    def _next_commitment(self, snapshot: Snapshot, hand: int) -> str:
        deals = [event for event in snapshot.events if isinstance(event, Dealt)]
        if hand + 1 < len(deals):
            return deals[hand + 1].commitment
        wall = snapshot.state.next_wall
        return wall.commitment if wall and snapshot.state.stage is not Stage.FINISHED else ""


def _forgotten_seats(state: TableState) -> set[int]:
    return {seat for seat, person in enumerate(state.seats) if person and person.user_id == FORGOTTEN}
