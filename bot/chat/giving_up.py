"""Giving up a request without harm to the others.

After an answer, discord.py may sleep out a rate limit while it holds a token's lock, a route's bucket or the global
gate. Cancelled there, it never lets go. So each request runs in a task of its own, and one that has had an answer is
left to wake by itself, but sends nothing more.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp

T = TypeVar("T")

_UNLIMITED = aiohttp.ClientTimeout()  # so that aiohttp sets no timer of its own


async def within(seconds: float, send: Callable[[dict[str, Any]], Awaitable[T]]) -> T:
    """Awaits a request through discord.py, which must give aiohttp the options that `send` gets. Safe to cancel."""
    tries = _Tries()
    task = asyncio.ensure_future(send({"middlewares": (tries.follow,), "timeout": _UNLIMITED}))
    try:
        await asyncio.wait([task], timeout=seconds)
    except asyncio.CancelledError:
        tries.give_up(task)
        raise
    if not task.done():
        tries.give_up(task)
        raise TimeoutError
    return task.result()


class _Tries:
    """Those of one request."""

    def __init__(self) -> None:
        self._is_wanted = True
        self._may_be_resting = False  # from the end of one try to the start of the next
        self._response: aiohttp.ClientResponse | None = None

    async def follow(self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        """A middleware. A trace could do the same, and would make each request a quarter dearer."""
        if not self._is_wanted:
            raise TimeoutError
        self._may_be_resting = False
        self._response = None
        try:
            self._response = await send(request)
        finally:
            self._may_be_resting = True
        return self._response

    def give_up(self, task: asyncio.Future[Any]) -> None:
        self._is_wanted = False
        _given_up.add(task)
        task.add_done_callback(_forget)
        if not self._may_be_resting:
            task.cancel()
        elif self._response:
            self._response.close()  # its body may never come


_given_up: set[asyncio.Future[Any]] = set()  # the loop holds a task only weakly


def _forget(task: asyncio.Future[Any]) -> None:
    _given_up.remove(task)
    if not task.cancelled():
        task.exception()  # or asyncio logs the failure of one that nobody waits for
