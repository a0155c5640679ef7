"""Public messages, sent within Discord's rates."""

import contextlib
import hashlib
from collections.abc import AsyncIterator

import discord

from bot.chat.pacing import Rates
from bot.chat.screen import Screen

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True, send_messages_in_threads=True
)


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def missing_permissions(interaction: discord.Interaction) -> list[str]:
    """What the bot lacks for a table in the interaction's channel."""
    spare = "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    held = interaction.app_permissions
    names = ("view_channel", "send_messages", "send_messages_in_threads", "embed_links", "attach_files")
    return [name for name in names if name != spare and not getattr(held, name)]


class Channel:
    """Take a `turn` for each request, and draw the message inside it so that it is fresh."""

    def __init__(self, client: discord.Client, rates: Rates, channel_id: int) -> None:
        self._channel, self._rates = client.get_partial_messageable(channel_id), rates

    @contextlib.asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._rates.of_channel(self._channel.id).turn():
            yield

    async def send(self, screen: Screen, key: str) -> int:
        """Discord drops a second message with the same key, if it comes within a few minutes."""
        nonce = hashlib.sha256(f"{self._channel.id}/{key}".encode()).hexdigest()[:25]
        await self._rates.requests.wait()
        view, files = screen.view(), screen.files()
        return (await self._channel.send(view=view, files=files, allowed_mentions=screen.mentions(), nonce=nonce)).id

    async def edit(self, message_id: int, screen: Screen) -> None:
        await self._rates.requests.wait()
        message = self._channel.get_partial_message(message_id)
        await message.edit(view=screen.view(), attachments=screen.files(), allowed_mentions=screen.mentions())

    async def delete(self, message_id: int) -> None:
        await self._rates.requests.wait()
        with contextlib.suppress(discord.NotFound):
            await self._channel.get_partial_message(message_id).delete()
