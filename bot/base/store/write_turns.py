"""Turns at writing the file: among this process's writers, and then among the processes that share it."""

import asyncio
import contextlib
import math
import sqlite3
import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

import aiosqlite
from filelock import AsyncFileLock, BaseFileLock, FileLock, Timeout

Statement = tuple[str, Sequence[object]]

LOCK_POLL = 0.002
QUEUE_PATIENCE = 5  # times the patience for a lock


def write_lock(database: Path) -> BaseFileLock:
    """Held for each write by processes that share a file.

    SQLite before 3.51.3 can corrupt it if one connection writes while another checkpoints. A checkpoint happens inside
    a commit or a pragma, which this lock covers, or as the very last connection closes, when nobody else can write.
    """
    return FileLock(_lock_path(database), thread_local=False)


def is_busy(error: BaseException) -> bool:
    """SQLite's own lock is held by another program."""
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def _lock_path(database: Path) -> str:
    return f"{database.resolve()}.write-lock"


class WriteTurns:
    """Once a write has waited in vain, those behind it try without waiting, so that their waits do not add up."""

    def __init__(self, writer: aiosqlite.Connection, shared_file: Path | None) -> None:
        self._writer = writer
        self._queue = asyncio.Lock()
        self._file_lock = None
        if shared_file:  # each try returns at once, and the loop runs between tries
            self._file_lock = AsyncFileLock(_lock_path(shared_file), run_in_executor=False)
        self._refused_at = -math.inf
        self._busy_timeout: float | None = None

    @contextlib.asynccontextmanager
    async def turn(self, patience: float, *, sqlite_waits: bool = True) -> AsyncIterator[None]:
        """Commits what the block has written, or undoes it if the block fails."""
        await self._wait_in_queue(QUEUE_PATIENCE * patience)
        try:
            patience_left = await self._take_file_lock(patience)
            await self._set_busy_timeout(patience_left if sqlite_waits else 0)
            yield
            if self._writer.in_transaction:
                await self._writer.commit()
                self._refused_at = -math.inf
        except BaseException as error:
            if sqlite_waits and is_busy(error):
                self._refused_at = time.monotonic()
            # A cancelled statement still runs, so the locks are held until the rollback behind it is done.
            await asyncio.shield(self._roll_back_and_release())
            raise
        await self._release()

    async def _wait_in_queue(self, seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds if self._queue.locked() else None):
                await self._queue.acquire()
        except TimeoutError:
            raise sqlite3.OperationalError("database is locked") from None

    async def _take_file_lock(self, patience: float) -> float:
        """Returns the patience that is left."""
        began = time.monotonic()
        if began - self._refused_at < patience:
            patience = 0
        if self._file_lock:
            try:
                await self._file_lock.acquire(timeout=patience, poll_interval=LOCK_POLL)
            except Timeout:
                self._refused_at = time.monotonic()
                raise sqlite3.OperationalError("database is locked") from None
            except OSError as error:
                raise sqlite3.OperationalError(f"the write lock cannot be taken: {error.strerror}") from None
        return max(0, round(patience - (time.monotonic() - began), 2))

    async def _set_busy_timeout(self, seconds: float) -> None:
        if seconds != self._busy_timeout:
            self._busy_timeout = seconds
            await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")

    async def _roll_back_and_release(self) -> None:
        try:
            await self._writer.rollback()
        finally:
            await self._release()

    async def _release(self) -> None:
        try:
            if self._file_lock:
                await self._file_lock.release()
        finally:
            self._queue.release()
