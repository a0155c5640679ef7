"""Every request that Kawa makes, each under a timeout: aiohttp alone would wait five minutes.

They go through discord.py, which honours rate limits and tries a server error again within the timeout.
"""

import asyncio
from collections import deque
from functools import cached_property, partial
from typing import Any
from weakref import WeakKeyDictionary

import aiohttp
import discord
from discord import InteractionResponseType

from bot.chat.giving_up import within
from bot.chat.keeping import Keeping
from bot.chat.multipart import Multipart
from bot.chat.payload import EPHEMERAL, Json, Payload
from bot.chat.tap_guard import TapGuard
from bot.chat.undocumented import Route, request_as_bot, request_by_token, session_of

# Seconds. discord.py may rest for a channel's rate limit inside the call.
TEXT_TIMEOUT = 3.5
CHANNEL_TIMEOUT = 7.0
UPLOAD_TIMEOUT = 15.0
FIRST_UPLOAD_TIMEOUT = 5.0  # in a channel whose last upload was quick: a result card may be waiting behind it
UPLOADS_REMEMBERED = 20
ORIGINAL = "@original"

_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
_MESSAGES = "/channels/{channel_id}/messages"
_keeping_of: WeakKeyDictionary[discord.Client, Keeping] = WeakKeyDictionary()
_taps_of: WeakKeyDictionary[discord.Client, TapGuard] = WeakKeyDictionary()


class Wire:
    """Raises one of `trouble.FAILURES` when a request fails."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.keeping = _keeping_of.setdefault(client, Keeping())  # one for all of a bot's wires
        self.taps = _taps_of.setdefault(client, TapGuard())
        self._slow_channels: set[int] = set()
        self.upload_times: deque[float] = deque(maxlen=UPLOADS_REMEMBERED)  # in seconds, of those through a token

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return session_of(self._client)

    # Through an interaction's token

    async def respond(
        self, interaction_id: int, token: str, kind: InteractionResponseType, payload: Payload | None = None
    ) -> int | None:
        """Returns the id of the message that the response has made, if it is a new one."""
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction_id, webhook_token=token)
        body: Json = {"type": kind.value}
        if payload:
            body["data"] = payload.body
        whole = Payload(body, payload.files if payload else ())
        if kind is not InteractionResponseType.channel_message:
            await self._by_token(route, whole)
            return None
        answer = await self._by_token(route, whole, with_response="1")
        return self._note_new(answer["interaction"]["response_message_id"], body["data"])

    async def follow_up(self, token: str, payload: Payload) -> int:
        return int((await self.post_follow_up(token, payload))["id"])

    async def post_follow_up(self, token: str, payload: Payload) -> Json:
        message = await self._by_token(self._webhook("POST", token), payload, wait="1")
        self._note_new(message["id"], payload.body)
        return dict(message)

    async def reply(self, token: str, message_id: int | str) -> Json:
        """This, `post_follow_up` and `edit_reply` return the message as Discord now has it."""
        return dict(await self._by_token(self._webhook("GET", token, message_id)))

    async def edit_reply(self, token: str, message_id: int | str, payload: Payload) -> Json:
        route = self._webhook("PATCH", token, message_id)
        if isinstance(message_id, str):  # a deferred command's first reply
            message = await self._by_token(route, payload)
            self._note_new(message["id"], payload.body)
            return dict(message)
        with self.taps.editing(message_id, payload.body):
            return dict(await self._by_token(route, payload))

    async def delete_reply(self, token: str, message_id: int) -> None:
        await self._by_token(self._webhook("DELETE", token, message_id))
        self.taps.note_deletion(message_id)

    async def private_reply(self, token: str) -> int | None:
        """The message that the interaction was answered with, unless it is public."""
        message = await self.reply(token, ORIGINAL)
        return int(message["id"]) if message.get("flags", 0) & EPHEMERAL else None

    def _note_new(self, message_id: str, body: Json) -> int:
        self.taps.note_new(int(message_id), body, is_private=bool(body.get("flags", 0) & EPHEMERAL))
        return int(message_id)

    def _webhook(self, method: str, token: str, message_id: int | str | None = None) -> Route:
        path = _WEBHOOK if message_id is None else f"{_WEBHOOK}/messages/{message_id}"
        return Route(method, path, webhook_id=self._client.application_id, webhook_token=token)

    async def _by_token(self, route: Route, payload: Payload | None = None, **query: str) -> Any:
        send = partial(request_by_token, self._session, route, params=query or None)
        if not payload or not payload.files:
            return await within(TEXT_TIMEOUT, partial(send, payload=payload.body if payload else None))
        began = asyncio.get_running_loop().time()
        answer = await within(UPLOAD_TIMEOUT, partial(send, data=Multipart(payload)))
        self.upload_times.append(asyncio.get_running_loop().time() - began)
        return answer

    # In a channel

    async def post(self, channel_id: int, payload: Payload) -> int:
        return int((await self.create(channel_id, payload))["id"])

    async def create(self, channel_id: int, payload: Payload) -> Json:
        """This and `edit` return the message as Discord now has it."""
        message = await self._in_channel(channel_id, Route("POST", _MESSAGES, channel_id=channel_id), payload)
        self._note_new(message["id"], payload.body)
        return message

    async def edit(self, channel_id: int, message_id: int, payload: Payload) -> Json:
        with self.taps.editing(message_id, payload.body):
            return await self._in_channel(channel_id, _message_route("PATCH", channel_id, message_id), payload)

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self.request(_message_route("DELETE", channel_id, message_id))
        self.taps.note_deletion(message_id)

    async def _in_channel(self, channel_id: int, route: Route, payload: Payload) -> Json:
        if not payload.files:
            return dict(await self.request(route, json=payload.body))
        seconds = UPLOAD_TIMEOUT if channel_id in self._slow_channels else FIRST_UPLOAD_TIMEOUT
        began = asyncio.get_running_loop().time()
        try:
            return dict(await self.request(route, seconds, data=Multipart(payload)))
        finally:
            if asyncio.get_running_loop().time() - began > FIRST_UPLOAD_TIMEOUT / 2:
                self._slow_channels.add(channel_id)
            else:
                self._slow_channels.discard(channel_id)

    # Anything else

    async def request(self, route: Route, seconds: float | None = None, **options: Any) -> Any:
        """With the bot's own token. The options are `params`, and either `json` or `data`."""
        return await within(seconds or CHANNEL_TIMEOUT, partial(request_as_bot, self._client, route, **options))


def _message_route(method: str, channel_id: int, message_id: int) -> Route:
    return Route(method, _MESSAGES + "/{message_id}", channel_id=channel_id, message_id=message_id)
