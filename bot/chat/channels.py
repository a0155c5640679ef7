"""Public messages, sent within Discord's rates."""

import asyncio
import contextlib
import hashlib
from collections.abc import AsyncIterator, Hashable
from datetime import timedelta

import discord

from bot.base.pacing import Rates
from bot.chat.message import Screen
from bot.chat.payload import payload_of
from bot.chat.trouble import FAILURES, Trouble, trouble_of
from bot.chat.wire import Wire

OLD = timedelta(hours=1)
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True, send_messages_in_threads=True
)


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def missing_permissions(interaction: discord.Interaction) -> list[str]:
    """What the bot lacks for a table in the interaction's channel."""
    channel = interaction.channel
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    needed = ["view_channel", sending, "embed_links", "attach_files"]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")
    return [name for name in needed if not getattr(interaction.app_permissions, name)]


def is_in_server(interaction: discord.Interaction) -> bool:
    """Discord's own install link can add the commands without the bot."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def is_outside_thread(interaction: discord.Interaction) -> bool:
    """Commands come from private threads too, but the gateway tells only of those that the bot can post in."""
    channel = interaction.channel
    guild = interaction.guild
    if not (isinstance(channel, discord.Thread) and channel.is_private()) or not guild or guild.unavailable:
        return False
    return guild.get_thread(channel.id) is None


def can_read(interaction: discord.Interaction, channel_id: int) -> bool:
    """Whether the person is known to see a channel. Who is in a private thread is not known."""
    if channel_id == interaction.channel_id:
        return True
    channel = interaction.guild.get_channel_or_thread(channel_id) if interaction.guild else None
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    member = interaction.user
    return bool(channel and isinstance(member, discord.Member) and channel.permissions_for(member).view_channel)


class Channel:
    """Take a `turn` for each send or edit. Draw inside it, so that the message is fresh, and send after it."""

    def __init__(self, client: discord.Client | Wire, rates: Rates, channel_id: int) -> None:
        self._wire = client if isinstance(client, Wire) else Wire(client)
        self._rates = rates
        self._id = channel_id

    @contextlib.asynccontextmanager
    async def turn(self, owner: Hashable = None) -> AsyncIterator[None]:
        async with self._rates.of_channel(self._id).turn(owner):
            yield

    async def spare_turn(self, patience: float) -> bool:
        """In place of a `turn`, for what must slow no table, here or elsewhere. False if none comes in time."""
        try:
            async with asyncio.timeout(patience):
                await self._rates.of_channel(self._id).wait_for_spare()
                await self._rates.table_edits.wait_for_spare()
        except TimeoutError:
            return False
        return True

    async def send(self, screen: Screen, key: str) -> int:
        """Discord drops a second message with the same key, if it comes within a few minutes."""
        payload = payload_of(screen)
        payload.body["nonce"] = hashlib.sha256(f"{self._id}/{key}".encode()).hexdigest()[:25]
        payload.body["enforce_nonce"] = True
        await self._rates.requests.wait()
        return await self._wire.post(self._id, payload)

    async def edit(self, message_id: int, screen: Screen) -> None:
        if discord.utils.utcnow() - discord.utils.snowflake_time(message_id) > OLD:
            await self._rates.of_old_messages(self._id).wait()
        await self._rates.requests.wait()
        await self._wire.edit(self._id, message_id, payload_of(screen))

    async def delete(self, message_id: int) -> None:
        await self._rates.requests.wait()
        try:
            await self._wire.delete(self._id, message_id)
        except FAILURES as error:
            if trouble_of(error) not in (Trouble.MESSAGE_GONE, Trouble.PLACE_GONE):
                raise
