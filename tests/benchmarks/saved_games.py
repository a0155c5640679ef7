"""Starting and moving beside many saved games: `python -m tests.benchmarks.saved_games`.

One game is played for some moves and saved, and its rows are copied, each time for another person of the same server.
Times are the CPU of this process, which holds the sandbox as well as the bot. A start includes the check for damage.
"""

import argparse
import asyncio
import contextlib
import logging
import sqlite3
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from bot.base.store.database import check_before_start
from tests.benchmarks.club import timed
from tests.bot.parlour import Parlour

STARTS = 7
MOVES = 40


def copy_game(path, user_id, copies):
    """Game 1, for as many other people."""
    numbers = f"WITH RECURSIVE copies (n) AS (SELECT 1001 UNION ALL SELECT n + 1 FROM copies WHERE n < 1000 + {copies})"
    changed = {
        "id": "n",
        "game_id": "n",
        "user_id": "iif(user_id, n, NULL)",
        "sitting": f"replace(sitting, {user_id}, n)",
    }
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        for table in "games", "seats", "steps", "open_tables":
            columns = [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", [table])]
            values = ", ".join(changed.get(column, column) for column in columns)
            connection.execute(
                f"{numbers} INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} WHERE {columns[0]} = 1"
            )


async def start(parlour):
    check_before_start(parlour.path)
    await parlour.start()


async def measure(parlour, games):
    aki, ben, *_ = parlour.people
    samples = defaultdict(list)
    await parlour.sit(aki, level="easy")
    await parlour.play(aki, moves=30)
    await parlour.tap(aki, "More", "Save game")
    await parlour.wait(120)
    await parlour.stop()
    if games > 1:
        copy_game(parlour.path, aki.id, games - 1)
    for _ in range(STARTS):
        await timed(samples["start"], start(parlour))
        assert not parlour.bot.app.tables.by_game
        await parlour.stop()
    await parlour.start()
    for _ in range(STARTS):
        await timed(samples["the chores"], parlour.wait(900))
        page = await parlour.command(aki, "mahjong hand")
        page = await timed(samples["list one's own"], parlour.press(aki, page, "Saved games"))
        await timed(samples["resume"], parlour.press(aki, page, "Resume"))
        await parlour.tap(aki, "More", "Save game")
        await parlour.wait(120)
    await parlour.sit(ben, level="easy")
    for _ in range(MOVES):
        await timed(samples["move"], parlour.play(ben, moves=1))
    return samples


async def run(games):
    with tempfile.TemporaryDirectory() as folder:
        async with Parlour(Path(folder) / "kawa.sqlite3") as parlour:
            samples = await measure(parlour, games)
            print(f"{games:,} saved, in {parlour.path.stat().st_size >> 20} MB")
    for name, times in samples.items():
        print(f"  {name:16} median {statistics.median(times):6.1f} ms  worst {max(times):6.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    for games in 1, options.games:
        asyncio.run(run(games))


if __name__ == "__main__":
    main()
