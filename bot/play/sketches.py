"""Pictures that have yet to be drawn.

A message is laid out on the event loop, and only its picture goes to a worker, which then needs nothing but `render`.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import ParamSpec

from bot.base.workers import Worker
from bot.chat.message import Picture, Screen, plain

P = ParamSpec("P")
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Sketch(Picture):
    """If the drawing fails, the game goes on in words."""

    draw: Callable[[], bytes] = field(kw_only=True)

    async def drawn_by(self, work: Worker) -> Picture | str:
        try:
            return Picture(self.name, await work(self.draw), self.alt)
        except Exception:
            return self._in_words()

    def drawn_now(self) -> Picture | str:
        try:
            return Picture(self.name, self.draw(), self.alt)
        except Exception:
            return self._in_words()

    def _in_words(self) -> str:
        log.exception("%s could not be drawn", self.name)
        return plain(self.alt)


def sketch(name: str, alt: str, draw: Callable[P, bytes], /, *args: P.args, **kwargs: P.kwargs) -> Sketch:
    return Sketch(name, b"", alt, draw=partial(draw, *args, **kwargs))


async def drawn(screen: Screen, work: Worker) -> Screen:
    """With a picture in place of its sketch, if it has one."""
    if isinstance(screen.picture, Sketch):
        return screen.with_picture(await screen.picture.drawn_by(work))
    return screen
