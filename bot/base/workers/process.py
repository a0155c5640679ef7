"""One worker process, as the bot sees it.

It is a fresh interpreter on a pair of pipes, which the event loop reads itself. `ProcessPoolExecutor` would pass each
job through two threads, add a third process, and could neither end one hung worker nor survive one that died.
"""

import asyncio
import contextlib
import logging
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, cast

from bot.base.workers.parcels import LENGTH, Outcome

IDLE_LIFE = 300.0  # seconds

log = logging.getLogger(__name__)


class WorkerLostError(Exception):
    """The process died, hung, or could not be started."""


class _Errand(NamedTuple):
    outcome: asyncio.Future[Outcome]
    patience: float


class WorkerProcess(asyncio.SubprocessProtocol):
    """It does its jobs in the order that they are sent, and ends itself once it has had none for a while."""

    def __init__(self, on_end: Callable[["WorkerProcess"], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._on_end = on_end
        self._errands: deque[_Errand] = deque()
        self._unsent: list[bytes] = []  # until it has started
        self._received = bytearray()
        self._transport: asyncio.SubprocessTransport | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._has_ended = False
        self.is_ready = False  # it has answered once
        self.exited: asyncio.Future[None] = self._loop.create_future()
        self._starting = self._loop.create_task(self._start())

    @property
    def jobs(self) -> int:
        return len(self._errands)

    @property
    def dropped_jobs(self) -> int:
        """Nobody waits for these, but it has yet to get through them."""
        return sum([errand.outcome.cancelled() for errand in self._errands])

    @property
    def pid(self) -> int | None:
        return self._transport.get_pid() if self._transport else None

    def send(self, parcel: bytes, patience: float) -> asyncio.Future[Outcome]:
        """If the job takes more than `patience` seconds, the process is ended, and all its jobs are lost."""
        errand = _Errand(self._loop.create_future(), patience)
        self._errands.append(errand)
        if self.jobs == 1:
            self._set_timer()
        self._unsent += LENGTH.pack(len(parcel)), parcel
        self._flush()
        return errand.outcome

    def end(self, cause: str = "") -> None:
        if self._has_ended:
            return
        self._has_ended = True
        if cause:
            log.warning("a worker process %s, and its work is done elsewhere", cause)
        if self._timer:
            self._timer.cancel()
        self._kill()
        self._on_end(self)
        while self._errands:
            outcome = self._errands.popleft().outcome
            if not outcome.done():
                outcome.set_exception(WorkerLostError(cause))

    async def _start(self) -> None:
        command = (sys.executable, "-P", "-m", "bot.base.workers")
        try:
            self._transport, _ = await self._loop.subprocess_exec(
                lambda: self, *command, stderr=None, env=_environment()
            )
        except OSError as error:
            self.end(f"could not be started ({error.strerror})")
            self.exited.set_result(None)
        if self._has_ended:
            self._kill()
        else:
            self._flush()

    def _flush(self) -> None:
        if self._transport:
            pipe = cast(asyncio.WriteTransport, self._transport.get_pipe_transport(0))
            if not pipe.is_closing():  # else the news of its death is on the way
                pipe.write(b"".join(self._unsent))
            self._unsent.clear()

    def _kill(self) -> None:
        if self._transport and self._transport.get_returncode() is None:
            with contextlib.suppress(ProcessLookupError):
                self._transport.kill()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._errands:
            self._timer = self._loop.call_later(self._errands[0].patience, self.end, "has hung")
        else:
            self._timer = self._loop.call_later(IDLE_LIFE, self.end)

    # Called by the event loop

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        received = self._received
        received += data
        while self._errands and len(received) >= LENGTH.size:
            end = LENGTH.size + LENGTH.unpack_from(received)[0]
            if len(received) < end:
                return
            self._take(received[LENGTH.size : end])
            del received[:end]

    def _take(self, parcel: bytearray) -> None:
        self.is_ready = True
        outcome = self._errands.popleft().outcome
        self._set_timer()
        if outcome.cancelled():
            return
        try:
            outcome.set_result(pickle.loads(parcel))
        except Exception as error:
            outcome.set_exception(error)

    def process_exited(self) -> None:
        self.end("has died")
        if self._transport:
            self._transport.close()
        self.exited.set_result(None)


def _environment() -> dict[str, str]:
    """It finds the modules that the bot does, has no token, and keeps NumPy to one core."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("DISCORD_", "KAWA_"))}
    return inherited | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
