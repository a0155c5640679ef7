"""The database: one connection that writes, in turns, and one that reads only what is committed."""

import asyncio
import contextlib
import itertools
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Iterator, Sequence
from importlib.resources import files
from operator import itemgetter
from pathlib import Path

import aiosqlite
from filelock import Timeout

from bot.base.errors import HostError
from bot.base.store.backup_folder import BackupFolder
from bot.base.store.damage import DamageError, check_everything, check_open_tables, damage_line, is_damage
from bot.base.store.write_turns import Statement as Statement
from bot.base.store.write_turns import WriteTurns, is_busy, write_lock

APPLICATION_ID = int.from_bytes(b"Kawa")
PATIENCE = 1.0  # for another process's lock; a press must still be answered in time
STARTING_PATIENCE = 5.0
LARGEST_CHECKED_AT_START = 64 << 20  # bytes; of a larger file, only the games in progress are

Transaction = aiosqlite.Connection
Row = sqlite3.Row

log = logging.getLogger(__name__)


class Database:
    """Raises `sqlite3.DatabaseError` when it is damaged, and its subclass `OperationalError` when locked or full."""

    def __init__(
        self,
        writer: aiosqlite.Connection,
        reader: aiosqlite.Connection,
        *,
        path: Path = Path("kawa.sqlite3"),
        backups: BackupFolder | None = None,
        shared: bool = False,
    ) -> None:
        self._writer = writer
        self._reader = reader
        self._path = path
        self._backups = backups or BackupFolder(path)
        self._turns = WriteTurns(writer, path if shared else None)
        self._queued: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._logs_damage = True

    async def read(self, query: str, *values: object) -> list[Row]:
        try:
            return list(await self._reader.execute_fetchall(query, values))
        except sqlite3.DatabaseError as error:
            self._log_if_damage(error)
            raise

    async def write(self, statement: str, *values: object) -> None:
        await self.commit([(statement, values)])

    async def commit(self, statements: Sequence[Statement]) -> None:
        """All of them or none. Writes that wait together share a transaction, and one wait for the disk."""
        done = asyncio.get_running_loop().create_future()
        self._queued.append((statements, done))
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        await done

    async def drain(self) -> None:
        if self._flushing:
            await self._flushing

    @contextlib.asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """A turn at the writing connection. SQLite's transaction begins with the first statement that writes."""
        try:
            async with self._turns.turn(PATIENCE):
                yield self._writer
        except sqlite3.DatabaseError as error:
            self._log_if_damage(error)
            raise

    @contextlib.contextmanager
    def damage_unlogged(self) -> Iterator[None]:
        """For a caller that tells the host itself."""
        logged_before = self._logs_damage
        self._logs_damage = False
        try:
            yield
        finally:
            self._logs_damage = logged_before

    async def _flush(self) -> None:
        while group := self._queued:
            self._queued = []
            errors = await self._commit_group([statements for statements, _ in group])
            for (_, done), error in zip(group, errors, strict=True):
                if done.cancelled():
                    continue
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)
        self._flushing = None

    async def _commit_group(self, group: list[Sequence[Statement]]) -> list[Exception | None]:
        """Commits several writes as one transaction, and returns the error of each."""
        statements = [statement for write in group for statement in write]
        try:
            if statements:
                await self._commit_now(statements)
        except Exception as error:
            self._log_if_damage(error)
            if len(group) == 1 or isinstance(error, sqlite3.OperationalError):
                return [error] * len(group)
            # One write's fault must not be everyone's.
            return [(await self._commit_group([write]))[0] for write in group]
        return [None] * len(group)

    async def _commit_now(self, statements: Sequence[Statement]) -> None:
        """Two trips to the connection's thread: one with every statement, and one with the commit."""
        try:
            async with self._turns.turn(PATIENCE, sqlite_waits=False):
                await _send_together(self._writer, [("BEGIN", ()), *statements])
        except sqlite3.OperationalError as error:
            if not is_busy(error):
                raise
            async with self._turns.turn(PATIENCE):  # which waits for the other program, in a trip of its own
                await run(self._writer, statements)

    def _log_if_damage(self, error: Exception) -> None:
        if self._logs_damage and is_damage(error):
            self._logs_damage = False
            log.error("%s", damage_line(self._path, error, self._backups))


async def run(transaction: Transaction, statements: Sequence[Statement]) -> None:
    """Those after one that fails still run, so let the error end the transaction."""
    if statements and not transaction.in_transaction:
        await transaction.execute_fetchall("BEGIN IMMEDIATE")  # alone, or each would wait its own time for a lock
    await _send_together(transaction, statements)


