"""The main flows on simcord, a reading of Discord that is not ours."""

import contextlib
from types import SimpleNamespace

import discord
import pytest
import simcord

from bot.app.client import Kawa
from bot.base.pacing import Rates
from bot.base.services import Services
from bot.base.settings import Settings
from bot.base.store.database import open_database
from render.tiles.emoji import emoji_png
from tests.bot.hands import with_pinfu_in_south
from tests.bot.parlour import OPENING_TIME
from tests.bot.rigging import FakeClock, StackedChance


def parts(message):
    def walk(components):
        for component in components:
            yield component
            yield from walk(getattr(component, "children", ()))

    return list(walk(message.components))


def words(message):
    texts = [part.content for part in parts(message) if isinstance(part, discord.TextDisplay)]
    return "\n".join(texts + [item.description for part in parts(message) for item in getattr(part, "items", ())])


def buttons(message, kind):
    found = (part for part in parts(message) if isinstance(part, discord.Button))
    return [button for button in found if button.custom_id.startswith(kind) and not button.disabled]


@contextlib.asynccontextmanager
async def simulated(path):
    async with open_database(path) as database:
        chance = StackedChance()

        def new_bot():
            clock = FakeClock(OPENING_TIME)  # simcord would wait for ever on the heartbeat of a running one
            rates = Rates(0, 0, 0, retry=0.01, cpu_share=9)
            return Kawa(Services(Settings(pace=0, shard_count=1), database, clock, chance, rates))

        async with simcord.run(new_bot(), settle_timeout=30) as env:
            guild = env.create_guild()
            channel = guild.create_text_channel("mahjong")
            people = [guild.add_member(env.create_user(name)) for name in ("Aki", "Ben", "Cho", "Dai")]

            def newest(kind, viewer=people[0]):
                return next(message for message in reversed(channel.history(viewer=viewer)) if buttons(message, kind))

            yield SimpleNamespace(**locals())
            await env.bot.services.stop()


@pytest.fixture(autouse=True)
def quick_and_quiet(caplog, monkeypatch):
    face = emoji_png(1)
    monkeypatch.setattr("bot.chat.emoji.emoji_png", lambda tile: face)  # simcord allows a start only five seconds
    monkeypatch.setattr("bot.chat.wire.Wire._session", None)  # simcord has none
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


async def press(sim, person, kind, place=0):
    message = sim.newest(kind, person)
    return await person.click(message, custom_id=buttons(message, kind)[place].custom_id)


async def test_a_game_through_errors_and_a_restart(tmp_path):
    async with simulated(tmp_path / "kawa.sqlite3") as sim:
        aki, ben, cho, dai = sim.people
        sim.chance.stack(with_pinfu_in_south(), "9m 9p 1s 8s 8m", dora="1z")
        assert not (await aki.slash(sim.channel, "mahjong start", length="hand")).ephemeral
        for person in ben, cho, dai:
            assert (await press(sim, person, "join")).ephemeral
        await press(sim, aki, "move", -1)
        await sim.env.bot.services.stop()
        await sim.env.restart_bot(sim.new_bot())
        await press(sim, ben, "move", -2)
        sim.env.inject_error("PATCH", "/channels/*/messages/*", status=404, code=10008)
        for person in cho, dai, aki:
            await press(sim, person, "move", -1)
        await ben.click(sim.newest("move", ben), label="Ron")
        assert "1st Ben: 33,000" in words(sim.newest("rematch"))
        assert "Pinfu" in "".join(words(message) for message in sim.channel.history() if not message.flags.ephemeral)
        assert "Dai (North)" in words((await press(sim, aki, "replay")).response.message)
        await press(sim, ben, "rematch")
        assert "1. **Ben**" in words(sim.newest("start"))


async def test_each_command_answers(tmp_path):
    async with simulated(tmp_path / "kawa.sqlite3") as sim:
        for name in "help", "find", "profile", "ranking", "settings":
            answer = words((await sim.people[0].slash(sim.channel, f"mahjong {name}")).response.message)
            assert len(answer) > 40
            assert "went wrong" not in answer
