"""One player's private panel."""

import asyncio
import math
from collections.abc import Coroutine, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot.base.clock import Alarm
from bot.base.services import Services
from bot.base.workers import Urgency
from bot.chat.emoji import TileEmoji
from bot.chat.giving_up import ended
from bot.chat.keeping import Method
from bot.chat.responder import Responder
from bot.chat.wire import Wire
from bot.play.panel.answers import PanelAnswers
from bot.play.panel.links import LAST_WORD, TOKEN_LIFE, PanelLinks
from bot.play.panel.pictures import PanelPictures
from bot.play.panel.policy import Action, Burial, PanelStep, Place, next_panel_step
from bot.play.panel.requests import PanelRequests
from bot.play.panel.scenes import PanelScenes
from bot.play.panel.screens.scene import Draft, Scene
from bot.play.panel.writes import PATIENCE, PanelWrites
from bot.play.presenter import Presenter
from bot.tables.state import Stage
from bot.tables.store.open_tables import PanelLink
from bot.tables.table import Table

UPLOAD_MARGIN = 1.25  # over the slowest of the latest uploads
MOST_UPLOAD_PATIENCE = 4.0
_UPLOADS = (Action.PICTURE, Action.TEXT_AND_PICTURE, Action.MOVE_DOWN)


class PanelPresenter(Presenter):
    """Follows the table with `PanelRequests`, while `PanelAnswers` answers presses. Both go through `PanelWrites`."""

    def __init__(
        self,
        services: Services,
        table: Table,
        wire: Wire,
        emoji: TileEmoji,
        user_id: int,
        stored: Sequence[PanelLink] = (),
    ) -> None:
        super().__init__(services, table)
        clock = services.clock
        self._wire = wire
        self.user_id = user_id
        self._links = PanelLinks(services.database, clock, table.snapshot.setup.id, user_id, stored)
        self._pictures = PanelPictures(services, wire.keeping, self.notice)
        self._scenes = PanelScenes(services, table, user_id, emoji, self._links, self._pictures)
        self._writes = PanelWrites(clock, table, self._links, self.notice)
        self._answers = PanelAnswers(
            clock, wire.keeping, self._scenes, self._pictures, self._links, self._writes, self._after_answer
        )
        self._alarm = Alarm(clock, self.try_now)
        showing = partial(self.showing_to, [user_id])
        self._requests = PanelRequests(
            services, wire, self._scenes, self._pictures, self._links, self._writes, showing, self.notice
        )
        self._job: tuple[PanelStep, asyncio.Task[Any], float] | None = None  # and when it can be dropped
        if stored:
            self._writes.note_restart()

    # What there is to show

    @property
    def is_live(self) -> bool:
        return self._links.is_live

    @property
    def is_settled(self) -> bool:
        is_awaited = self._links.unconfirmed and self.scene()  # else they never got the seat that they asked for
        return self.is_idle and not self._links.retired and not is_awaited

    @property
    def locale(self) -> str:
        return self._scenes.locale

    @locale.setter
    def locale(self, locale: str) -> None:
        self._scenes.locale = locale

    @property
    def draft(self) -> Draft:
        return self._scenes.draft

    @draft.setter
    def draft(self, draft: Draft) -> None:
        self._scenes.draft = draft

    def current_draft(self) -> Draft:
        return self._scenes.current_draft()

    def scene(self, *, fresh: bool = False) -> Scene | None:
        return self._scenes.current(fresh=fresh)

    # Answering

    async def expect(self, responder: Responder) -> None:
        """Stores the token before anything is answered, so that no crash leaves a player who cannot be reached."""
        await self._answers.expect(responder)

    async def await_seat(self, responder: Responder) -> None:
        """The private message that was answered with becomes their panel, if they get a seat while its token lives."""
        await self._answers.await_seat(responder)
        self.notice()

    async def open(self, responder: Responder) -> None:
        """Answers with a new panel, which replaces the old one."""
        await self._answers.open(responder)

    async def answer_press(self, responder: Responder) -> None:
        """Answers a press on a panel with its new text. It never waits behind a write that is on its way."""
        await self._answers.answer_press(responder)

    def _after_answer(self) -> None:
        self.try_now()
        self.notice()

    # What happens to it

    def notice_snapshot(self) -> None:
        """On a busy machine, news that is waiting its turn is not worked out again for each move of the others'."""
        if self._links.is_empty and self.is_idle:  # only a press can bring it back
            return
        snapshot = self.table.snapshot
        is_asked = snapshot.state.seat_of(self.user_id) in snapshot.deciding
        is_onlooker = snapshot.questions and not snapshot.state.pause and not is_asked
        if is_onlooker and self._job and self._job[0].urgency is Urgency.WATCHING:
            self.wake()
        else:
            self.notice()

    def notice(self) -> None:
        """What it should show may have changed."""
        if self._job:
            step, task, droppable_at = self._job
            if self._next_step(self.scene()) != step:
                asyncio.get_running_loop().call_at(droppable_at, task.cancel)
        self.wake()

    def sink(self) -> None:
        """Follows the public messages down the channel, so that the player need not scroll."""
        scene = self.scene()
        if scene and scene.view.result:  # the next hand's table will bring it down
            self._bury(self._writes.burial)
        else:
            self._bury(replace(self._writes.burial, posts=self._writes.burial.posts + 1))

    def note_chat(self) -> None:
        """Someone has written in the channel."""
        self._bury(replace(self._writes.burial, chat=self._writes.burial.chat + 1))

    def _bury(self, burial: Burial) -> None:
        if self.table.snapshot.state.stage is Stage.PLAYING and (present := self._links.present):
            self._wire.taps.note_shift(present.message_id)
            self._writes.burial = burial
            if self._place(self.scene()) is Place.BURIED:
                self.notice()

    def let_go(self) -> None:
        """The player has left, and their panel stays as it is."""
        self._links.present = None
        self.notice()

    def stop_timer(self) -> None:
        self._alarm.set(None)

    # Following the table

    async def update(self) -> None:
        snapshot = self.table.snapshot
        if self.user_id not in [person.user_id for person in snapshot.state.seats if person]:
            self._links.retire_present()
        await self._keep_links()
        await self._scenes.load_preferences()
        scene = self.scene()
        self._set_alarm(scene)
        step = self._next_step(scene)
        if step.action is Action.NOTHING:
            self.caught_up()
        elif step.action is not Action.WAIT:
            if await self._prepare(step):
                await self._perform(step)
            self.wake()

    def _next_step(self, scene: Scene | None) -> PanelStep:
        has_retired = bool(self._links.retired) and self._links.may_delete
        can_keep = self._wire.keeping.method is not Method.UPLOAD or not self.retries.with_picture
        return next_panel_step(
            self._place(scene), self._writes.shown, scene, has_retired=has_retired, can_keep=can_keep
        )

    def _place(self, scene: Scene | None) -> Place:
        if self._writes.is_answering:
            return Place.ANSWERING
        if self._links.unconfirmed and self._unconfirmed():
            return Place.UNCONFIRMED
        if self._links.time_left() <= 0:
            return Place.NOWHERE
        if scene and self._writes.burial.needs_move(scene) and self.is_live:
            return Place.BURIED
        return Place.IN_PLACE

    def _unconfirmed(self) -> PanelLink | None:
        return next((link for link in self._links.unconfirmed if link.token not in self._answers.opening), None)

    async def _keep_links(self) -> None:
        links = self._links
        links.drop_dead()
        await links.save()  # before a deletion, so that a crash never leaves the database naming a deleted panel

    def _set_alarm(self, scene: Scene | None) -> None:
        """For the next moment at which the panel changes by itself."""
        links = self._links
        moments = [links.first_death()]
        if scene and scene.clock and scene.clock.bank:
            moments.append(scene.clock.due)
        if links.present and self.is_live:
            moments.append(links.present.issued_at + TOKEN_LIFE - LAST_WORD)
        now = self.services.clock.now()
        self._alarm.set(min((moment for moment in moments if moment and moment > now), default=None))

    async def _prepare(self, step: PanelStep) -> bool:
        """Waits for the token's rate, and for spare time if the step can. Returns whether it is still the next."""
        if rest := self._requests.rest_for_token(step):
            await self._droppable(step, asyncio.sleep(rest))
            return False
        gives_way = step.urgency is Urgency.WATCHING and self.services.table_work.is_behind
        if step.action not in _UPLOADS and not gives_way:
            return True
        return await self._droppable(step, self._take_turn(step)) and self._next_step(self.scene()) == step

    async def _take_turn(self, step: PanelStep) -> None:
        async with self.services.table_work.turn(step.urgency) as work:
            if step.action in _UPLOADS and (scene := self.scene()):
                await self._pictures.draw(scene, work)

    async def _droppable(self, step: PanelStep, job: Coroutine[Any, Any, object], after: float = 0) -> bool:
        """Runs a job that is dropped once the step is out of date, but not before `after` seconds."""
        task = self.services.spawn(job)
        self._job = (step, task, asyncio.get_running_loop().time() + after)
        try:
            await ended(task)
        finally:
            self._job = None
        return not task.cancelled()

    async def _perform(self, step: PanelStep) -> None:
        scene = self.scene()
        link = self._links.present
        if step.action is Action.DELETE_OLD:
            await self._requests.delete(self._links.retired[0])
        elif step.action is Action.FIND and (unconfirmed := self._unconfirmed()):
            await self._requests.find(unconfirmed)
        elif scene and link and step.action is Action.MOVE_DOWN:
            await self._requests.move_down(link, scene)
        elif scene and link and step.action is Action.TEXT:
            await self._requests.send_text(
                link, scene, self._writes.kept_picture(scene) if self.retries.with_picture else None
            )
        elif scene and link and (picture := self._pictures.ready_for(scene)):
            if step.action is Action.TEXT_AND_PICTURE and scene.moves and not self._writes.shown.has_question(scene):
                await self._requests.send_text(
                    link, scene, picture
                )  # their clock must not run while they have no buttons
            else:
                await self._droppable(
                    step, self._requests.send_picture(link, scene, picture), after=self._upload_patience()
                )

    def _upload_patience(self) -> float:
        """An upload that is dropped can still land, on top of newer buttons. So one of the usual length is awaited."""
        usual = UPLOAD_MARGIN * max(self._wire.upload_times, default=math.inf)
        return min(max(PATIENCE, usual), MOST_UPLOAD_PATIENCE)
