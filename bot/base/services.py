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
from bot.base.workers.company import Company
from bot.base.workers.pool import Duty, Pool, cores
from bot.base.workers.table_work import WorkQueue

T = TypeVar("T")
STUDIES_AT_ONCE = 4
LONG_STUDIES_AT_ONCE = max(2, cores())
# A busy loop is slow to send a process its next job, so each is sent several ahead.
TABLES = Duty("tables", threads=1, most_processes=cores(), depth=8, patience=5, light_load=0.3, niceness=5)
STUDIES = Duty(
    "study",
    threads=STUDIES_AT_ONCE,
    most_processes=LONG_STUDIES_AT_ONCE + 1,
    depth=1,
    patience=30,
    light_load=0.08,
    niceness=10,
)
log = logging.getLogger(__name__)


@dataclass
class Services:
    settings: Settings
    database: Database
    clock: Clock = field(default_factory=Clock)
    chance: Random = field(default_factory=SystemRandom)  # walls, seats and cards
    rates: Rates = field(default_factory=Rates)
    decoy_chance: Random = field(default_factory=SystemRandom)
    pool_for: Callable[[Duty, Callable[[], bool]], Pool] = Pool

    def __post_init__(self) -> None:
        self.stalls = StallWatch(self.clock)
        self.avatars = Avatars(self.clock)
        self.choices = Choices(self.database)
        self.company = Company()
        self.table_work = WorkQueue(self.pool_for(TABLES, self.company.is_crowded), self.rates.cpu_share)
        self.study = self.pool_for(STUDIES, self.company.is_crowded)  # for whatever no table waits for
        self.study_turns = FairQueue(STUDIES_AT_ONCE)
        self.long_study_turns = FairQueue(LONG_STUDIES_AT_ONCE)  # at `study.at_length`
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
        for pool in self.table_work.pool, self.study:
            await pool.stop()

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("a background job failed", exc_info=error)
