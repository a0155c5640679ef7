"""What can be set wrong for an application in Discord's Developer Portal, each with its remedy."""

from collections.abc import Iterator
from typing import NamedTuple

import discord


class PortalFault(NamedTuple):
    text: str
    stops_play: bool  # else it only gets in the way of inviting the bot


def portal_faults(application: discord.AppInfo) -> Iterator[PortalFault]:
    portal = f"https://discord.com/developers/applications/{application.id}"
    for_servers = application.guild_integration_config
    if application.interactions_endpoint_url:
        yield PortalFault(
            "the application has an Interactions Endpoint URL, so no command or press would reach Kawa: "
            f"empty that box on its General Information page, at {portal}",
            stops_play=True,
        )
    if application.user_integration_config and not for_servers:
        yield PortalFault(
            f"the application cannot be added to a server: tick Guild Install on its Installation page, at {portal}",
            stops_play=True,
        )
    if application.bot_require_code_grant:
        yield PortalFault(
            f"no invite link will add the bot: turn off Requires OAuth2 Code Grant on its Bot page, at {portal}",
            stops_play=False,
        )
    own_link = for_servers.oauth2_install_params if for_servers else None
    if own_link and "bot" not in own_link.scopes:
        yield PortalFault(
            "Discord's own install link adds the commands without the bot: use Kawa's invite link, "
            f"or add the scope `bot` under Guild Install on the Installation page, at {portal}",
            stops_play=False,
        )
