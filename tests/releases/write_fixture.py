"""Writes the database that later releases must open: `python -m tests.releases.write_fixture`.

Run it once for each release that adds a migration. Never write an old one again.
"""

import asyncio
import contextlib
import json
import sqlite3
import tempfile
from pathlib import Path

from bot.base.store.database import migrations
from engine.variants import VARIANTS
from tests.bot.hands import THIRTEEN_ORPHANS
from tests.bot.parlour import Parlour, words_of


def buttons(panel):
    """The tiles, and whatever else can be played."""
    return [control.label for control in panel.controls("move", enabled=None)]


async def write(folder, fixture):
    async with Parlour(Path(folder, "kawa.sqlite3")) as parlour:
        sandbox, tables = parlour.sandbox, []
        parlour.chance.stack([THIRTEEN_ORPHANS], "1m")
        await parlour.sit(parlour.aki, parlour.ben)  # a finished, ranked game
        await parlour.play(parlour.aki)
        await parlour.wait(3600)
        for number, variant in enumerate(VARIANTS):
            channel, person = sandbox.add_channel(parlour.guild), sandbox.add_person(f"Player {number + 1}")
            await parlour.sit(person, channel=channel, rules=variant.name, length="hand", level="easy")
            while words_of(parlour.table(channel)).count("River") < 3:
                await parlour.play(person, channel=channel, moves=1)
            tables.append({"channel": channel.id, "person": person.id, "rules": variant.name})
        await parlour.restart()  # which drops half-made choices, as the next release's start will
        for table in tables:
            person, channel = sandbox.world.people[table["person"]], sandbox.world.channels[table["channel"]]
            table["buttons"] = buttons(parlour.panel(person, channel))
        with contextlib.closing(sqlite3.connect(parlour.path)) as database:
            database.execute("VACUUM INTO ?", [str(fixture)])
        facts = {"time": parlour.clock.now(), "guild": parlour.guild.id, "winner": parlour.aki.id, "tables": tables}
        fixture.with_suffix(".json").write_text(json.dumps(facts) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(write(scratch, Path(__file__).with_name(f"version-{len(migrations())}.sqlite3")))
