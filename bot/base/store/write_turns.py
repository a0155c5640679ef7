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
    async def turn(self, patience: float) -> AsyncIterator[None]:
        """Commits what the block has written, or undoes it if the block fails."""
        await self._wait_in_queue(QUEUE_PATIENCE * patience)
        try:
            await self._wait_for_other_processes(patience)
            yield
            if self._writer.in_transaction:
                await self._writer.commit()
                self._refused_at = -math.inf
        except BaseException as error:
            if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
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

    async def _wait_for_other_processes(self, patience: float) -> None:
        """Takes the file's lock, and leaves the rest of the patience to SQLite's own."""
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
        patience_left = max(0, round(patience - (time.monotonic() - began), 2))
        if patience_left != self._busy_timeout:
            self._busy_timeout = patience_left
            await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {patience_left * 1000:.0f}")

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
