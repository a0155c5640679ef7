"""Telling Discord which commands there are."""

import logging

import discord
from discord import app_commands

from bot.app.portal import portal_faults
from bot.base.errors import HostError
from bot.chat.payload import Json
from bot.chat.routing import Routes
from bot.chat.translation import Translator
from bot.chat.undocumented import Route, command_json
from bot.chat.wire import Wire

# Discord would also let a person install the commands alone, in servers where the bot cannot post a table.
SERVERS_ONLY = app_commands.AppInstallationType(guild=True, user=False)
IN_SERVERS = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
ENTRY_POINT = 4  # the type of command that Discord makes when Activities are turned on
SYNC_TIMEOUT = 90.0  # Discord can make a bot wait a minute to register its commands again

log = logging.getLogger(__name__)


def command_tree(client: discord.Client, routes: Routes) -> app_commands.CommandTree:
    tree = app_commands.CommandTree(client, allowed_contexts=IN_SERVERS, allowed_installs=SERVERS_ONLY)
    for command in routes.top_commands():
        tree.add_command(command)
    return tree


async def registered(client: discord.Client, wire: Wire) -> list[Json]:
    route = Route("GET", f"/applications/{client.application_id}/commands")
    return list(await wire.request(route, params={"with_localizations": "true"}))


async def register(tree: app_commands.CommandTree, wire: Wire) -> list[Json]:
    """`tree.sync` would leave out an Entry Point command, and Discord refuses such a list."""
    client = tree.client
    assert client.application
    for fault in portal_faults(client.application):
        if fault.stops_play:
            raise HostError(fault.text)
        log.warning("%s", fault.text)
    commands = [command for command in await registered(client, wire) if command.get("type") == ENTRY_POINT]
    commands += await _own_commands(tree)
    route = Route("PUT", f"/applications/{client.application.id}/commands")
    return list(await wire.request(route, SYNC_TIMEOUT, json=commands))


async def _own_commands(tree: app_commands.CommandTree) -> list[Json]:
    translator = Translator()
    commands = [await command_json(command, tree, translator) for command in tree.get_commands()]
    for command in commands:
        del command["dm_permission"]  # deprecated for `contexts`
    return commands
