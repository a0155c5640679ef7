"""What every part of the bot is given to work with."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any, TypeVar

from bot.base.avatars import Avatars
from bot.base.clock import Clock, StallWatch
from bot.base.fairness import FairQueue
from bot.base.pacing import Rates
from bot.base.programs import Programs
from bot.base.settings import Settings
from bot.base.store.choices import Choices
from bot.base.store.database import Database
from bot.base.workers import Worker, WorkQueue

T = TypeVar("T")
log = logging.getLogger(__name__)


@dataclass
class Services:
    settings: Settings
    database: Database
    clock: Clock = field(default_factory=Clock)
    chance: Random = field(default_factory=SystemRandom)  # walls, seats and cards
    rates: Rates = field(default_factory=Rates)
    decoy_chance: Random = field(default_factory=SystemRandom)

    def __post_init__(self) -> None:
        self.stalls = StallWatch(self.clock)
        self.avatars = Avatars(self.clock)
        self.choices = Choices(self.database)
        self.table_work = WorkQueue(self.rates.cpu_share)
        self.study = Worker("study")  # anything slow that no table waits for
        self.study_turns = FairQueue()  # people's turns at it
        self.tasks: set[asyncio.Task[Any]] = set()
        self.programs = Programs(self.settings.program)
        self.stopping = False

    def spawn(self, job: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Runs a job in the background, until it ends or the bot stops."""
        task = asyncio.create_task(job)
        self.tasks.add(task)
        task.add_done_callback(self._reap)
        if self.stopping:
            task.cancel()
        return task

    def later(self, seconds: float, job: Callable[[], Coroutine[Any, Any, object]]) -> None:
        self.clock.call_at(self.clock.now() + seconds, lambda: self.stopping or self.spawn(job()))

    async def stop(self) -> None:
        self.stopping = True
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        await self.programs.stop()
        for worker in self.table_work.worker, self.study:
            worker.stop()

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("a background job failed", exc_info=error)
