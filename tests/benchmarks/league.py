"""A league of many games, brought in by one import: `python -m tests.benchmarks.league`.

Times are the CPU of this process, which holds the sandbox as well as the bot: from the command or press to its answer.
Standings are read from the database and worked out anew each time, and their picture is drawn and uploaded.
"""

import argparse
import asyncio
import gc
import logging
import statistics
import tempfile
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path
from random import Random

from bot.app.garbage import COLLECTION_THRESHOLDS
from engine.club.league import Scoring
from tests.benchmarks.club import REPEATS, timed
from tests.bot.league_night import league, open_league, preview
from tests.bot.parlour import Parlour, words_of


def sheet(games, players):
    chance = Random(0)
    lines = ["date,game,player,score"]
    for game in range(games):
        day = date(2026, 1, 1) + timedelta(days=game * 365 // games)
        scores = [100 * chance.randrange(400) for _ in range(3)]
        scores.append(100_000 - sum(scores))
        for player, score in zip(chance.sample(range(players), 4), scores, strict=True):
            lines.append(f"{day},{game},Player {player},{score}")
    return "\n".join(lines)


async def measure(parlour, games, players):
    samples = defaultdict(list)
    await open_league(parlour)
    await parlour.command(parlour.ben, "mahjong league")  # fonts are loaded once in a process
    gc.freeze()  # as `kawa run` does once it has started
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    shown = await timed(samples["import, preview"], preview(parlour, sheet(games, players)))
    await timed(samples["import, confirmed"], parlour.press(parlour.aki, shown, "Import"))
    for game in range(1, 51):
        await league(parlour, "correct", game=game, scores="40000 30000 20000 10000", reason="Misread")
        await league(parlour, "adjust", guest=f"Player {game % players}", points="-20", reason="Chombo")
    for scoring in Scoring:
        await league(parlour, "edit", scoring=scoring.value)
        for _ in range(REPEATS):
            shown = await timed(samples[f"standings, {scoring}"], parlour.command(parlour.ben, "mahjong league"))
            assert f"{games:,} games" in words_of(shown)
    assert len((await timed(samples["export"], league(parlour, "export"))).files) == 3
    return samples


async def run(games, players):
    with tempfile.TemporaryDirectory() as folder:
        async with Parlour(Path(folder) / "kawa.sqlite3") as parlour:
            samples = await measure(parlour, games, players)
    print(f"{games:,} games among {players:,} players, and 100 rulings")
    for name, times in samples.items():
        print(f"  {name:20} median {statistics.median(times):6.1f} ms  worst {max(times):6.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--players", type=int, default=200)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    asyncio.run(run(options.games, options.players))


if __name__ == "__main__":
    main()
