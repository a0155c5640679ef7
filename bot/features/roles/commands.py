"""Choosing the club's roles."""

import discord

from bot.base.errors import RefusalError
from bot.base.store.database import Database
from bot.chat.routing import Routes
from bot.features.admin import show_settings
from bot.features.roles import store
from bot.features.roles.buttons import ChooseCooldown, ChoosePurpose, ChooseRole, OpenRoles
from bot.features.roles.keeper import RoleKeeper
from bot.features.roles.member_roles import can_mention, obstacle_to_giving
from bot.features.roles.screens import COOLDOWNS, PURPOSES, role_controls
from bot.features.roles.store import CALL, RoleSettings
from bot.play.call import Call
from render.captions import Say

routes = Routes()


@routes.pressed(OpenRoles)
async def open_roles(call: Call, button: OpenRoles) -> None:
    await _show(call, CALL)


@routes.pressed(ChoosePurpose)
async def choose_purpose(call: Call, button: ChoosePurpose) -> None:
    await _show(call, _known(call.choice))


@routes.pressed(ChooseCooldown)
async def choose_cooldown(call: Call, button: ChooseCooldown) -> None:
    if (minutes := call.chosen_number) not in COOLDOWNS:
        raise RefusalError("unknown_button")
    await call.services.choices.set_server(call.guild_id, RoleSettings(call_minutes=minutes))
    await _show(call, CALL)


@routes.pressed(ChooseRole)
async def choose_role(call: Call, button: ChooseRole) -> None:
    _known(button.purpose)
    role_id = call.chosen_number if call.values else None
    try:
        await _require_fit(call, button.purpose, role_id)
    except RefusalError as refusal:
        await _show(call, button.purpose, call.explain(refusal))
        return
    await store.set_role(call.services.database, call.guild_id, button.purpose, role_id)
    call.app.get(RoleKeeper).wake(call.guild_id)
    await _show(call, button.purpose)


def _known(purpose: str) -> str:
    if purpose not in PURPOSES:
        raise RefusalError("unknown_button")
    return purpose


async def _require_fit(call: Call, purpose: str, role_id: int | None) -> None:
    """What Kawa lacks can be mended later, so it is only shown."""
    if not role_id:
        return
    if not call.interaction.permissions.manage_roles or _is_above_caller(call, role_id):
        raise RefusalError("role_not_yours")
    obstacle = obstacle_to_giving(call.interaction.guild, role_id)
    if obstacle in ("gone", "managed", "powerful"):
        raise RefusalError("role_unfit", why=call.say(f"roles.obstacle.{obstacle}"))
    for other, other_id in (await store.of_server(call.services.database, call.guild_id)).items():
        if other_id == role_id and (other == CALL) != (purpose == CALL):
            raise RefusalError("role_in_use")


def _is_above_caller(call: Call, role_id: int) -> bool:
    """Discord lets someone whose roles allow it hand out only those below their own."""
    member = call.interaction.user
    if not isinstance(member, discord.Member) or member.id == member.guild.owner_id:
        return False
    role = member.guild.get_role(role_id)
    return bool(role and member.guild_permissions.manage_roles and role >= member.top_role)


async def setting_line(database: Database, guild_id: int, say: Say) -> str:
    role_ids = dict.fromkeys((await store.of_server(database, guild_id)).values())
    return say("admin.roles", roles=" ".join(f"<@&{each}>" for each in role_ids) or say("admin.no_roles"))


async def _show(call: Call, purpose: str, note: str = "") -> None:
    chosen = await store.of_server(call.services.database, call.guild_id)
    obstacles = {}
    for each, role_id in chosen.items():
        obstacle = obstacle_to_giving(call.interaction.guild, role_id)
        obstacles[each] = [obstacle] if obstacle else []
        if each == CALL and obstacle != "gone" and not can_mention(call.interaction, role_id):
            obstacles[each].append("unmentionable")
    settings = await call.services.choices.of_server(call.guild_id, RoleSettings)
    controls = role_controls(chosen, obstacles, purpose, settings.call_minutes, call.say)
    await show_settings(call, OpenRoles(), controls, note)
