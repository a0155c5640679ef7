"""Each `kawa` command, from its start to its exit, on a small input and on a large one.

Left out are those that wait for a person: `setup` and `demo`. `run` is timed until it has connected.
"""

import argparse
import asyncio
import logging
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from bot.sandbox import Sandbox
from engine.play.game import Game
from engine.play.wall import shuffled_wall
from engine.players import suggest
from engine.records.formats import FORMATS
from engine.records.record import Record, RecordedPlayer, Step, write_record
from engine.rules import Length
from engine.variants.mix import compose
from tests.benchmarks.club import fill
from tests.bot.parlour import Parlour
from tests.bot.process import ROOT, Process

SITUATIONS = sorted((ROOT / "tests/cases").rglob("*.toml"))


def write_game(folder, length):
    """As a record, and as the mjai log that it returns."""
    game = Game(compose("tenhou", length))
    walls = Random(0)
    steps = []
    while not game.over:
        number = game.number
        answers = {seat: suggest(game.view(seat), moves) for seat, moves in game.questions.items()}
        events = game.play(answers) if answers else game.deal(shuffled_wall(game.rules, walls))
        steps.append(Step(number, answers, events))
    record = Record(1, "2027-01-01T00:00:00+00:00", game.rules, (RecordedPlayer(level="normal"),) * 4, steps)
    (folder / "game.kawa").write_text(write_record(record)[0])
    log = FORMATS["mjai"].write(game.rules, game.events, ["Aki", "Ben", "Cho", "Dai"])
    (folder / "game.jsonl").write_bytes(log)
    return log


async def seconds_for(folder, settings, arguments, given=b""):
    environment = Process(folder, settings).environment
    began = time.perf_counter()
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", *arguments),
        cwd=folder,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    output, _ = await child.communicate(given)
    assert child.returncode == 0, (arguments[0], output[-500:])
    return time.perf_counter() - began


async def measure(folder, *, games, length, situations, simulated):
    folder.mkdir()
    database = folder / "kawa.sqlite3"
    async with Parlour(database) as parlour:
        await fill(parlour, games, 5000)
    log = write_game(folder, length)
    seconds = {}
    async with Sandbox() as sandbox:
        sandbox.add_guild()
        settings = sandbox.environment | {"KAWA_DATABASE": str(database)}
        commands = {
            "--version": [],
            "referee": situations,
            "simulate": ["--rules", "marujan", "--seed", "0", "--games", str(simulated)],
            "mjai": ["0"],
            "verify": ["game.kawa"],
            "convert": ["--to", "tenhou", "game.jsonl"],
            "doctor": [],
            "backup": ["copy.sqlite3"],
            "restore": ["copy.sqlite3"],
        }
        for name, arguments in commands.items():
            seconds[name] = await seconds_for(folder, settings, [name, *arguments], log if name == "mjai" else b"")
        began = time.perf_counter()
        async with Process(folder, settings):
            await sandbox.ready(timeout=300)
            seconds["run"] = time.perf_counter() - began
    return seconds


async def run(games):
    with tempfile.TemporaryDirectory() as folder:
        small = await measure(
            Path(folder, "small"), games=0, length=Length.HAND, situations=SITUATIONS[:1], simulated=1
        )
        large = await measure(
            Path(folder, "large"), games=games, length=Length.SOUTH, situations=SITUATIONS, simulated=20
        )
    print(f"Large is {len(SITUATIONS)} situations, 20 simulated games, a south game, or {games:,} stored games.")
    print("| `kawa` | Small, s | Large, s |\n|---|---|---|")
    for name in small:
        print(f"| `{name}` | {small[name]:.2f} | {large[name]:.2f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    logging.disable(logging.WARNING)
    asyncio.run(run(parser.parse_args().games))
