"""The writes on their way to one panel, and what it is known to show."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import NamedTuple

from bot.base.clock import Clock
from bot.chat.message import Picture
from bot.play.panel.links import PanelLinks
from bot.play.panel.policy import Burial, Shown
from bot.play.panel.screens.scene import Scene
from bot.tables.store.open_tables import PanelLink
from bot.tables.table import Table

PATIENCE = 1.2  # seconds that new text waits for a write before it; sooner, that one could land on top of it
SECOND_LOOKS = (3, 20)  # seconds after a write was given up, when it may have landed after all
LOOK_PATIENCE = 5


class Accepted(NamedTuple):
    picture_id: int | None  # of the picture that the message then had


class PanelWrites:
    def __init__(self, clock: Clock, table: Table, links: PanelLinks, notice: Callable[[], None]) -> None:
        """`notice` is called when another write may be due."""
        self._clock = clock
        self._table = table
        self._links = links
        self._notice = notice
        self.shown = Shown()
        self.burial = Burial()
        self.on_their_way = 0
        self._latest = 0  # the number of the only write that can be trusted to land last
        self._answering_until = 0.0
        self._owes_look = False
        self._id_may_change_until = 0.0  # by a write that was given up

    @property
    def is_answering(self) -> bool:
        return asyncio.get_running_loop().time() < self._answering_until

    @contextlib.contextmanager
    def answering(self) -> Iterator[None]:
        """Other writes wait for an answer that is on its way, though not for long."""
        loop = asyncio.get_running_loop()
        self._answering_until = loop.time() + PATIENCE
        overtake = loop.call_at(self._answering_until, self._notice)
        try:
            yield
        finally:
            overtake.cancel()
            self._answering_until = 0

    def kept_picture(self, scene: Scene) -> Picture | None:
        """It has no id while that has to be looked up."""
        picture = self.shown.kept_picture(scene)
        if picture and self._clock.now() < self._id_may_change_until:
            return picture.kept_as(None)
        return picture

    def take(self, link: PanelLink, showing: Shown | None = None) -> None:
        """For a message that is new to the bot, and what it is known to show."""
        before = self._links.present
        self._links.take(link)
        if before and before.message_id == link.message_id:  # by two ways at once, so either may have landed last
            self._distrust()
            self.shown = Shown.unknown()
        elif self._links.present is link:
            self.shown = showing or Shown.unknown()
            self.burial = Burial(moved_for=self.burial.moved_for)

    async def write(
        self, link: PanelLink, scene: Scene, picture: Picture | None, request: Awaitable[Accepted | None]
    ) -> bool:
        """The one way in which the present message changes, and with it what is known to be shown."""
        self._distrust()
        number = self._latest
        self.on_their_way += 1
        accepted = None
        try:
            accepted = await request
        except (TimeoutError, asyncio.CancelledError):
            self._look_again_later(SECOND_LOOKS)
            if not picture or picture.png:
                self._id_may_change_until = self._clock.now() + SECOND_LOOKS[-1]
            raise
        finally:
            self.on_their_way -= 1
            if self._links.present and self._links.present.message_id == link.message_id:
                if accepted and number == self._latest:
                    self.shown = self.shown.after(scene, picture, accepted.picture_id)
                else:
                    self.shown = self.shown.in_doubt(scene, picture)
                self._distrust()
            self._look_if_owed()
        if accepted and scene.moves:
            self._table.saw_question(self._links.user_id, scene.number)
        return accepted is not None

    def note_restart(self) -> None:
        """A write from before it can still be on its way."""
        self.shown = Shown.unknown()
        self._look_again_later(SECOND_LOOKS[-1:])

    def _distrust(self) -> None:
        """Those on their way may not land last: Discord need not answer two writes in the order that it took them."""
        self._latest += 1

    def _look_again_later(self, after: Sequence[float]) -> None:
        for seconds in after:
            self._clock.call_at(self._clock.now() + seconds, self._look_again)

    def _look_again(self) -> None:
        """It waits a little for a write on its way. To drop that one would only call for more second looks."""
        self._owes_look = True
        if self.on_their_way:
            self._clock.call_at(self._clock.now() + LOOK_PATIENCE, self._look_if_owed)
        else:
            self._look_if_owed()

    def _look_if_owed(self) -> None:
        if self._owes_look:
            self._owes_look = False
            self._distrust()
            self.shown = self.shown.doubting_picture()
            self._notice()
