"""A request that is given up holds up no other, and is not sent later."""

import asyncio
import contextlib
import itertools
import logging
from types import SimpleNamespace

import discord
import pytest

from bot.chat import wire
from bot.chat.message import Screen
from bot.chat.payload import payload_of
from bot.sandbox import ratelimit

WINDOW = 0.3
FIRST_REST = 1  # of discord.py, after a server error


@contextlib.asynccontextmanager
async def two_messages(parlour):
    """A private one and a public one, each with a way to edit it."""
    interaction = await parlour.aki.command(parlour.channel, "mahjong settings")
    await parlour.settle()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(parlour.sandbox.environment["DISCORD_TOKEN"])
        line = wire.Wire(client)
        private = interaction.message
        public = await line.post(parlour.channel.id, payload_of(Screen("posted")))
        yield {
            "token": SimpleNamespace(
                message=private,
                edit=lambda text: line.edit_reply(interaction.token, private.id, payload_of(Screen(text))),
            ),
            "channel": SimpleNamespace(
                message=next(each for each in parlour.channel.messages() if each.id == public),
                edit=lambda text: line.edit(parlour.channel.id, public, payload_of(Screen(text))),
            ),
        }


async def logged(caplog, words):
    """discord.py says when it is about to rest."""
    async with asyncio.timeout(30):
        while words not in caplog.text:
            await asyncio.sleep(0.005)
    await asyncio.sleep(0.005)


async def test_one_that_is_cancelled_while_a_token_rests_lets_the_next_through(open_parlour, monkeypatch, caplog):
    monkeypatch.setitem(ratelimit.LIMITS, "token", (1, WINDOW))
    async with two_messages(await open_parlour(rate_limits=True)) as routes:
        route = routes["token"]
        caplog.clear()
        caplog.set_level(logging.DEBUG, "discord.webhook")
        first = asyncio.create_task(route.edit("first"))
        second = asyncio.create_task(route.edit("second"))
        await logged(caplog, "exhausted its rate limit")
        first.cancel()
        await second
        assert route.message.text == "second"


async def test_one_that_is_cancelled_under_the_global_limit_lets_the_next_through(open_parlour, monkeypatch, caplog):
    take = ratelimit.Limiter.take

    def refuse_once(*_):
        monkeypatch.setattr(ratelimit.Limiter, "take", take)
        raise ratelimit.LimitedError("global", WINDOW, {})

    parlour = await open_parlour(rate_limits=True)
    async with two_messages(parlour) as routes:
        route = routes["channel"]
        monkeypatch.setattr(ratelimit.Limiter, "take", refuse_once)
        first = asyncio.create_task(route.edit("first"))
        await logged(caplog, "Global rate limit has been hit")
        first.cancel()
        await route.edit("second")
        assert route.message.text == "second"


@pytest.mark.parametrize("kind", ["token", "channel"])
async def test_one_that_is_cancelled_at_any_moment_lets_the_next_through(parlour, kind):
    async with two_messages(parlour) as routes:
        route = routes[kind]
        for turns in itertools.count():
            request = asyncio.create_task(route.edit("cancelled"))
            for _ in range(turns):
                await asyncio.sleep(0)
            if not request.cancel():
                break
            await asyncio.wait([request])
            await route.edit(f"after {turns}")
        assert turns > 3
        assert route.message.text == "cancelled"


@pytest.mark.parametrize("kind", ["token", "channel"])
async def test_one_that_is_given_up_between_tries_is_not_tried_again(parlour, monkeypatch, kind):
    """discord.py would try again after a server error, on top of whatever has been written since."""
    resting, woken = asyncio.Event(), asyncio.Event()
    sleep = asyncio.sleep

    async def rest(seconds):
        if seconds != FIRST_REST:
            return await sleep(seconds)
        resting.set()
        return await woken.wait()

    async with two_messages(parlour) as routes:
        route = routes[kind]
        revision = route.message.revision
        parlour.sandbox.fail(status=500, method="PATCH")
        monkeypatch.setattr(asyncio, "sleep", rest)
        request = asyncio.create_task(route.edit("old"))
        await resting.wait()
        request.cancel()
        await asyncio.wait([request])
        woken.set()
        await route.edit("new")  # it waits for the first to end
        assert route.message.revision == revision + 1
