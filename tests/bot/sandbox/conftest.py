from types import SimpleNamespace

import discord
import pytest

from bot.sandbox import Sandbox
from tests.bot.sandbox.browser import page  # noqa: F401
from tests.bot.sandbox.toy_bot import running


@pytest.fixture
async def club():
    """A sandbox on a clock that the test moves, with the toy bot in it and a lobby open."""
    club = SimpleNamespace(time=1_800_000_000.0)
    async with Sandbox(now=lambda: club.time, rate_limits=False, log=True) as club.sandbox:
        club.guild = club.sandbox.add_guild(locale="ja")
        club.channel = club.sandbox.add_channel(club.guild)
        club.aki = club.sandbox.add_person("Aki", moderator=True)
        club.ben = club.sandbox.add_person("Ben")
        intents = discord.Intents(guilds=True, guild_messages=True)
        async with running(club.sandbox.environment, intents=intents) as club.bot:
            await club.sandbox.ready()
            await club.bot.wait_until_ready()
            club.lobby = (await club.aki.command(club.channel, "mahjong start")).message
            club.outlet = club.bot.get_channel(club.channel.id)
            yield club
