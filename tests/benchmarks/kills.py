"""`kill -9` at random moments while every mode is being played. No move may be lost or made twice."""

import argparse
import asyncio
import itertools
import json
import signal
import tempfile
import time
from pathlib import Path
from random import Random

from bot.sandbox import Sandbox
from engine.variants import VARIANTS
from tests.bot.crowd import Crowd, audit
from tests.bot.process import Process


async def survive(folder, kills, *, tables=4, faults=0.0, latency=0.0, rule_sets=None, uptime=2.0):
    modes, chance, channels = itertools.cycle(rule_sets or [each.name for each in VARIANTS]), Random(1), []
    async with Sandbox(faults=faults, latency=latency) as sandbox:
        guild, crowd = sandbox.add_guild(), Crowd(sandbox, think=0.05)
        async with Process(folder, sandbox.environment | {"KAWA_PACE": "0"}) as bot, asyncio.TaskGroup() as group:
            await sandbox.ready(timeout=90)

            async def kill():
                for _ in range(kills):
                    await asyncio.sleep(chance.uniform(0.1, uptime))
                    await bot.stop(signal.SIGKILL)
                    await sandbox.until(lambda: not sandbox.world.gateway.connected)
                    await bot.start()
                    await sandbox.ready(timeout=90)

            async def table():
                while len(channels) < tables or not killing.done():
                    channels.append(sandbox.add_channel(guild))
                    people = [sandbox.add_person(name) for name in ("Aki", "Ben")]
                    await crowd.play(channels[-1], people, rules=next(modes), length="hand", clock="relaxed")

            killing = group.create_task(kill())
            await asyncio.wait([group.create_task(table()) for _ in range(tables)])
            began = time.monotonic()
            status = await bot.stop()
        return {
            "kills": kills,
            "games": len(channels),
            "finished_once": sum(len(crowd.standings(channel)) == 1 for channel in channels),
            "moves_confirmed": len(crowd.confirmed),
            "moves_lost": audit(Path(folder, "kawa.sqlite3"), crowd),
            "stalls_needing_my_hand": crowd.stalls,
            "tracebacks": sum("Traceback" in line for line in bot.lines),
            "violations": sandbox.violations,
            "sigterm": {"status": status, "seconds": round(time.monotonic() - began, 2)},
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--tables", type=int, default=4)
    parser.add_argument("--faults", type=float, default=0, help="share of requests that fail with 500 or 503")
    parser.add_argument("--latency", type=float, default=0, help="seconds added to each request")
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(asyncio.run(survive(scratch, **vars(parser.parse_args())))))
