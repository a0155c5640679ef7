"""Many tables at once against `kawa run`: latencies, 429s, CPU and memory."""

import argparse
import asyncio
import contextlib
import json
import tempfile
import time

import psutil

from bot.sandbox import Sandbox
from tests.benchmarks.timed_crowd import TimedCrowd
from tests.bot.process import Process


def family(process):
    return [process, *process.children()]


def megabytes(process):
    """Of the bot, and of each of its workers."""
    return [round(each.memory_info().rss / 1e6) for each in family(process)]


async def measure(folder, *, tables, people, think, seconds, pace, rules, length, level, games, latency, upload):
    async with Sandbox(history=40, latency=latency, upload=upload) as sandbox:
        guilds = [sandbox.add_guild() for _ in range(1 + tables // 10)]
        crowd = TimedCrowd(sandbox, think, patience=60, level=level)

        async def table(number):
            await asyncio.sleep(number / 10)
            seated = [sandbox.add_person(f"Player {number}-{seat}") for seat in range(people)]
            while crowd.finished < games:
                await crowd.play(
                    channel := sandbox.add_channel(guilds[number % len(guilds)]), seated, rules=rules, length=length
                )
                channel.delete()
                if crowd.finished % 100 == 0:
                    memory[crowd.finished] = megabytes(process)

        memory, began = {}, time.monotonic()
        async with Process(folder, sandbox.environment | {"KAWA_PACE": str(pace)}) as bot:
            await sandbox.ready(timeout=90)
            start_up, process = time.monotonic() - began, psutil.Process(bot.child.pid)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
                    for number in range(tables):
                        group.create_task(table(number))
            return {
                "tables": tables,
                "start_up_seconds": round(start_up, 2),
                **crowd.figures(),
                "requests": sandbox.requests,
                "bot_cpu_seconds": round(sum(sum(each.cpu_times()[:4]) for each in family(process)), 1),
                "bot_memory_mb": megabytes(process),
                "games": crowd.finished,
                "memory_mb_by_games": memory,
                "sandbox_cpu_seconds": round(time.process_time(), 1),
            }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--people", type=int, default=4, help="at each table; computer players fill it")
    parser.add_argument("--think", type=float, default=3, help="mean seconds before a press")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--latency", type=float, default=0, help="mean round trip, in seconds")
    parser.add_argument("--upload", type=float, default=0, help="mean seconds that a picture adds")
    parser.add_argument("--pace", type=float, default=0)
    parser.add_argument("--rules", default="marujan")
    parser.add_argument("--level", default="strong")
    parser.add_argument("--length", default="east")
    parser.add_argument("--games", type=int, default=10**6, help="start none after this many have finished")
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(asyncio.run(measure(scratch, **vars(parser.parse_args())))))
