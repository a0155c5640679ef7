"""A panel's next picture, from its drawing until Discord has it."""

from collections.abc import Callable

from bot.base.services import Services
from bot.base.workers import Urgency, Worker
from bot.chat.keeping import Keeping, Method
from bot.chat.message import Picture
from bot.chat.retries import Retries
from bot.play.panel.screens.panel import panel_picture
from bot.play.panel.screens.scene import PictureSubject, Scene

WITHOUT_PICTURES = 60  # seconds, once they keep failing


class PanelPictures:
    def __init__(self, services: Services, keeping: Keeping, on_return: Callable[[], None]) -> None:
        """`on_return` is called when pictures are to be tried again."""
        self._clock = services.clock
        self._table_work = services.table_work
        self._keeping = keeping
        self._on_return = on_return
        self._drawn: tuple[PictureSubject, Picture] | None = None
        self._retries = Retries()
        self.are_working = True

    def ready_for(self, scene: Scene) -> Picture | None:
        if self._drawn and scene.subject and scene.subject.is_shown_by(self._drawn[0]):
            return self._drawn[1]
        return None

    async def draw(self, scene: Scene, work: Worker) -> None:
        if not scene.subject or self.ready_for(scene):
            return
        drawn = await work(panel_picture, scene)
        if isinstance(drawn, Picture):
            self._drawn = (scene.subject, drawn)
        else:
            self._do_without()

    async def redraw(self, scene: Scene) -> Picture | None:
        """For text that cannot go until it has a picture to upload."""
        async with self._table_work.turn(Urgency.TURN) as work:
            await self.draw(scene, work)
        return self.ready_for(scene)

    def note_sent(self) -> None:
        self._retries = Retries()
        if self._keeping.method is not Method.UPLOAD:  # else the next edit needs it too
            self._drawn = None

    def note_failure(self) -> None:
        self._retries = self._retries.after_failure()
        if not self._retries.is_quick:
            self._do_without()

    def _do_without(self) -> None:
        def try_again() -> None:
            self.are_working = True
            self._on_return()

        self.are_working = False
        self._clock.call_at(self._clock.now() + WITHOUT_PICTURES, try_again)
