"""Threads, which Kawa opens only where it is allowed to."""

from typing import Final

import discord

from bot.base.pacing import Rates
from bot.chat.undocumented import Route
from bot.chat.wire import Wire

LONGEST_NAME = 100
LISTED_MINUTES: Final = 1440  # in the channel list, after its last new message: an edit of the table is none


def thread_permissions_missing(interaction: discord.Interaction) -> list[str]:
    needed = ("create_public_threads", "send_messages_in_threads")
    return [name for name in needed if not getattr(interaction.app_permissions, name)]


def can_hold_threads(interaction: discord.Interaction) -> bool:
    return interaction.channel is not None and interaction.channel.type is discord.ChannelType.text


def may_open_thread(client: discord.Client, channel_id: int) -> bool:
    """By what the gateway has told, since Discord counts refusals against a bot."""
    channel = client.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel) or channel.is_news():
        return False
    permissions = channel.permissions_for(channel.guild.me)
    return permissions.create_public_threads and permissions.send_messages_in_threads


async def open_thread(client: discord.Client, rates: Rates, channel_id: int, name: str) -> int:
    """A public one. Raises one of `trouble.FAILURES`."""
    await rates.requests.wait()
    route = Route("POST", "/channels/{channel_id}/threads", channel_id=channel_id)
    thread = {
        "name": name[:LONGEST_NAME],
        "auto_archive_duration": LISTED_MINUTES,
        "type": discord.ChannelType.public_thread.value,
    }
    return int((await Wire(client).request(route, json=thread))["id"])
