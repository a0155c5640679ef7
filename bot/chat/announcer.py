"""Public messages that belong to no table."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Iterator
from functools import partial

import discord

from bot.base.hindrance import Hindrance, UntoldError
from bot.base.services import Services
from bot.base.store import erasure_list
from bot.chat.channels import Channel
from bot.chat.message import Screen
from bot.chat.retries import Retries
from bot.chat.threads import open_thread
from bot.chat.trouble import FAILURES, Trouble, name_of, trouble_of

_MAY_PASS = (Trouble.PASSING, Trouble.UNFORESEEN, Trouble.TOO_OLD)
log = logging.getLogger(__name__)


class ErasedMeanwhileError(UntoldError):
    """What a message was to be drawn from may name someone who is now forgotten, so it must be read again."""

    def __init__(self) -> None:
        super().__init__(Hindrance.PASSING, "someone was erased while a message waited")


class Announcer:
    def __init__(self, services: Services, client: discord.Client) -> None:
        self._services = services
        self._client = client

    def channel(self, channel_id: int) -> Channel:
        return Channel(self._client, self._services.rates, channel_id)

    async def erasures(self) -> int:
        return await erasure_list.count(self._services.database)

    async def post(
        self,
        channel_id: int,
        draw: Callable[[bool], Screen],
        key: str,
        over: int | None = None,
        *,
        erasures: int | None = None,
    ) -> int:
        """Edits the message `over` if it can, or else sends one. `draw` is told whether users' text is allowed.

        For a message that names people, give the count of `erasures` from when they were read.
        """
        channel = self.channel(channel_id)
        retries = Retries()
        named = True
        while True:
            async with channel.turn("club"):
                screen = await self._services.study(draw, named)
            if erasures is not None and erasures != await self.erasures():
                raise ErasedMeanwhileError
            if not retries.with_picture:
                screen = screen.without_pictures()
            try:
                if not over:
                    return await channel.send(screen, key)
                await channel.edit(over, screen)
                return over
            except FAILURES as error:
                trouble = trouble_of(error)
                if trouble is Trouble.AUTOMOD and named:
                    named = False
                elif trouble in (Trouble.MESSAGE_GONE, Trouble.ARCHIVED) and over:
                    over = None  # a new message reopens an archived thread
                elif trouble in _MAY_PASS and (retries := retries.after_failure()).is_quick:
                    await asyncio.sleep(retries.wait(self._services.rates.retry))
                else:
                    raise

    async def send(self, channel_id: int, screen: Screen, key: str, *, erasures: int | None = None) -> int:
        """For a message that is already made."""
        return await self.post(channel_id, partial(_as_it_is, screen), key, erasures=erasures)

    async def ping(self, channel_id: int, screen: Screen, key: str, *, erasures: int | None = None) -> bool:
        """For a message that something else stands in for, if it fails. Returns whether it went."""
        try:
            await self.send(channel_id, screen, key, erasures=erasures)
        except FAILURES as error:
            log.info("a ping in channel %d was given up: %s", channel_id, name_of(error))
            return False
        return True

    async def open_thread(self, channel_id: int, name: str) -> int:
        return await open_thread(self._client, self._services.rates, channel_id, name)


def _as_it_is(screen: Screen, named: bool) -> Screen:
    return screen


@contextlib.contextmanager
def as_hindrances() -> Iterator[None]:
    """Turns Discord's failures into what code that knows no Discord understands."""
    try:
        yield
    except FAILURES as error:
        trouble = trouble_of(error)
        hindrance = Hindrance.SHUT_OUT
        if trouble in _MAY_PASS:
            hindrance = Hindrance.PASSING
        elif trouble is Trouble.PLACE_GONE:
            hindrance = Hindrance.GONE
        raise UntoldError(hindrance, name_of(error)) from None
