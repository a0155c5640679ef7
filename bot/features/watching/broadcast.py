"""Plays each hand back once it has ended. It never tells the table anything, so no failure here stops a clock."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord

from bot.base.catalogue import words
from bot.base.clock import Alarm
from bot.base.services import Services
from bot.base.workers import Urgency
from bot.chat.channels import Channel
from bot.chat.message import Screen
from bot.chat.threads import may_open_thread, open_thread
from bot.chat.trouble import FAILURES, Trouble, name_of, trouble_of
from bot.features.watching import store
from bot.features.watching.broadcast_policy import BroadcastStep, Cue, LiveTable, behind_board, next_cue
from bot.features.watching.screens.broadcast import broadcast_screen, seconds_on
from bot.features.watching.store import Airing
from bot.play.board.presenter import BoardPresenter
from bot.play.captions import seated_avatars, table_captions, without_names
from bot.play.presenter import Presenter
from bot.tables.forgetting import with_anonymous
from bot.tables.state import Closing, Pause
from bot.tables.store import games
from bot.tables.table import Table
from engine.watching.moments import EditedHand, edited, ended_hands

MOST_LAST_TRIES = 40  # once the game has ended: about ten minutes
PATIENCE = 3.0  # seconds of waiting for a spare turn, before it looks at the table again
LOOK_AGAIN = 0.5  # seconds
_SHUT_OUT = (Trouble.PLACE_GONE, Trouble.NO_ACCESS, Trouble.LOCKED)
log = logging.getLogger(__name__)


class BroadcastPresenter(Presenter):
    def __init__(self, services: Services, table: Table, client: discord.Client, board: BoardPresenter | None) -> None:
        """A table that was released before a restart has no `board`."""
        super().__init__(services, table)
        self._board = board
        self._client = client
        self._airing = Airing()
        self._saved: Airing | None = None  # None until the store has been read
        self._edited: dict[int, EditedHand] = {}  # by number: the hand that is shown, and the next to be
        self._noticed: tuple[object, ...] = ()
        self._lingers_until = 0.0
        self._alarm = Alarm(services.clock, self.wake)
        self._anonymous = False  # AutoMod has blocked a name
        self._is_done = False

    def notice(self) -> None:
        """Called with every move, of which few matter here."""
        snapshot = self.table.snapshot
        table = self._table_as_posted()
        news = (snapshot.state.stage, snapshot.state.pause, table.hands_ended, table.is_over)
        if news != self._noticed:
            self._noticed = news
            self.wake()

    async def update(self) -> None:
        await self._save()
        state = self.table.snapshot.state
        if self._is_done or state.pause in (Pause.ACCESS, Pause.LOCKED):
            return
        if state.closing in (Closing.GONE, Closing.BROKEN) or self._has_tried_enough():
            await self._finish()
            return
        cue = await self._cue()
        match cue.step:
            case BroadcastStep.WAIT:
                pass
            case BroadcastStep.LINGER:
                self._alarm.set(self._lingers_until)
            case BroadcastStep.DONE:
                await self._finish()
            case BroadcastStep.OPEN_PLACE:
                await self._open_place()
            case _:
                await self._show()

    # Where it stands

    @property
    def _game_id(self) -> int:
        return self.table.snapshot.setup.id

    def _live_table(self) -> LiveTable:
        snapshot = self.table.snapshot
        view = snapshot.view(None)
        is_over = not snapshot.state.is_open
        if view.result or not view.hands_dealt:
            return LiveTable(view.hands_dealt, None, is_over)
        return LiveTable(view.hands_dealt - 1, None if is_over else view.live, is_over)

    def _table_as_posted(self) -> LiveTable:
        if not self._board or self._board.is_done:
            return self._live_table()
        return behind_board(self._live_table(), self._board.postings.hand, self._airing)

    async def _cue(self) -> Cue:
        airing = self._airing
        moments = (await self._hand(airing.hand)).moments if airing.hand >= 0 else ()
        has_lingered = self.services.clock.now() >= self._lingers_until
        return next_cue(airing, moments, self._table_as_posted(), has_lingered=has_lingered)

    async def _hand(self, number: int) -> EditedHand:
        if number not in self._edited:
            snapshot = self.table.snapshot
            async with self.services.table_work.turn(Urgency.SPARE) as work:
                hand = await work(lambda: edited(snapshot.setup.rules, ended_hands(snapshot.events)[number]))
            self._edited = {kept: each for kept, each in self._edited.items() if kept == self._airing.hand}
            self._edited[number] = hand
        return self._edited[number]

    def _note(self, airing: Airing) -> None:
        self._airing = airing
        self.wake()

    async def _save(self) -> None:
        database = self.services.database
        if self._saved is None:
            self._airing = await store.load_airing(database, self._game_id)
        elif self._airing != self._saved:
            await store.save_airing(database, self._game_id, self._airing)
        self._saved = self._airing

    def _has_tried_enough(self) -> bool:
        return not self.table.snapshot.state.is_open and self.retries.failures > MOST_LAST_TRIES

    async def _finish(self) -> None:
        await store.save_airing(self.services.database, self._game_id, self._airing, done=True)
        self._is_done = True

    # Sending

    def _channel(self, channel_id: int) -> Channel:
        return Channel(self._client, self.services.rates, channel_id)

    async def _open_place(self) -> None:
        setup = self.table.snapshot.setup
        name = words(setup.language)("broadcast.thread", game=setup.id)
        place_id = setup.channel_id
        try:
            if may_open_thread(self._client, setup.channel_id):
                place_id = await open_thread(self._client, self.services.rates, setup.channel_id, name)
        except FAILURES as error:
            if trouble_of(error) is Trouble.PASSING and self.retries.is_quick:
                raise
            log.debug("the broadcast of table %d gets no thread: %s", setup.id, name_of(error))
        self.caught_up()
        self._note(replace(self._airing, place_id=place_id))

    async def _show(self) -> None:
        airing = self._airing
        assert airing.place_id, "the place is opened first"
        channel = self._channel(airing.place_id)
        if not await self._has_turn(channel):
            self._alarm.set(self.services.clock.now() + LOOK_AGAIN)
            return
        cue = await self._cue()  # the wait may have been long
        hand = await self._hand(cue.hand)
        screen = await self._draw(hand, cue)
        if not self.retries.with_picture:
            screen = screen.without_pictures()
        over = None if cue.step is BroadcastStep.BEGIN_HAND else airing.message_id
        try:
            message_id = await self._deliver(channel, screen, cue, over)
        except FAILURES as error:
            if not await self._cope(trouble_of(error), was_edit=bool(over)):
                raise
            return
        self.caught_up()
        seconds = seconds_on(hand.moments[cue.moment]) * self.services.settings.pace
        self._lingers_until = self.services.clock.now() + seconds
        self._note(replace(airing, hand=cue.hand, moment=cue.moment, message_id=message_id))

    async def _has_turn(self, channel: Channel) -> bool:
        """Where nothing is spare, it queues with the tables for the two pictures a hand that keep it one behind."""
        if await channel.spare_turn(PATIENCE):
            return True
        if (await self._cue()).step is BroadcastStep.NEXT_MOMENT:
            return False
        async with channel.turn(self._game_id):
            return True

    async def _draw(self, hand: EditedHand, cue: Cue) -> Screen:
        """Again, if someone is forgotten while it waits to be drawn."""
        database = self.services.database
        while True:
            erased = await games.erased_seats(database, self._game_id)
            async with self.services.table_work.turn(Urgency.SPARE) as work:
                screen = await work(self._plan(hand, cue, erased))
            if erased == await games.erased_seats(database, self._game_id):
                return screen

    def _plan(self, hand: EditedHand, cue: Cue, erased: set[int]) -> Callable[[], Screen]:
        snapshot = self.table.snapshot
        say = words(snapshot.setup.language)
        state = with_anonymous(snapshot.state, erased, snapshot.setup.language)
        if self._anonymous:
            state = without_names(state, say)
        captions = table_captions(state, say, seated_avatars(self.services, snapshot))
        return partial(broadcast_screen, self._game_id, hand, cue.hand, cue.moment, captions)

    async def _deliver(self, channel: Channel, screen: Screen, cue: Cue, over: int | None) -> int:
        if over:
            await channel.edit(over, screen)
            return over
        setup = self.table.snapshot.setup
        key = f"{setup.id}/{setup.opened_at}/broadcast/{cue.hand}/{self._airing.losses}"
        message_id = await channel.send(screen, key)
        if self._board and self._airing.place_id == setup.channel_id:
            self._board.on_post()
        return message_id

    async def _cope(self, trouble: Trouble, *, was_edit: bool) -> bool:
        """Whether the trouble has been dealt with, so that there is no need to wait before the next step."""
        snapshot = self.table.snapshot
        without_message = replace(self._airing, message_id=None, losses=self._airing.losses + 1)
        if trouble is Trouble.AUTOMOD and not self._anonymous:
            self._anonymous = True
            self.wake()
        elif trouble in (Trouble.MESSAGE_GONE, Trouble.ARCHIVED, Trouble.TOO_OLD) and was_edit:
            self._note(without_message)  # a new message reopens an archived thread
        elif trouble in _SHUT_OUT and self._airing.place_id != snapshot.setup.channel_id:
            self.caught_up()  # the thread's failures say nothing of the channel
            self._note(replace(without_message, place_id=snapshot.setup.channel_id))
        elif trouble in _SHUT_OUT and not snapshot.state.is_open:
            await self._finish()
        else:
            return False
        return True
