"""Giving roles and taking them back, where Kawa is allowed to."""

import discord

from bot.base.pacing import Rates
from bot.chat.undocumented import Route
from bot.chat.wire import Wire

_MEMBER = "/guilds/{guild_id}/members/{user_id}"
_ROLE = _MEMBER + "/roles/{role_id}"

_POWERS = discord.Permissions.elevated() | discord.Permissions(mention_everyone=True, manage_nicknames=True)


def obstacle_to_taking(guild: discord.Guild | None, role_id: int) -> str:
    """Why Kawa cannot take the role from anyone, or nothing."""
    if not guild or guild.unavailable or not guild.me:
        return "unknown"
    if not (role := guild.get_role(role_id)):
        return "gone"
    if role.managed or role.is_default():
        return "managed"
    if not guild.me.guild_permissions.manage_roles:
        return "permission"
    return "" if role.is_assignable() else "above"


def obstacle_to_giving(guild: discord.Guild | None, role_id: int) -> str:
    """A win or a button must never make anyone a moderator."""
    role = guild.get_role(role_id) if guild else None
    if role and not role.managed and role.permissions.value & _POWERS.value:
        return "powerful"
    return obstacle_to_taking(guild, role_id)


def can_mention(interaction: discord.Interaction, role_id: int) -> bool:
    role = interaction.guild.get_role(role_id) if interaction.guild else None
    return bool(role and (role.mentionable or interaction.app_permissions.mention_everyone))


class MemberRoles:
    """Raises one of `trouble.FAILURES`; `discord.NotFound` if the member or the role is gone."""

    def __init__(self, client: discord.Client, rates: Rates) -> None:
        self._wire = Wire(client)
        self._rates = rates

    async def has(self, guild_id: int, user_id: int, role_id: int) -> bool:
        await self._rates.requests.wait()
        member = await self._wire.request(Route("GET", _MEMBER, guild_id=guild_id, user_id=user_id))
        return str(role_id) in member["roles"]

    async def give(self, guild_id: int, user_id: int, role_id: int) -> None:
        await self._rates.requests.wait()
        await self._wire.request(Route("PUT", _ROLE, guild_id=guild_id, user_id=user_id, role_id=role_id))

    async def take(self, guild_id: int, user_id: int, role_id: int) -> None:
        await self._rates.requests.wait()
        await self._wire.request(Route("DELETE", _ROLE, guild_id=guild_id, user_id=user_id, role_id=role_id))
