"""The club with many finished games stored, all in one server and one month: `python -m tests.benchmarks.club`.

Times are the CPU of this process, which holds the sandbox as well as the bot: from the command or press to its answer,
with the query, the picture and the upload. Each stored game has its seats, its results and one step.
"""

import argparse
import asyncio
import contextlib
import gc
import logging
import sqlite3
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random

from bot.base.calendar import month_of
from bot.features.ranks.store import careers
from bot.features.ranks.store.careers import Club, Member
from bot.features.ranks.store.rankings import CATEGORIES
from engine.club.career import Career
from engine.club.performance import performances
from engine.simulation import Simulation
from engine.variants.mix import compose
from tests.bot.parlour import Parlour, pictures

REPEATS = 20


async def fill(parlour, games, members):
    """A few real games are dealt out again and again to people drawn at random. Aki plays in every tenth."""
    rules, chance, now, guild = compose(), Random(0), parlour.clock.now() - 3600, parlour.guild.id
    played = [performances(Simulation(rules, ["normal"] * 4, seed).run().events) for seed in range(8)]
    people, standing, results = range(1, members), defaultdict(Career), []
    for game in range(1, games + 1):
        table = chance.sample(people, 4)
        if game % 10 == 0:
            table[chance.randrange(4)] = parlour.aki.id
        for user, each in zip(table, chance.choice(played), strict=True):
            old, seat = standing[user], each.standing
            new = standing[user] = old.after(each, rules)
            earned = seat.place, seat.result, seat.chips, each.comeback, each.yakuman + (chance.random() < 0.01)
            moved = old.flags, new.flags, old.power, new.power
            results.append((game, seat.seat, guild, 4, user, now, month_of(now, "UTC"), *earned, *moved, 0))
    with contextlib.closing(sqlite3.connect(parlour.path)) as database, database:
        columns = "id, guild_id, channel_id, rules, length, cards, clock, hints, language, stage, opened_at, ended_at"
        row = f"?, {guild}, 1, 'marujan', 'east', '', 'normal', 0, 'en', 'finished', {now}, {now}"
        database.executemany(f"INSERT INTO games ({columns}) VALUES ({row})", zip(range(1, games + 1)))
        database.executemany(f"INSERT INTO results VALUES ({', '.join('?' * 17)})", results)
        database.execute("INSERT INTO seats SELECT game_id, seat, user_id, 'Player', 'player', NULL FROM results")
        database.execute("INSERT INTO finishes SELECT game_id, seat, place, result FROM results")
        database.execute("INSERT INTO steps SELECT id, 0, '{}', '[]' FROM games")
    async with parlour.services.database.transaction() as transaction:
        for user, career in standing.items():
            await careers.save_member(transaction, Club(guild, 4), Member(user, f"Player {user % 10**6}", "", career))
    await parlour.restart()  # which adds them to the rankings


async def timed(samples, job):
    start = time.process_time()
    answer = await job
    samples.append((time.process_time() - start) * 1000)
    return answer


async def measure(parlour):
    gc.freeze()  # as `kawa run` does once it has started
    samples, aki, ben = defaultdict(list), parlour.aki, parlour.ben
    for number in range(REPEATS):
        assert pictures(await timed(samples["profile"], parlour.command(aki, "mahjong profile")))
        rivals = f"profile-page:{aki.id}:4:rivals:0:0"
        await timed(
            samples["rivals"], parlour.press(aki, await parlour.command(aki, "mahjong ranking"), rivals, forged=True)
        )
        options = {"category": CATEGORIES[number % 5], "period": ("month", "all")[number % 2]}
        answer = await timed(samples["ranking"], parlour.command(aki, "mahjong ranking", **options))
        page = f"ranking:result:all:4:{number * 25}:down"
        assert pictures(await timed(samples["ranking, a far page"], parlour.press(aki, answer, page, forged=True)))
    for _ in range(REPEATS):
        await parlour.stop()
        await timed(samples["start-up"], parlour.start())
    parlour.chance.seed(0)
    await parlour.sit(aki, ben, level="easy")
    while not parlour.posted("standings"):
        await timed(samples["a move"], parlour.play(aki, ben, moves=1))
        if len(samples["a move"]) == 60:
            break
    await parlour.press(aki, await parlour.command(aki, "mahjong-mod end"), "end")
    parlour.chance.stack(["555666777z111p9p"], "9p")
    await parlour.sit(aki, ben)
    await timed(samples["a game's last move"], parlour.tap(aki, "Tsumo"))
    await parlour.wait(5)
    await timed(samples["the hour's refresh"], parlour.wait(1800))
    return samples


async def run(games, members):
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        async with Parlour(Path(folder) / "warm.sqlite3") as parlour:  # fonts and tiles are made once in a process
            await measure(parlour)
        for count in 0, games:
            async with Parlour(Path(folder) / f"{count}.sqlite3") as parlour:
                await fill(parlour, count, members)
                found[count] = await measure(parlour)
    for count, samples in found.items():
        print(f"{count:,} games" + f" among {members:,} people" * bool(count))
        for name, times in samples.items():
            print(f"  {name:20} median {statistics.median(times):6.1f} ms  worst {max(times):6.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--members", type=int, default=5000)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    asyncio.run(run(options.games, options.members))


if __name__ == "__main__":
    main()
