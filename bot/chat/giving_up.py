"""Giving up a request without harm to the others.

After an answer, discord.py may sleep out a rate limit while it holds a token's lock, a route's bucket or the global
gate. Cancelled there, it never lets go. So each request runs in a task of its own, and one that has had an answer is
left to wake by itself, but sends nothing more.
"""

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Any, TypeVar

import aiohttp

T = TypeVar("T")


@dataclass
class _Progress:
    is_wanted: bool = True
    may_be_resting: bool = False  # from the end of one try to the start of the next
    response: aiohttp.ClientResponse | None = None


_running: dict[asyncio.Future[Any] | None, _Progress] = {}


async def within(seconds: float, session: aiohttp.ClientSession, request: Awaitable[T]) -> T:
    """Awaits a request that discord.py makes through this session. It is safe to cancel."""
    if _TRACE not in session.trace_configs:
        session.trace_configs.append(_TRACE)
    task = asyncio.ensure_future(request)
    _running[task] = _Progress()
    task.add_done_callback(_forget)
    try:
        await asyncio.wait([task], timeout=seconds)
    finally:
        if not task.done():
            _give_up(task)
    if not task.done():
        raise TimeoutError
    return task.result()


def _give_up(task: asyncio.Future[Any]) -> None:
    progress = _running[task]
    progress.is_wanted = False
    if not progress.may_be_resting:
        task.cancel()
    elif progress.response:
        progress.response.close()  # its body may never come


def _forget(task: asyncio.Future[Any]) -> None:
    del _running[task]
    if not task.cancelled():
        task.exception()  # or asyncio logs the failure of one that nobody waits for


async def _on_start(*_: object) -> None:
    if progress := _running.get(asyncio.current_task()):
        if not progress.is_wanted:
            raise TimeoutError
        progress.may_be_resting = False
        progress.response = None


async def _on_answer(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
    if progress := _running.get(asyncio.current_task()):
        progress.may_be_resting = True
        progress.response = end.response


async def _on_failure(*_: object) -> None:
    if progress := _running.get(asyncio.current_task()):
        progress.may_be_resting = True


_TRACE = aiohttp.TraceConfig()
_TRACE.on_request_start.append(_on_start)
_TRACE.on_request_end.append(_on_answer)
_TRACE.on_request_exception.append(_on_failure)
_TRACE.freeze()
