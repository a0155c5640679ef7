"""The role that lobbies can call: opting in to it, and resting between calls."""

import contextlib
from collections.abc import AsyncIterator

from bot.base.errors import RefusalError
from bot.chat.message import Screen, timestamp
from bot.chat.trouble import FAILURES
from bot.features.roles import store
from bot.features.roles.keeper import RoleKeeper
from bot.features.roles.member_roles import can_mention, obstacle_to_giving, obstacle_to_taking
from bot.features.roles.store import CALL, Grant, RoleSettings
from bot.play.call import Call


async def call_role_of(call: Call) -> int | None:
    return (await store.of_server(call.services.database, call.guild_id)).get(CALL)


@contextlib.asynccontextmanager
async def calling_role(call: Call, role_id: int) -> AsyncIterator[None]:
    """Around the ping. One that is refused starts no rest."""
    database = call.services.database
    if not can_mention(call.interaction, role_id):
        raise RefusalError("role_unfit", why=call.say("roles.obstacle.unmentionable"))
    settings = await call.services.choices.of_server(call.guild_id, RoleSettings)
    async with call.tables.seating_lock(call.guild_id):  # so that two lobbies cannot both be first
        called_at = await store.last_call(database, call.guild_id)
        if call.at < (rested_at := called_at + 60 * settings.call_minutes):
            raise RefusalError("call_cooldown", when=timestamp(rested_at))
        await store.set_last_call(database, call.guild_id, call.at)
    try:
        yield
    except RefusalError:
        await store.set_last_call(database, call.guild_id, called_at)
        raise


async def set_calls(call: Call, *, on: bool) -> None:
    """Gives the caller the role, or takes it back."""
    if not (role_id := await call_role_of(call)):
        raise RefusalError("no_call_role")
    grant = Grant(call.guild_id, call.user_id, role_id)
    await (_opt_in(call, grant) if on else _opt_out(call, grant))


async def _opt_in(call: Call, grant: Grant) -> None:
    _require_no(call, obstacle_to_giving(call.interaction.guild, grant.role_id), grant)
    try:
        await call.app.get(RoleKeeper).give(grant)
    except FAILURES:
        raise RefusalError("role_unchanged") from None
    await call.reply(Screen(call.say("roles.opted_in", role=grant.role_id)))


async def _opt_out(call: Call, grant: Grant) -> None:
    if grant.role_id in call.role_ids:
        if grant not in await store.given_to(call.services.database, call.user_id, call.guild_id):
            raise RefusalError("role_not_kawas", role=grant.role_id)
        _require_no(call, obstacle_to_taking(call.interaction.guild, grant.role_id), grant)
        try:
            await call.app.get(RoleKeeper).take_back(grant)
        except FAILURES:
            raise RefusalError("role_unchanged") from None
    await call.reply(Screen(call.say("roles.opted_out")))


def _require_no(call: Call, obstacle: str, grant: Grant) -> None:
    if obstacle:
        raise RefusalError("role_by_hand", role=grant.role_id, why=call.say(f"roles.obstacle.{obstacle}"))
