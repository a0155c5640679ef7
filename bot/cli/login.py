"""Trying a token, without the gateway, so that a running bot is not disturbed."""

import asyncio
from typing import NamedTuple

import discord

from bot.app.portal import PortalFault, portal_faults
from bot.app.serving import discord_failures, point_at
from bot.base.settings import Settings
from bot.chat.channels import invite_link

LOGIN_TIMEOUT = 8.0


class Login(NamedTuple):
    bot_name: str
    invite_link: str
    faults: list[PortalFault]


def try_login(settings: Settings) -> Login:
    """Raises `HostError`."""

    async def log_in() -> Login:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client, asyncio.timeout(LOGIN_TIMEOUT):
            await client.login(settings.token)
            assert client.application
            return Login(str(client.user), invite_link(client), list(portal_faults(client.application)))

    point_at(settings)
    with discord_failures(settings.token):
        return asyncio.run(log_in())
