"""What the commands of a server's managers share."""

import discord
from discord import ChannelType, app_commands

from bot.base.errors import RefusalError
from bot.chat.routing import CommandGroup
from bot.features.admin.screens import server_screen
from bot.play.call import Call

ADMIN = CommandGroup("mahjong-admin", discord.Permissions(manage_guild=True))


class ChannelId(app_commands.Transformer[discord.Client]):
    """A channel of some types, by its id alone: discord.py's own would look it up in the cache."""

    def __init__(self, *types: ChannelType) -> None:
        self._types = [ChannelType.text, ChannelType.news, *types]

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return self._types

    async def transform(self, interaction: discord.Interaction, value: app_commands.AppCommandChannel) -> int:
        return value.id


TextChannelId = app_commands.Transform[int, ChannelId()]


def require_manager(call: Call) -> None:
    """A server can hand the command to anyone, whatever its default permissions say."""
    if not call.interaction.permissions.manage_guild:
        raise RefusalError("managers_only")


async def show_settings(call: Call, news: str = "") -> None:
    server = await call.services.choices.server(call.guild_id)
    others = [await line(call.guild_id, call.say) for line in call.app.offers.settings]
    pages = [offer(call.say) for offer in call.app.offers.admin_pages]
    await call.reply(server_screen(server, others, pages, call.say, news))


async def save_settings(call: Call, chosen: object) -> None:
    """`chosen` is the `ServerSettings`, or a feature's own. It answers with all of the server's."""
    await call.services.choices.set_server(call.guild_id, chosen)
    await show_settings(call, call.say("admin.saved"))
