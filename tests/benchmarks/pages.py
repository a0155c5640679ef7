"""Every command, and every page that its buttons lead to, on a new server and on a large one.

The commands are those that the bot registers. A time runs from the command or press until the bot has nothing left to
do, in this one process, which holds the sandbox too. A first walk, which is not counted, fills the caches.
"""

import argparse
import asyncio
import gc
import logging
import math
import re
import tempfile
import time
from collections import defaultdict, deque
from pathlib import Path

from discord import AppCommandOptionType as Option
from discord import ButtonStyle

from bot.app.garbage import COLLECTION_THRESHOLDS
from bot.base.store.choices import Preferences, ServerSettings
from bot.base.workers.pool import Pool
from bot.sandbox import ClientError
from bot.sandbox.commands import registered
from bot.tables.state import Closing
from engine.records.formats import FORMATS
from engine.simulation import Simulation
from engine.variants.mix import compose
from tests.benchmarks.club import fill
from tests.benchmarks.league import sheet
from tests.bot.league_night import open_league, preview
from tests.bot.parlour import Parlour, words_of

TYPED = {
    "scores": "40000 30000 20000 10000",
    "guests": "Guest 1, Guest 2, Guest 3",
    "hand": "234m567p23499s45p6p",
    "word": "furiten",
    "reason": "A benchmark",
    "points": "-20",
    "guest": "Guest 7",
    "name": "Winter",
}
# These go last, in this order, since they take away what the others show or stand in their way.
LAST = ("export", "undo", "final", "close", "record", "forget")
LEFT_TO_THEIR_COMMANDS = ("close", "forget")  # as buttons


class QuickParlour(Parlour):
    pool_for = Pool


class Walk:
    def __init__(self, parlour, league_games):
        self.parlour = parlour
        self.milliseconds = {}
        self.answers = {}  # to see that none was a refusal
        self.buttons = defaultdict(list)  # by the command that first led to them
        game = Simulation(compose("tenhou"), ["normal"] * 4, 0).run()
        self._log = FORMATS["mjai"].write(game.rules, game.events, ["Aki", "Ben", "Cho", "Dai"])
        self._sheet = sheet(league_games, 200).replace("Player", "Visitor").encode()

    async def all_commands(self):
        commands = registered(self.parlour.guild)
        for command in sorted(commands, key=lambda each: [word in each.name for word in reversed(LAST)]):
            for title, options in self._ways_to_run(command):
                if answer := await self._timed(
                    title, self.parlour.aki.command, self.parlour.channel, command.name, **options
                ):
                    await self.pages_from(title, answer)
                tables = self.parlour.bot.app.tables
                await tables.close(tables.in_server(self.parlour.guild.id), Closing.EXPIRED)
                await self.parlour.settle()

    def _ways_to_run(self, command):
        """With only what it needs, and with each option that makes it do something else."""
        needed = {spec["name"]: self._value(command, spec) for spec in command.options if spec.get("required")}
        if command.name.startswith("mahjong-league") and any(spec["name"] == "league" for spec in command.options):
            needed["league"] = "Autumn"
        if command.name.endswith("adjust"):
            needed["guest"] = TYPED["guest"]
        if command.name.endswith("correct"):
            needed["game"] = 2  # the first is made void
        if command.name.endswith("undo"):
            needed["entry"] = 2  # the first is the import
        if command.name.endswith("team"):
            needed |= {"name": "Herons", "player": self.parlour.ben}
        if command.name.endswith("forget-guest"):
            needed["guest"] = "Guest 8"
        if command.name.endswith(" record"):
            needed |= {"scores": TYPED["scores"], "east": self.parlour.aki, "guests": TYPED["guests"]}
        yield f"/{command.name}", needed
        for spec in command.options:
            name = spec["name"]
            if name in ("drill", "category", "period"):
                for choice in spec["choices"]:
                    yield f"/{command.name} {name}:{choice['value']}", needed | {name: choice["value"]}
            elif name not in needed and (name == "word" or spec["type"] == Option.attachment.value):
                kept = {} if command.name.endswith(" record") else needed
                yield f"/{command.name} {name}:", kept | {name: self._value(command, spec)}

    def _value(self, command, spec):
        world = self.parlour.sandbox.world
        match Option(spec["type"]):
            case Option.attachment if "import" in command.name:
                return world.attach("season.csv", self._sheet)
            case Option.attachment:
                return world.attach("game.jsonl", self._log)
            case Option.user:
                return self.parlour.ben
            case Option.integer:
                return 1
        return spec["choices"][0]["value"] if spec.get("choices") else TYPED.get(spec["name"], "1")

    async def pages_from(self, title, first):
        """Each kind of button is pressed once in the whole walk. The red ones wait until no other is left."""
        waiting = deque([first.snapshot()])
        red = deque()
        while waiting or red:
            if waiting:
                page = waiting.popleft()
                presses = []
                for control in page.controls():
                    (red if control.style == ButtonStyle.danger.value else presses).append((page, control))
            else:
                presses = [red.popleft()]
            for page, control in presses:
                for values in _choices(control):
                    name = _name_of(control, values)
                    if name in self.milliseconds or self._is_premature(title, control):
                        continue
                    if answer := await self._timed(name, self.parlour.aki.press, page, control, values):
                        waiting.append(answer.snapshot())
                    self.buttons[title].append(name)

    def _is_premature(self, title, control):
        return any(word in control.custom_id and word not in title for word in LEFT_TO_THEIR_COMMANDS)

    async def _timed(self, name, act, /, *args, **options):
        choices = self.parlour.services.choices
        guild_id = self.parlour.guild.id
        began = time.perf_counter()
        try:
            interaction = await act(*args, **options)
        except ClientError:  # the page has gone, or the menu wants several choices
            return None
        await self.parlour.settle()
        self.milliseconds[name] = (time.perf_counter() - began) * 1000
        self.answers[name] = words_of(interaction.message)[:70] if interaction.message else ""
        await choices.set_preferences(guild_id, self.parlour.aki.id, Preferences())  # or the rest would be text only
        await choices.set_server(guild_id, ServerSettings())
        return interaction.message


