"""Running a whole function on an aiosqlite connection's thread, in one trip there and back."""

import itertools
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

import aiosqlite

T = TypeVar("T")


class ConnectionThread:
    """aiosqlite makes a trip for each statement. But an SQL function may run statements of its own, so a job is one."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._plain_connection: sqlite3.Connection | None = None
        self._jobs: dict[int, tuple[Callable[[sqlite3.Connection], Any], Future[Any]]] = {}
        self._numbers = itertools.count()

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Jobs and statements run in the order sent. One that was sent runs even if its caller is cancelled."""
        if self._plain_connection is None:
            await self._connection.create_function("run_job", 1, self._run_job)
            async with self._connection.cursor() as cursor:
                self._plain_connection = cursor.connection
        number = next(self._numbers)
        outcome: Future[T] = Future()
        self._jobs[number] = job, outcome
        await self._connection.execute_fetchall("SELECT run_job(?)", [number])
        return outcome.result()

    def _run_job(self, number: int) -> None:
        job, outcome = self._jobs.pop(number)
        assert self._plain_connection is not None
        try:
            outcome.set_result(job(self._plain_connection))
        except Exception as error:  # SQLite would replace it with one that names no cause
            outcome.set_exception(error)
