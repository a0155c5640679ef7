"""Answering one player's presses and commands with their panel."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.base import metrics
from bot.base.clock import Clock
from bot.chat.keeping import Keeping, Method
from bot.chat.responder import Responder
from bot.play.panel.links import UNKNOWN, PanelLinks
from bot.play.panel.pictures import PanelPictures
from bot.play.panel.policy import Shown
from bot.play.panel.scenes import PanelScenes
from bot.play.panel.screens.panel import panel_with
from bot.play.panel.writes import Accepted, PanelWrites
from bot.tables.store.open_tables import PanelLink


class PanelAnswers:
    def __init__(
        self,
        clock: Clock,
        keeping: Keeping,
        scenes: PanelScenes,
        pictures: PanelPictures,
        links: PanelLinks,
        writes: PanelWrites,
        on_answer: Callable[[], None],
    ) -> None:
        self._clock = clock
        self._keeping = keeping
        self._scenes = scenes
        self._pictures = pictures
        self._links = links
        self._writes = writes
        self._on_answer = on_answer
        self.opening: set[str] = set()  # tokens that are being answered with a new panel

    async def expect(self, responder: Responder) -> None:
        if responder.token not in self.opening:
            self.opening.add(responder.token)
            self._links.unconfirmed.append(PanelLink(UNKNOWN, responder.token, self._clock.now()))
            await self._links.save()

    async def await_seat(self, responder: Responder) -> None:
        await self.expect(responder)
        self.opening.discard(responder.token)

    async def open(self, responder: Responder) -> None:
        issued_at = self._clock.now()
        try:
            await self.expect(responder)
            await self._scenes.load_preferences()
            if not (scene := self._scenes.current(fresh=True)):
                self._links.settle(responder.token)
            elif message_id := await responder.reply(panel_with(scene, None)):
                self._links.settle(responder.token)
                link = PanelLink(message_id, responder.token, issued_at)
                self._writes.take(link, None if responder.altered else Shown(scene))
        finally:
            self.opening.discard(responder.token)
            self._on_answer()

    async def answer_press(self, responder: Responder) -> None:
        await self._scenes.load_preferences()
        link = PanelLink(responder.pressed_id or 0, responder.token, self._clock.now())
        present = self._links.present
        if self._links.is_retired(link.message_id) and self._links.may_delete:
            await responder.defer()
        elif present and link.message_id < present.message_id:  # it was not deleted, and is the one that they see
            if await responder.defer():  # only then does the token reach the pressed message
                self._links.take(link)
                await self.open(responder)
        elif not present or link.message_id > present.message_id:
            await self._adopt(responder, link)
        elif self._would_lose_picture():  # so an edit follows instead
            if await responder.defer():
                self._links.take(link)
        elif self._writes.on_their_way:
            if await responder.defer():
                self._links.take(link)
            self._writes.shown = replace(self._writes.shown, text=None)
        else:
            await self._answer_with_text(responder, link)
        self._on_answer()

    def _would_lose_picture(self) -> bool:
        scene = self._scenes.current(fresh=True)
        picture = self._writes.kept_picture(scene) if scene else None
        if not picture:
            return False
        return self._keeping.method is not Method.ANSWER or not picture.attachment_id

    async def _adopt(self, responder: Responder, link: PanelLink) -> None:
        """A panel whose token has died, or whose id never reached the bot."""
        scene = self._scenes.current(fresh=True)
        if scene and scene.subject:  # an edit follows, which keeps whatever picture it has
            if await responder.defer() or not self._links.present:
                self._writes.take(link)
        elif scene:
            with self._writes.answering():
                taken = await responder.update(panel_with(scene, None))
            if taken or not self._links.present:  # a lost answer may have been taken all the same
                self._writes.take(link, Shown(scene) if taken and not responder.altered else None)

    async def _answer_with_text(self, responder: Responder, link: PanelLink) -> None:
        if not (scene := self._scenes.current(fresh=True)):
            return
        loop = asyncio.get_running_loop()
        began = loop.time()
        picture = self._writes.kept_picture(scene)

        async def send() -> Accepted | None:
            if not await responder.update(panel_with(scene, picture), partial(self._pictures.redraw, scene)):
                return None
            self._links.take(link)
            metrics.PANEL.observe(loop.time() - began)
            return None if responder.altered else Accepted(responder.picture_id)

        with self._writes.answering():
            if not await self._writes.write(link, scene, picture, send()) and responder.altered:
                self._writes.shown = Shown()