def _choices(control):
    if control.style is not None:
        return [None]
    words = [each for each in control.options if not re.search(r"\d", each)]
    return [[each] for each in (words if len(control.options) <= 8 else []) or control.options[:1]]


def _name_of(control, values):
    """Its id without the numbers, which tell one game, person or place in a list from another."""
    fields = [*control.custom_id.split(":"), *(values or ())]
    return ":".join([each for each in fields if each and not re.search(r"\d", each)][:3])


async def walk(path, games, members, league_games):
    async with QuickParlour(path, emoji=True) as parlour:
        await fill(parlour, games, members)
        await open_league(parlour)
        await parlour.press(
            parlour.aki, await preview(parlour, sheet(league_games, 200).replace("Player", "Guest")), "Import"
        )
        await parlour.sit(parlour.aki, parlour.ben, level="normal")
        standings = await parlour.play(parlour.aki, parlour.ben)
        await parlour.wait(1800)
        gc.collect()
        gc.freeze()  # as `kawa run` does once it has started
        gc.set_threshold(*COLLECTION_THRESHOLDS)
        walked = Walk(parlour, league_games)
        await walked.pages_from("/mahjong start", standings)
        await walked.all_commands()
        return walked


def print_every_time(new, large, answers):
    for name in sorted(new | large, key=lambda name: -max(new.get(name, 0), large.get(name, 0))):
        print(f"{name:50} {new.get(name, math.nan):6.0f} {large.get(name, math.nan):6.0f}  {answers.get(name)!r}")


def print_by_command(new, large):
    """A command that was run in several ways has the slowest of them."""

    def slowest(names):
        return " / ".join(f"{max(each.milliseconds.get(name, 0) for name in names):,.0f}" for each in (new, large))

    print("| Command | ms | Buttons | The slowest | ms |\n|---|---|---|---|---|")
    ways = defaultdict(list)
    for title in large.milliseconds:
        if title.startswith("/"):
            ways[re.sub(r" \S+:.*", "", title)].append(title)
    for command, titles in sorted(ways.items()):
        buttons = [name for title in titles for name in large.buttons[title] if name in large.milliseconds]
        worst = max(buttons, key=large.milliseconds.get, default=None)
        pressed = f"{len(buttons)} | `{worst}` | {slowest([worst])}" if worst else "| |"
        print(f"| `{command}` | {slowest(titles)} | {pressed} |")


async def run(games, members, league_games):
    with tempfile.TemporaryDirectory() as folder:
        await walk(Path(folder, "warm"), 0, members, 100)
        new = await walk(Path(folder, "new"), 0, members, 100)
        large = await walk(Path(folder, "large"), games, members, league_games)
    print_every_time(new.milliseconds, large.milliseconds, large.answers)
    print_by_command(new, large)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--members", type=int, default=5000)
    parser.add_argument("--league-games", type=int, default=10_000)
    logging.disable(logging.WARNING)
    asyncio.run(run(**vars(parser.parse_args())))
