"""Telling Discord which commands there are."""

import discord
from discord import app_commands

from bot.chat.wire import Wire
from bot.commands import load_commands, routing

# Discord would also let a person install the commands alone, in servers where the bot cannot post a table.
SERVERS_ONLY = app_commands.AppInstallationType(guild=True, user=False)
SYNC_TIMEOUT = 90.0  # Discord can make a bot wait a minute to register its commands again


def command_tree(client: discord.Client) -> app_commands.CommandTree:
    tree = app_commands.CommandTree(client, allowed_installs=SERVERS_ONLY)
    load_commands()
    for group in routing.GROUPS:
        tree.add_command(group)
    return tree


async def register(tree: app_commands.CommandTree, wire: Wire) -> None:
    await tree.set_translator(routing.Translator())
    await wire.timed(tree.sync(), SYNC_TIMEOUT)
