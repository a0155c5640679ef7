import contextlib
import itertools
import logging

import pytest

from tests.bot.parlour import Parlour
from tests.bot.removed import REMOVED

collect_ignore = [f"features/{name}" for name in REMOVED]


@pytest.fixture
async def open_parlour(tmp_path, caplog):
    """The test fails if the bot breaks one of Discord's rules, or logs an error that the test has not cleared."""
    opened, numbers = [], itertools.count()
    async with contextlib.AsyncExitStack() as stack:

        async def open_one(**options):
            path = options.pop("database", tmp_path / f"kawa-{next(numbers)}.sqlite3")
            opened.append(await stack.enter_async_context(Parlour(path, **options)))
            return opened[-1]

        yield open_one
    assert [violation for parlour in opened for violation in parlour.sandbox.violations] == []
    records = [*caplog.get_records("setup"), *caplog.get_records("call"), *caplog.records]
    assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def parlour(open_parlour):
    return await open_parlour()
