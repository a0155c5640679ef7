"""All that Kawa uses of discord.py beyond its documentation. A test fails when a release changes any of it.

Requests are made here because discord.py's documented ways to send take a view, which costs several times as much as
the JSON, and need objects that Kawa does not keep. It still honours rate limits, and tries a server error again.
"""

from collections.abc import Awaitable, Mapping
from typing import Any, NamedTuple, cast

import aiohttp
import discord
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route as Route
from discord.webhook.async_ import async_context
from yarl import URL

# For the whole process


def use_addresses(api_url: str | None, gateway_url: str | None) -> None:
    """Each in place of Discord's own, if it is given."""
    if api_url:
        Route.BASE = api_url
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway_url)


def silence_voice_warnings() -> None:
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False


# Requests


def session_of(client: discord.Client) -> aiohttp.ClientSession:
    """The client makes it as it logs in."""
    return discord.Webhook.partial(0, "", client=client).session


def request_as_bot(
    client: discord.Client, route: Route, for_aiohttp: Mapping[str, Any], **options: Any
) -> Awaitable[Any]:
    """The options are `params`, and either `json` or `form` with its `files`."""
    return client.http.request(route, **options, **for_aiohttp)


def request_by_token(
    session: aiohttp.ClientSession, route: Route, for_aiohttp: Mapping[str, Any], **options: Any
) -> Awaitable[Any]:
    """The options are `params`, and either `payload` or `multipart` with its `files`."""
    sender = cast(aiohttp.ClientSession, _SessionWithOptions(session, for_aiohttp))
    return async_context.get().request(route, sender, **options)


class _SessionWithOptions(NamedTuple):
    """For a token's routes, discord.py passes no options on, and calls only the session's `request`."""

    session: aiohttp.ClientSession
    options: Mapping[str, Any]

    def request(self, method: str, url: str, **options: Any) -> Any:
        return self.session.request(method, url, **options, **self.options)


async def command_json(
    command: app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu,
    tree: app_commands.CommandTree,
    translator: app_commands.Translator,
) -> dict[str, Any]:
    """As `tree.sync` would send it."""
    return await command.get_translated_payload(tree, translator)


# The gateway


def last_heard(client: discord.Client, shard_id: int) -> float | None:
    """When the shard's latest frame came, by `time.perf_counter`. It is None until the shard has been greeted."""
    heartbeats = client._get_websocket(shard_id=shard_id)._keep_alive
    return heartbeats._last_recv if heartbeats else None


async def send_heartbeat(client: discord.Client, shard_id: int) -> None:
    socket = client._get_websocket(shard_id=shard_id)
    if socket._keep_alive:
        await socket.send_as_json(socket._keep_alive.beat())
