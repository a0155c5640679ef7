"""Writes: in groups, behind another program's lock, and beside another process."""

import asyncio
import contextlib
import sqlite3

import aiosqlite
import pytest

from bot.base.store import database as store
from bot.base.store.database import Database, open_database
from bot.base.store.write_turns import write_lock

ADD = "INSERT INTO servers (guild_id, choices) VALUES (?, '{}')"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "kawa.sqlite3"


@pytest.fixture
async def database(path):
    async with open_database(path) as database:
        yield database


async def servers(database):
    return [row[0] for row in await database.read("SELECT guild_id FROM servers ORDER BY 1")]


async def add_in_a_transaction(database, guild_id):
    async with database.transaction() as transaction:
        await transaction.execute(ADD, [guild_id])


@contextlib.contextmanager
def locked_by_another_program(path):
    with contextlib.closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def test_writes_that_wait_together_share_a_commit_on_any_connections(path):
    store.migrate(path)
    async with aiosqlite.connect(path) as writer, aiosqlite.connect(path) as reader:
        database = Database(writer, reader)
        sent = []
        await writer.set_trace_callback(sent.append)
        await asyncio.gather(*(database.write(ADD, guild_id) for guild_id in range(20)))
        assert await servers(database) == list(range(20))
    assert sum(statement.endswith("COMMIT") for statement in sent) == 1


async def test_a_faulty_write_is_undone_whole_and_alone(database):
    faulty = database.commit([(ADD, [2]), (ADD, [1]), (ADD, [3])])
    outcomes = await asyncio.gather(database.write(ADD, 1), faulty, database.write(ADD, 4), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), sqlite3.IntegrityError, type(None)]
    assert await servers(database) == [1, 4]


@pytest.mark.parametrize("lock", [locked_by_another_program, write_lock])
async def test_only_the_first_of_many_waits_for_a_lock(path, database, lock, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0.3)

    async def refusal(write):
        with pytest.raises(sqlite3.OperationalError, match="locked") as refused:
            await write
        return refused.value

    with lock(path):
        writes = [database.write(ADD, 1), *(add_in_a_transaction(database, 2) for _ in range(12))]
        refusals = await asyncio.gather(*map(refusal, writes))
    # Had each waited, the last would have given up in this process's queue, without trying the lock.
    assert not any(type(error.__context__) is TimeoutError for error in refusals)
    await database.write(ADD, 3)
    assert await servers(database) == [3]


@pytest.mark.parametrize("lock", [locked_by_another_program, write_lock])
async def test_a_brief_lock_is_waited_for(path, database, lock, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 30)
    with lock(path):
        writing = asyncio.create_task(database.write(ADD, 1))
        await asyncio.sleep(0.05)
        assert await servers(database) == []
    await writing
    assert await servers(database) == [1]


async def test_nobody_checkpoints_while_another_process_writes(path, database, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0.02)
    async with open_database(path) as other, other.transaction():
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            async with database.transaction() as transaction:
                await transaction.execute_fetchall("PRAGMA wal_checkpoint")


async def test_the_log_is_still_checkpointed_by_commits(path, database):
    for guild_id in range(12):
        await database.write("INSERT INTO servers (guild_id, choices) VALUES (?, zeroblob(1000000))", guild_id)
    assert path.with_name(f"{path.name}-wal").stat().st_size < 7_000_000


@pytest.mark.parametrize("steps", range(1, 12))
async def test_a_cancelled_transaction_frees_the_locks(path, database, steps):
    await database.write(ADD, 1)
    writing = asyncio.create_task(add_in_a_transaction(database, 2))
    for _ in range(steps):
        await asyncio.sleep(0.0001)
    writing.cancel()
    await asyncio.gather(writing, return_exceptions=True)
    await database.write(ADD, 3)
    with write_lock(path).acquire(blocking=False), locked_by_another_program(path):
        assert await servers(database) in ([1, 3], [1, 2, 3])
