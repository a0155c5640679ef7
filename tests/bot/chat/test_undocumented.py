"""The parts of discord.py that its documentation leaves out are used in one file, and still work as it expects."""

import ast
import asyncio
import inspect
import time
from pathlib import Path

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.webhook.async_ import async_context

import bot
from bot.chat import undocumented
from bot.chat.translation import Translator
from bot.chat.undocumented import Route

DOCUMENTED_MODULES = {"discord", "discord.abc", "discord.app_commands", "discord.utils"}
UNDOCUMENTED_NAMES = {"http", "ws", "gateway", "flag", "DISCORD_EPOCH", "get_translated_payload", "to_components"}


def private_names():
    """Those of the objects that Kawa is handed."""
    kinds = discord.AutoShardedClient, discord.Interaction, discord.Guild, discord.Message, DiscordWebSocket
    names = {name for kind in kinds for name in dir(kind)} | {"_connection", "_keep_alive"}
    return {name for name in names if name.startswith("_") and not name.endswith("__")}


def uses_in(path, names):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.ImportFrom(module=str(module)) if module.split(".")[0] == "discord":
                if module not in DOCUMENTED_MODULES:
                    yield module
                yield from (each.name for each in node.names if each.name in names)
            case ast.Attribute(value=ast.Name(id="self")) if node.attr != "http":
                pass
            case ast.Attribute(attr="gateway") if "sandbox" in path.parts:
                pass  # the sandbox has one of its own
            case ast.Attribute() if node.attr in names:
                yield node.attr


def test_only_one_file_uses_them():
    names = UNDOCUMENTED_NAMES | private_names()
    uses = {path: list(uses_in(path, names)) for path in Path(bot.__file__).parent.rglob("*.py")}
    assert uses.pop(Path(undocumented.__file__))
    assert {path: found for path, found in uses.items() if found} == {}


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (Route, "BASE"),
        (DiscordWebSocket, "DEFAULT_GATEWAY"),
        (discord.VoiceClient, "warn_nacl"),
        (discord.VoiceClient, "warn_dave"),
    ],
)
def test_what_is_set_for_the_process_is_discord_pys_own(owner, name):
    """Setting an attribute that has been renamed raises nothing."""
    assert f"\n    {name}" in inspect.getsource(owner)


def test_requests_take_the_options_that_are_passed():
    client = discord.Client(intents=discord.Intents.none())
    assert {"route", "form", "files", "kwargs"} <= inspect.signature(client.http.request).parameters.keys()
    by_token = list(inspect.signature(async_context.get().request).parameters)
    assert by_token[:2] == ["route", "session"]
    assert {"params", "payload", "multipart", "files"} <= set(by_token)


async def test_they_work_on_a_client_that_is_logged_in(parlour):
    client = parlour.bot
    assert not undocumented.session_of(client).closed
    followed = []

    async def follow(request, send):
        followed.append(request.method)
        return await send(request)

    for_aiohttp = {"middlewares": (follow,)}
    own_user = await undocumented.request_as_bot(client, Route("GET", "/users/@me"), for_aiohttp)
    assert int(own_user["id"]) == client.user.id
    interaction = await parlour.aki.command(parlour.channel, "mahjong settings")
    await parlour.settle()
    path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
    route = Route("GET", path, webhook_id=client.application_id, webhook_token=interaction.token)
    reply = await undocumented.request_by_token(undocumented.session_of(client), route, for_aiohttp)
    assert int(reply["id"]) == interaction.message.id
    assert followed == ["GET", "GET"]

    group = client.tree.get_command("mahjong")
    sent = await undocumented.command_json(group, client.tree, Translator())
    assert "start" in [option["name"] for option in sent["options"]]

    asked_at = time.perf_counter()
    assert undocumented.last_heard(client, 0) <= asked_at
    await undocumented.send_heartbeat(client, 0)
    async with asyncio.timeout(30):
        while undocumented.last_heard(client, 0) <= asked_at:
            await asyncio.sleep(0.005)
