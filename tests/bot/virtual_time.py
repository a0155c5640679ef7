"""A loop, a clock, workers and a database that use no thread and no real time."""

import asyncio
import contextlib
import selectors
import sqlite3

from bot.base.clock import Clock
from bot.base.store.database import migrations

EPOCH = 1_800_000_000


class VirtualLoop(asyncio.SelectorEventLoop):
    """Instead of sleeping, it moves its clock."""

    def __init__(self):
        self.now = 0.0
        loop = self

        class Skipper(selectors.DefaultSelector):
            def select(self, timeout=None):
                assert timeout is not None, "everything waits, and nothing is due"
                loop.now += timeout + 1e-6
                return []

        super().__init__(Skipper())

    def time(self):
        return self.now


class LoopClock(Clock):
    def now(self):
        return EPOCH + asyncio.get_running_loop().time()


class InlinePool:
    room = 1

    def __init__(self, duty, is_crowded):
        self.at_length = self

    async def __call__(self, work, /, *args, **kwargs):
        await asyncio.sleep(0.003)
        return work(*args, **kwargs)

    def note_strain(self):
        pass

    async def stop(self):
        pass


class MemoryDatabase:
    """A crash can come just before a commit, or just after it."""

    def __init__(self):
        self.connection = sqlite3.connect(":memory:")
        self.connection.row_factory = sqlite3.Row
        self.connection.executescript(f"PRAGMA foreign_keys = ON; {';'.join(migrations())}")
        self.in_transaction = True

    async def read(self, query, *values):
        return self.connection.execute(query, values).fetchall()

    async def write(self, statement, *values):
        await self.commit([(statement, values)])

    async def commit(self, statements):
        await asyncio.sleep(0.01)
        with self.connection:
            for statement in statements:
                self.connection.execute(*statement)
        await asyncio.sleep(0.01)

    @contextlib.asynccontextmanager
    async def transaction(self):
        with self.connection:
            yield self

    async def execute(self, *statement):
        return self.connection.execute(*statement)

    async def executemany(self, *statement):
        return self.connection.executemany(*statement)

    async def execute_fetchall(self, *statement):
        return self.connection.execute(*statement).fetchall()
