"""A person has their data erased."""

import contextlib

from discord import ButtonStyle

from bot.club import forgetting
from bot.commands.call import Call
from bot.commands.routing import command, pressed
from bot.errors import RefusalError
from bot.message import Button, Screen
from bot.store import club_roles, erasure, tournaments

SCOPES = ("here", "everywhere")


@command("forget-me")
async def forget_me(call: Call) -> None:
    say = call.say
    user_id = call.user_id
    erase = (
        [Button(f"forget:{user_id}:{scope}", say(f"forget.erase.{scope}"), ButtonStyle.danger)] for scope in SCOPES
    )
    await call.reply(Screen(say("forget.ask"), *erase, [Button(f"forget:{user_id}:keep", say("forget.keep"))]))


@pressed("forget")
async def forget(call: Call, user_id: int, scope: str) -> None:
    if user_id != call.user_id or scope not in (*SCOPES, "keep"):
        raise RefusalError("unknown_button")
    if scope == "keep":
        await call.update(Screen(call.say("forget.kept")))
        return
    database = call.services.database
    servers = {call.guild_id}
    if scope == "everywhere":
        seating = await erasure.servers_seating(database, user_id)
        if not all(map(call.bot.owns, seating)):  # another process would write the name back with its next move
            raise RefusalError("forget_seated")
        servers |= seating | await erasure.servers_knowing(database, user_id)
    only_in = None if scope == "everywhere" else call.guild_id
    grants = await club_roles.given_to(database, user_id, only_in)
    await _erase(call, servers, only_in)
    call.services.attached_games.drop(user_id)
    for guild_id in filter(call.bot.owns, servers):
        call.bot.league_standings.wake(guild_id)
        call.bot.matchmaker.wake(guild_id)
        if tournament := await tournaments.open_in(database, guild_id):
            call.bot.director.wake(tournament.id)
    await forgetting.make_lasting(call.services)
    await call.bot.role_keeper.take_from_forgotten(grants)
    await call.update(Screen(call.say(f"forget.done.{scope}")))


async def _erase(call: Call, servers: set[int], only_in: int | None) -> None:
    runners = call.tables.runners
    async with contextlib.AsyncExitStack() as locks:
        for guild_id in sorted(servers):  # in order, so that two erasures never wait for each other
            await locks.enter_async_context(call.tables.seating_lock(guild_id))
        for game_id in [game_id for game_id, each in runners.items() if each.snapshot.setup.guild_id in servers]:
            runner = runners.get(game_id)  # it may have been released meanwhile
            if runner and forgetting.is_named_at(runner.snapshot.state, call.user_id):
                async with runner.change() as change:
                    forgetting.unseat(change, call.user_id)
        await forgetting.forget_person(call.services, call.user_id, only_in, servers)
        for guild_id in servers:
            call.bot.uploads.pop(guild_id, None)  # a spreadsheet that awaits its answer may name them
