"""The requests that change a panel when nobody has pressed it, and what each failure means."""

import contextlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial

from bot.base.pacing import TokenPacer
from bot.base.services import Services
from bot.base.workers import Urgency
from bot.chat.kept_edits import edit_keeping
from bot.chat.message import Picture
from bot.chat.payload import payload_of, picture_id
from bot.chat.trouble import FAILURES, Trouble, trouble_of
from bot.chat.wire import Wire
from bot.play.panel.links import PanelLinks
from bot.play.panel.pictures import PanelPictures
from bot.play.panel.policy import Action, Burial, PanelStep, Shown
from bot.play.panel.scenes import PanelScenes
from bot.play.panel.screens.panel import panel_with
from bot.play.panel.screens.scene import Scene
from bot.play.panel.writes import Accepted, PanelWrites
from bot.tables.store.open_tables import PanelLink

DELETE_AGAIN = 5


_UNREACHABLE = (Trouble.DEAD_TOKEN, Trouble.MESSAGE_GONE, Trouble.PLACE_GONE)


class PanelRequests:
    def __init__(
        self,
        services: Services,
        wire: Wire,
        scenes: PanelScenes,
        pictures: PanelPictures,
        links: PanelLinks,
        writes: PanelWrites,
        showing: Callable[[], AbstractContextManager[None]],
        notice: Callable[[], None],
    ) -> None:
        """`showing` stops the player's clock while a request fails. `notice` is called when another may be due."""
        self._clock = services.clock
        self._wire = wire
        self._scenes = scenes
        self._pictures = pictures
        self._links = links
        self._writes = writes
        self._showing = showing
        self._notice = notice
        self._pace = TokenPacer(services.rates.token)

    def rest_for_token(self, step: PanelStep) -> float:
        """In seconds. What can wait leaves room for a question and its picture."""
        if step.action in (Action.FIND, Action.DELETE_OLD) or not self._links.present:
            return 0
        return self._pace.rest(self._links.present.token, spare=2 if step.urgency is Urgency.WATCHING else 0)

    async def send_text(self, link: PanelLink, scene: Scene, picture: Picture | None) -> None:
        try:
            with self._showing():
                await self._writes.write(link, scene, picture, self._edit(link, scene, picture))
        except FAILURES as error:
            if not self._cope(link, error):
                raise
        else:
            self._let_sleep(link, scene)

    async def send_picture(self, link: PanelLink, scene: Scene, picture: Picture) -> None:
        try:
            await self._writes.write(link, scene, picture, self._edit(link, scene, picture))
        except FAILURES as error:
            if not self._cope(link, error):
                self._pictures.note_failure()
        else:
            self._pictures.note_sent()
            self._let_sleep(link, scene)

    def _let_sleep(self, link: PanelLink, sent: Scene) -> None:
        """A panel that has said its last word is written no more."""
        if sent.asleep and self._links.present is link:
            self._links.present = None

    async def _edit(self, link: PanelLink, scene: Scene, picture: Picture | None) -> Accepted:
        if picture and not picture.png and not picture.attachment_id:
            self._pace.note(link.token)
            present_id = picture_id(await self._wire.reply(link.token, link.message_id))
            picture = picture.kept_as(present_id) if present_id else None
        self._pace.note(link.token)
        screen = panel_with(scene, picture)
        if picture and not picture.png:
            redraw = partial(self._pictures.redraw, scene)
            return Accepted(await edit_keeping(self._wire, link.token, link.message_id, screen, redraw))
        return Accepted(picture_id(await self._wire.edit_reply(link.token, link.message_id, payload_of(screen))))

    def _cope(self, link: PanelLink, error: Exception) -> bool:
        """Whether the error has been dealt with, so that there is nothing to try again."""
        trouble = trouble_of(error)
        if trouble is Trouble.AUTOMOD and not self._scenes.anonymous:
            self._scenes.anonymous = True
            return True
        if trouble in _UNREACHABLE and self._links.present is link:
            self._links.present = None
        return trouble in _UNREACHABLE

    async def move_down(self, link: PanelLink, scene: Scene) -> None:
        self._writes.burial = Burial(moved_for=scene.number)  # if this fails, it can stay where it is
        self._pace.note(link.token)
        with contextlib.suppress(*FAILURES):
            await self._post(link, scene, self._pictures.ready_for(scene))

    async def _post(self, link: PanelLink, scene: Scene, picture: Picture | None = None) -> None:
        message = await self._wire.post_follow_up(link.token, payload_of(panel_with(scene, picture), private=True))
        shown = Shown().after(scene, picture, picture_id(message))
        burial = self._writes.burial  # what came in meanwhile may lie below the new message
        self._writes.take(replace(link, message_id=int(message["id"])), shown)
        self._writes.burial = burial
        if picture:
            self._pictures.note_sent()

    async def find(self, link: PanelLink) -> None:
        try:
            with self._showing():
                if message_id := await self._wire.private_reply(link.token):
                    self._writes.take(replace(link, message_id=message_id))
                elif scene := self._scenes.current(fresh=True):
                    await self._post(link, scene)
        except FAILURES as error:
            if trouble_of(error) not in _UNREACHABLE:
                raise
        self._links.settle(link.token)

    async def delete(self, link: PanelLink) -> None:
        try:
            await self._wire.delete_reply(link.token, link.message_id)
        except FAILURES as error:
            if trouble_of(error) is Trouble.DEAD_TOKEN:
                self._links.retired = [other for other in self._links.retired if other != link]
                return
            if trouble_of(error) not in _UNREACHABLE:
                self._delete_later()
                return
        self._links.mark_deleted(link)

    def _delete_later(self) -> None:
        """It holds nothing else up. Meanwhile a press on the old panel opens a new one."""

        def try_again() -> None:
            self._links.may_delete = True
            self._notice()

        self._links.may_delete = False
        self._clock.call_at(self._clock.now() + DELETE_AGAIN, try_again)
