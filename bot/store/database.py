"""The database: one connection that writes, in turns, and one that reads only what is committed."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite

from bot.errors import HostError

APPLICATION_ID = int.from_bytes(b"Kawa")
PATIENCE = 1.0  # for another process's lock; a press must still be answered in time

Transaction = aiosqlite.Connection
Row = sqlite3.Row
Statement = tuple[str, Sequence[object]]


class Database:
    """Raises `sqlite3.OperationalError` when it is locked, full or failing."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = writer, reader
        self._turn = asyncio.Lock()
        self._queued: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def read(self, query: str, *values: object) -> list[Row]:
        return list(await self._reader.execute_fetchall(query, values))

    async def write(self, statement: str, *values: object) -> None:
        await self.commit([(statement, values)])

    async def commit(self, statements: Sequence[Statement]) -> None:
        """All of them or none. Writes that wait together share a transaction, so that a busy loop builds no queue."""
        done = asyncio.get_running_loop().create_future()
        self._queued.append((statements, done))
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        await done

    async def _flush(self) -> None:
        while group := self._queued:
            self._queued = []
            error = await self._try([statement for statements, _ in group for statement in statements])
            shared = not error or isinstance(error, sqlite3.OperationalError)  # else one's fault must not be all's
            for statements, done in group:
                own = error if shared else await self._try(statements)
                if not done.cancelled():
                    done.set_exception(own) if own else done.set_result(None)
        self._flushing = None

    async def _try(self, statements: Sequence[Statement]) -> Exception | None:
        try:
            async with self.transaction() as transaction:
                await run(transaction, statements)
        except Exception as error:
            return error
        return None

    async def drain(self) -> None:
        if self._flushing:
            await self._flushing

    @contextlib.asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        try:
            async with asyncio.timeout(5 * PATIENCE):
                await self._turn.acquire()
        except TimeoutError:
            raise sqlite3.OperationalError("database is locked") from None
        try:
            yield self._writer
            await self._writer.commit()
        except BaseException:
            await self._writer.rollback()
            raise
        finally:
            self._turn.release()


async def run(transaction: Transaction, statements: Sequence[Statement]) -> None:
    """Sends them together; the connection's thread takes them in order."""
    if statements and not transaction.in_transaction:
        await transaction.execute("BEGIN IMMEDIATE")  # alone, or each would wait its own time for a lock
    sent = [transaction.execute_fetchall(*each) for each in statements]
    for outcome in await asyncio.gather(*sent, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome


@contextlib.asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    async with contextlib.AsyncExitStack() as stack:
        try:
            migrate(path)
            writer, reader = [await stack.enter_async_context(_connect(path)) for _ in range(2)]
        except (OSError, sqlite3.Error) as error:
            raise unusable(path, error) from None
        database = Database(writer, reader)
        stack.push_async_callback(database.drain)
        yield database


@contextlib.contextmanager
def inspect_database(path: Path) -> Iterator[sqlite3.Connection]:
    """For a command that looks at a database which the bot may be using. It makes and migrates nothing."""
    try:
        with contextlib.closing(sqlite3.connect(f"{path.resolve(strict=True).as_uri()}?mode=rw", uri=True)) as source:
            if not version_of(source, path):
                raise HostError(f"{path} is empty: the bot has not run on it (see KAWA_DATABASE)")
            yield source
    except (OSError, sqlite3.Error) as error:
        raise unusable(path, error) from None


def unusable(path: Path, error: OSError | sqlite3.Error) -> HostError:
    return HostError(f"the database {path} cannot be used: {getattr(error, 'strerror', error)} (see KAWA_DATABASE)")


@contextlib.asynccontextmanager
async def _connect(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    async with aiosqlite.connect(path, timeout=PATIENCE, isolation_level="IMMEDIATE") as connection:
        connection.row_factory = Row
        # In WAL, NORMAL survives any crash of the process, and a power cut can only undo the latest commits.
        await connection.executescript("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")
        await connection.executescript("PRAGMA secure_delete = ON")  # so that a forgotten name stays in no free page
        yield connection


def migrations() -> list[str]:
    scripts = sorted(files("bot.store").joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts]


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """Refuses a file that this release cannot open."""
    version, owner, tables = (
        _one(connection.execute(query))
        for query in ("PRAGMA user_version", "PRAGMA application_id", "SELECT count(*) FROM sqlite_master")
    )
    if tables and owner != APPLICATION_ID:
        raise HostError(f"{path} is another program's database (see KAWA_DATABASE)")
    if version > (known := len(migrations())):
        raise HostError(f"{path} was written by a newer Kawa (version {version}; this one reads {known}): upgrade")
    return version


def migrate(path: Path) -> None:
    if not path.exists():
        path.touch(mode=0o600)  # it holds interaction tokens and hidden tiles
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = version_of(connection, path)
        connection.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(migrations()[version:], version + 1):
            connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; {_CLAIM}; COMMIT")
        connection.execute(_CLAIM)  # a write, so that a read-only file is found out now


_CLAIM = f"PRAGMA application_id = {APPLICATION_ID}"


def _one(rows: Iterable[Any]) -> int:
    return int(next(iter(rows))[0])
