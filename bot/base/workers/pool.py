"""Threads, and as many processes as the work calls for."""

import asyncio
import contextlib
import gc
import math
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import ParamSpec, TypeVar

from bot.base.workers.parcels import Job, Outcome, carry_out, pack
from bot.base.workers.process import WorkerLostError, WorkerProcess

P = ParamSpec("P")
T = TypeVar("T")

# Loads are in cores, averaged over `LOAD_MEMORY` seconds.
FULL_LOAD = 0.7  # of one process, past which another is started
LOAD_MEMORY = 5.0
LULL = 300.0  # seconds at under half the load that called for a process, after which it is ended
STRAIN_WEIGHT = 0.025  # so that a few seconds of it start a process, and a moment does not
START_PATIENCE = 60.0
LONG_PATIENCE = 600.0
REST_AFTER_LOSS = 10.0  # so that a process which cannot live is not started again and again
COLLECTION_THRESHOLDS = (10_000, 20, 20)


def cores() -> int:
    """A container's quota needs no reading: under one, the load stays too low to call for more processes."""
    count = os.cpu_count() or 1
    if sys.platform == "linux":
        count = len(os.sched_getaffinity(0))
    return count


@dataclass(frozen=True)
class Duty:
    """What sets one pool apart."""

    name: str
    threads: int
    most_processes: int
    depth: int  # jobs that one process is sent before it has answered the first
    patience: float  # seconds, after which a short job has hung
    light_load: float = 0.0  # up to which threads are cheaper than a process, and keep no press waiting
    niceness: int = 0  # so that the event loop goes first on a core that they share


class Pool:
    def __init__(self, duty: Duty, is_crowded: Callable[[], bool]) -> None:
        """While the bot is not crowded there is nobody to keep waiting, so all work stays on its threads."""
        self.duty = duty
        self._is_crowded = is_crowded
        self._threads = ThreadPoolExecutor(duty.threads, duty.name)
        self.processes: list[WorkerProcess] = []
        self._ending: set[asyncio.Future[None]] = set()
        self._load = 0.0
        self._load_at = time.perf_counter()
        self._may_start_at = 0.0
        self._needed_at = 0.0  # when there was last enough work for all of its processes

    @property
    def room(self) -> int:
        """How many jobs it can take at once."""
        rooms = [self.duty.depth - process.dropped_jobs for process in self.processes if process.is_ready]
        if rooms and self._is_crowded():
            return max(1, sum(rooms))
        return self.duty.threads

    async def __call__(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For a short job. It never waits for a process to start, and a thread does it again if its process is lost."""
        job = partial(work, *args, **kwargs)
        outcome = None
        if process := self._ready_process():
            try:
                outcome = await process.send(pack(job), self.duty.patience)
            except WorkerLostError:
                self._may_start_at = time.perf_counter() + REST_AFTER_LOSS
        outcome = outcome or await self._on_thread(job)
        self._note_load(outcome.cpu_seconds)
        self._end_spare_process()
        if self._wants_process():
            self._start_for(work)
        result: T = outcome.result()
        return result

    async def at_length(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For a job that can take seconds. It has a process to itself, and a second if the first is lost.

        One that ends both is not done here, where it might end the bot.
        """
        job = partial(work, *args, **kwargs)
        outcome = None
        if self._is_crowded():
            outcome = await self._in_own_process(pack(job))
        outcome = outcome or await self._on_thread(job)
        result: T = outcome.result()
        return result

    def note_strain(self) -> None:
        """Jobs are being held back for want of CPU time, so the load that it sees is less than the demand."""
        if not self.processes:
            self._load += self.duty.light_load * STRAIN_WEIGHT

    async def stop(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._may_start_at = math.inf
        for process in self.processes.copy():
            process.end()
        if self._ending:
            await asyncio.wait(self._ending, timeout=2)

    async def _on_thread(self, job: Job) -> Outcome:
        return await asyncio.get_running_loop().run_in_executor(self._threads, carry_out, job)

    async def _in_own_process(self, parcel: bytes) -> Outcome | None:
        """None if no process can be started."""
        with contextlib.suppress(WorkerLostError):
            return await self._free_process().send(parcel, LONG_PATIENCE)
        second = self._free_process()
        try:
            return await second.send(parcel, LONG_PATIENCE)
        except WorkerLostError:
            if second.is_ready:
                raise
        return None

    def _ready_process(self) -> WorkerProcess | None:
        """Of two that are as busy, the older, so that one which is not needed falls idle."""
        ready = [process for process in self.processes if process.is_ready and process.jobs < self.duty.depth]
        return min(ready, key=lambda process: process.jobs) if ready and self._is_crowded() else None

    def _free_process(self) -> WorkerProcess:
        self._needed_at = time.perf_counter()
        least_busy = min(self.processes, key=lambda process: process.jobs, default=None)
        if least_busy and (not least_busy.jobs or len(self.processes) >= self.duty.most_processes):
            return least_busy
        return self._start(partial(_settle_in, self.duty.niceness))

    def _note_load(self, cpu_seconds: float) -> None:
        now = time.perf_counter()
        self._load = self._load * math.exp((self._load_at - now) / LOAD_MEMORY) + cpu_seconds / LOAD_MEMORY
        self._load_at = now

    def _capacity(self, processes: int) -> float:
        """The load that so many processes carry well. With none, it is the threads'."""
        return max(self.duty.light_load, processes * FULL_LOAD)

    def _end_spare_process(self) -> None:
        """A trickle of jobs would never leave it idle for long enough to end itself."""
        now = time.perf_counter()
        if not self.processes or self._load >= self._capacity(len(self.processes) - 1) / 2:
            self._needed_at = now
        elif now - self._needed_at >= LULL and not self.processes[-1].jobs:
            self._needed_at = now
            self.processes[-1].end()

    def _wants_process(self) -> bool:
        running = len(self.processes)
        if self._load < self._capacity(running) or running >= self.duty.most_processes:
            return False
        all_ready = all(process.is_ready for process in self.processes)
        return all_ready and self._is_crowded() and time.perf_counter() >= self._may_start_at

    def _start_for(self, work: Callable[..., object]) -> None:
        self._may_start_at = time.perf_counter() + 1
        function = work.func if isinstance(work, partial) else work
        self._start(partial(_settle_in, self.duty.niceness, function.__module__))

    def _start(self, first_job: Job) -> WorkerProcess:
        process = WorkerProcess(self._forget)
        self.processes.append(process)
        process.send(pack(first_job), START_PATIENCE).add_done_callback(self._note_start)
        return process

    def _note_start(self, first: asyncio.Future[Outcome]) -> None:
        if first.exception():
            self._may_start_at = max(self._may_start_at, time.perf_counter() + REST_AFTER_LOSS)

    def _forget(self, process: WorkerProcess) -> None:
        self.processes.remove(process)
        self._ending.add(process.exited)
        process.exited.add_done_callback(self._ending.discard)


def _settle_in(niceness: int, module: str = "") -> None:
    """A process's first job. One for short jobs loads what they will need, so that none of them waits for that."""
    if sys.platform != "win32":
        with contextlib.suppress(PermissionError):
            os.nice(niceness)
    if module:
        import_module(module)
        import_module("render.warm").warm_up()
    gc.freeze()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
