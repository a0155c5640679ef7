"""A person has their data erased."""

import contextlib

from discord import ButtonStyle

from bot.base.errors import RefusalError
from bot.chat.message import Button, Screen
from bot.chat.routing import Routes
from bot.features.privacy import forgetting
from bot.features.privacy.buttons import AskToForget, Forget
from bot.features.privacy.store import erasure
from bot.play.call import Call
from bot.play.offers import Entry
from render.captions import Say

routes = Routes()


@routes.command("forget-me")
async def forget_me(call: Call) -> None:
    await ask(call, AskToForget())


def forget_entry(say: Say) -> Entry:
    return Entry(say("forget.entry"), [Button(AskToForget(), say("forget.open"))])


@routes.pressed(AskToForget)
async def ask(call: Call, button: AskToForget) -> None:
    say = call.say
    here = Button(Forget(call.user_id, "here"), say("forget.erase.here"), ButtonStyle.danger)
    everywhere = Button(Forget(call.user_id, "everywhere"), say("forget.erase.everywhere"), ButtonStyle.danger)
    keep = Button(Forget(call.user_id, "keep"), say("forget.keep"))
    await call.reply(Screen(say("forget.ask"), [here], [everywhere], [keep]))


@routes.pressed(Forget)
async def forget(call: Call, button: Forget) -> None:
    if button.user_id != call.user_id:
        raise RefusalError("unknown_button")
    if button.scope == "keep":
        await call.update(Screen(call.say("forget.kept")))
        return
    database = call.services.database
    servers = {call.guild_id}
    only_in = None if button.scope == "everywhere" else call.guild_id
    if only_in is None:
        seating = await erasure.servers_seating(database, call.user_id)
        if not all(map(call.app.owns, seating)):  # another process would write the name back with its next move
            raise RefusalError("forget_seated")
        servers |= seating | await erasure.servers_knowing(database, call.user_id)
    async with contextlib.AsyncExitStack() as features:
        for eraser in call.app.erasers:
            await features.enter_async_context(eraser.around(call.user_id, only_in, servers))
        await _erase(call, servers, only_in)
        await forgetting.make_lasting(call.services)
    await call.update(Screen(call.say(f"forget.done.{button.scope}")))


async def _erase(call: Call, servers: set[int], only_in: int | None) -> None:
    async with contextlib.AsyncExitStack() as locks:
        for guild_id in sorted(servers):  # in order, so that two erasures never wait for each other
            await locks.enter_async_context(call.tables.seating_lock(guild_id))
        await call.tables.forget(call.user_id, servers)
        await forgetting.forget_person(call.services, call.app.erasers, call.user_id, only_in, servers)
