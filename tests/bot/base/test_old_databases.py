"""A database written by any release opens whole, with its games in progress."""

import json
import shutil

import pytest

from bot.base.store.database import migrations
from tests.bot.parlour import words_of
from tests.bot.process import ROOT
from tests.releases.write_fixture import buttons

FIXTURES = sorted((ROOT / "tests/releases").glob("*.sqlite3"))


def with_id(thing, register, old_id):
    register[old_id] = register.pop(thing.id)
    thing.id = old_id
    return thing


def test_the_present_version_has_a_fixture():
    assert f"version-{len(migrations())}" in [fixture.stem for fixture in FIXTURES]


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda fixture: fixture.stem)
async def test_every_game_is_taken_up_and_finished(parlour, fixture):
    facts, sandbox = json.loads(fixture.with_suffix(".json").read_text()), parlour.sandbox
    await parlour.stop()
    shutil.copy(fixture, parlour.path)
    assert parlour.guild.id == facts["guild"]
    seats = [
        (
            with_id(sandbox.add_person("Player"), sandbox.world.people, table["person"]),
            with_id(sandbox.add_channel(parlour.guild), sandbox.world.channels, table["channel"]),
        )
        for table in facts["tables"]
    ]
    parlour.clock.time = facts["time"] + 24 * 3600
    await parlour.start()
    for table, (person, channel) in zip(facts["tables"], seats, strict=True):
        assert buttons(await parlour.command(person, "mahjong hand", channel)) == table["buttons"], table["rules"]
        assert "Final standings" in words_of(await parlour.play(person, channel=channel))
    winner = with_id(sandbox.add_person("Aki"), sandbox.world.people, facts["winner"])
    assert "Best hand: 3× yakuman" in words_of(await parlour.command(winner, "mahjong profile"))
    pages = await parlour.command(winner, "mahjong profile")
    assert "Ben: 1 above, 0 below" in words_of(await parlour.press(winner, pages, "Rivals"))
    assert "Tenhou: ×1" in words_of(await parlour.press(winner, pages, "Yaku"))
    assert "Ben" in words_of(await parlour.command(winner, "mahjong ranking"))
    assert "Ben" in words_of(await parlour.command(winner, "mahjong history", game=1))