async def _send_together(transaction: Transaction, statements: Sequence[Statement]) -> None:
    """The connection's thread takes them in order."""
    sent: list[Awaitable[object]] = []
    for text, alike in itertools.groupby(statements, key=itemgetter(0)):
        rows = [values for _, values in alike]
        if len(rows) == 1:
            sent.append(transaction.execute_fetchall(text, rows[0]))
        else:
            sent.append(transaction.executemany(text, rows))
    for outcome in await asyncio.gather(*sent, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome


@contextlib.asynccontextmanager
async def open_database(
    path: Path, *, backups: BackupFolder | None = None, shared: bool = True
) -> AsyncIterator[Database]:
    """`shared` may be False only if no other process will write the file."""
    async with contextlib.AsyncExitStack() as stack:
        try:
            migrate(path)
            writer = await stack.enter_async_context(_connect(path))
            reader = await stack.enter_async_context(_connect(path))
            database = Database(writer, reader, path=path, backups=backups, shared=shared)
        except (OSError, sqlite3.Error) as error:
            raise unusable(path, error, backups) from None
        stack.push_async_callback(database.drain)
        yield database


@contextlib.contextmanager
def inspect_database(path: Path, backups: BackupFolder | None = None) -> Iterator[sqlite3.Connection]:
    """For reading a database that the bot may be using. It makes and migrates nothing."""
    try:
        with contextlib.closing(connect_existing(path)) as source:
            if not version_of(source, path):
                raise HostError(f"{path} is empty: the bot has not run on it (see KAWA_DATABASE)")
            yield source
    except (OSError, sqlite3.Error) as error:
        raise unusable(path, error, backups) from None


def connect_existing(path: Path) -> sqlite3.Connection:
    """Any one thread may use it at a time."""
    return sqlite3.connect(f"{path.resolve(strict=True).as_uri()}?mode=rw", uri=True, check_same_thread=False)


def unusable(path: Path, error: OSError | sqlite3.Error, backups: BackupFolder | None = None) -> HostError:
    if is_damage(error):
        return HostError(damage_line(path, error, backups or BackupFolder(path)))
    return HostError(f"the database {path} cannot be used: {getattr(error, 'strerror', error)} (see KAWA_DATABASE)")


def check_before_start(path: Path) -> None:
    """Raises `sqlite3.DatabaseError` for as much damage as can be found quickly."""
    if not path.exists():
        return
    with contextlib.closing(connect_existing(path)) as connection:
        if not version_of(connection, path):
            return
        if path.stat().st_size <= LARGEST_CHECKED_AT_START:
            check_everything(connection)
        else:
            check_open_tables(connection)


@contextlib.asynccontextmanager
async def _connect(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    async with aiosqlite.connect(path, timeout=PATIENCE, isolation_level="IMMEDIATE") as connection:
        connection.row_factory = Row
        # A commit returns only once it is on the disk. macOS needs `fullfsync` for that, and others ignore it.
        await connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON")
        await connection.executescript("PRAGMA secure_delete = ON")  # so that a forgotten name stays in no free page
        yield connection


def migrations() -> list[str]:
    scripts = sorted(files("bot.base.store").joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts]


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """Refuses a file that this release cannot open."""
    try:
        tables = _number(connection, "SELECT count(*) FROM sqlite_master")
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes
        raise DamageError("malformed database schema") from None
    if tables and _number(connection, "PRAGMA application_id") != APPLICATION_ID:
        raise HostError(f"{path} is another program's database (see KAWA_DATABASE)")
    version = _number(connection, "PRAGMA user_version")
    if version > (known := len(migrations())):
        raise HostError(f"{path} was written by a newer Kawa (version {version}; this one reads {known}): upgrade")
    return version


def migrate(path: Path) -> None:
    if not path.exists():
        path.touch(mode=0o600)  # it holds interaction tokens and hidden tiles
    try:
        held = write_lock(path).acquire(timeout=STARTING_PATIENCE)
    except Timeout:
        raise sqlite3.OperationalError("database is locked") from None
    with held, contextlib.closing(sqlite3.connect(path, STARTING_PATIENCE, isolation_level=None)) as connection:
        version = version_of(connection, path)
        connection.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(migrations()[version:], version + 1):
            connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; {_CLAIM}; COMMIT")
        connection.execute(_CLAIM)  # a write, so that a read-only file is found out now


_CLAIM = f"PRAGMA application_id = {APPLICATION_ID}"


def _number(connection: sqlite3.Connection, query: str) -> int:
    return int(connection.execute(query).fetchone()[0])
