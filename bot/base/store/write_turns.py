"""A process's turn at writing the file. All of this runs on the writing connection's thread."""

import math
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

Statement = tuple[str, Sequence[object]]

LOCK_POLL = 0.002


def write_lock(database: Path) -> BaseFileLock:
    """Held for each write by processes that share a file.

    SQLite before 3.51.3 can corrupt it if one connection writes while another checkpoints. A checkpoint happens inside
    a commit or a pragma, which this lock covers, or as the very last connection closes, when nobody else can write.
    """
    return FileLock(f"{database.resolve()}.write-lock", thread_local=False)


class WriteTurns:
    """Once a write has waited in vain, those behind it try without waiting, so that their waits do not add up."""

    def __init__(self, lock: BaseFileLock | None) -> None:
        self._lock = lock
        self._refused_at = -math.inf
        self._busy_timeout: float | None = None

    def begin(self, connection: sqlite3.Connection, patience: float) -> None:
        """Call `end` afterwards, even if this raises."""
        began = time.monotonic()
        if began - self._refused_at < patience:
            patience = 0
        if self._lock:
            try:
                self._lock.acquire(timeout=patience, poll_interval=LOCK_POLL)
            except Timeout:
                self._refused_at = time.monotonic()
                raise sqlite3.OperationalError("database is locked") from None
            except OSError as error:
                raise sqlite3.OperationalError(f"the write lock cannot be taken: {error.strerror}") from None
        patience_left = max(0, round(patience - (time.monotonic() - began), 2))
        if patience_left != self._busy_timeout:
            connection.execute(f"PRAGMA busy_timeout = {patience_left * 1000:.0f}").fetchall()
            self._busy_timeout = patience_left

    def end(self, connection: sqlite3.Connection, failure: BaseException | None) -> None:
        """Commits, unless the turn has failed."""
        if getattr(failure, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            self._refused_at = time.monotonic()
        try:
            if failure is None and connection.in_transaction:
                connection.commit()
                self._refused_at = -math.inf
        finally:
            try:
                connection.rollback()
            finally:
                if self._lock:
                    self._lock.release()

    def commit_group(
        self, connection: sqlite3.Connection, group: Sequence[Sequence[Statement]], patience: float
    ) -> list[Exception | None]:
        """Commits several writes as one transaction, and returns the error of each."""
        try:
            self._commit(connection, [statement for write in group for statement in write], patience)
        except Exception as error:
            if len(group) == 1 or isinstance(error, sqlite3.OperationalError):
                return [error] * len(group)
            # One write's fault must not be everyone's.
            return [self.commit_group(connection, [write], patience)[0] for write in group]
        return [None] * len(group)

    def _commit(self, connection: sqlite3.Connection, statements: Sequence[Statement], patience: float) -> None:
        if not statements:
            return
        try:
            self.begin(connection, patience)
            connection.execute("BEGIN IMMEDIATE")
            for statement, values in statements:
                connection.execute(statement, values).fetchall()
        except Exception as error:
            self.end(connection, error)
            raise
        self.end(connection, None)
