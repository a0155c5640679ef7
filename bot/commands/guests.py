"""The lobby's page for inviting people, limiting who can join, calling a role, and moving to a thread."""

import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.catalogue import words
from bot.chat.roles import can_mention
from bot.chat.threads import can_hold_threads
from bot.chat.trouble import FAILURES
from bot.commands.call import Call
from bot.commands.chosen import chosen_people
from bot.commands.options import require_patience, require_thread_room, wanting_pings
from bot.commands.routing import pressed, whole
from bot.commands.rules_editor import editable_lobby
from bot.errors import RefusalError
from bot.message import Screen, timestamp
from bot.screens import guests
from bot.screens.captions import game_title
from bot.store import club_roles
from bot.store.club_roles import CALL
from bot.tables.runner import Runner
from bot.tables.state import Stage


@pressed("guests")
async def open_page(call: Call, game_id: int) -> None:
    await call.reply(await _page(call, editable_lobby(call, game_id)))


@pressed("guests-set")
async def edit(call: Call, game_id: int, what: str) -> None:
    runner = editable_lobby(call, game_id)
    message = call.interaction.message
    if what not in _ACTIONS or not (message and message.flags.ephemeral):
        raise RefusalError("unknown_button")
    try:
        note = await _ACTIONS[what](call, runner)
    except RefusalError as refusal:
        note = call.explain(refusal)
    await call.update(await _page(call, runner, note))


async def _page(call: Call, runner: Runner, note: str = "") -> Screen:
    can_call = CALL in await club_roles.of_server(call.services.database, call.guild_id)
    setup = runner.snapshot.setup
    can_move = can_hold_threads(call.interaction) and setup.channel_id == call.channel_id
    return guests.guests_screen(setup, runner.snapshot.state, call.say, note, can_call=can_call, can_move=can_move)


async def _set(runner: Runner, **fields: object) -> None:
    async with runner.change() as change:
        change.require(Stage.LOBBY)
        change.set(**fields)


async def _post(call: Call, runner: Runner, screen: Screen) -> bool:
    return await call.bot.announcer.ping(runner.snapshot.setup.channel_id, screen, f"guests/{call.interaction.id}")


# Each action returns a note for the top of the page.


async def _invite(call: Call, runner: Runner) -> str:
    state = runner.snapshot.state
    user_ids = tuple(person.user_id for person in chosen_people(call))[: guests.MOST_INVITED]
    new = [user_id for user_id in user_ids if user_id not in state.invited and state.seat_of(user_id) is None]
    if new:
        require_patience(call)
    await _set(runner, invited=user_ids)
    if wanted := await wanting_pings(call, new):
        await _post(
            call, runner, guests.invited_screen(runner.snapshot.setup, runner.snapshot.state, call.user_id, wanted)
        )
    return ""


async def _limit_to_role(call: Call, runner: Runner) -> str:
    await _set(runner, role_id=whole(call.values[0]) if call.values else 0, invited_only=False)
    return ""


async def _limit_to_invited(call: Call, runner: Runner) -> str:
    await _set(runner, role_id=0, invited_only=True)
    return ""


async def _lift_limit(call: Call, runner: Runner) -> str:
    await _set(runner, invited_only=False)
    return ""


async def _call_role(call: Call, runner: Runner) -> str:
    database = call.services.database
    state = runner.snapshot.state
    if not (role_id := (await club_roles.of_server(database, call.guild_id)).get(CALL)):
        raise RefusalError("no_call_role")
    if state.invited_only or state.role_id not in (0, role_id):
        raise RefusalError("call_to_limited")
    if not can_mention(call.interaction, role_id):
        raise RefusalError("role_unfit", why=call.say("roles.obstacle.unmentionable"))
    async with call.tables.seating_lock(call.guild_id):  # so that two lobbies cannot both be first
        called_at = await club_roles.last_call(database, call.guild_id)
        if call.at < (rested_at := called_at + 60 * call.server.call_minutes):
            raise RefusalError("call_cooldown", when=timestamp(rested_at))
        await club_roles.set_last_call(database, call.guild_id, call.at)
    if not await _post(call, runner, guests.role_call_screen(runner.snapshot.setup, state, role_id)):
        await club_roles.set_last_call(database, call.guild_id, called_at)
        raise RefusalError("not_posted")
    return call.say("guests.called", role=role_id)


async def _move_to_thread(call: Call, runner: Runner) -> str:
    board = call.bot.presenters.of(runner).board
    announcer = call.bot.announcer
    require_thread_room(call)
    require_patience(call)
    async with runner.change() as change:  # held meanwhile, so that a double tap opens one thread
        change.require(Stage.LOBBY)
        setup = change.setup
        if setup.channel_id != call.channel_id:
            raise RefusalError("has_thread", channel=setup.channel_id)
        say = words(setup.language)
        name = say("guests.thread_name", game=setup.id, title=game_title(setup.rules, say))
        try:
            thread_id = await announcer.open_thread(setup.channel_id, name)
        except FAILURES:
            raise RefusalError("thread_not_opened") from None
        old_lobby = board.postings.message_id
        change.setup = replace(setup, channel_id=thread_id)
        change.set(parent_id=setup.channel_id)
    state = runner.snapshot.state
    seated = [person.user_id for person in state.people.values()]
    if user_ids := sorted({*seated, *await wanting_pings(call, state.invited)}):
        await _post(call, runner, guests.thread_call_screen(runner.snapshot.setup, state, user_ids))
    pointer = guests.moved_screen(runner.snapshot.setup)
    if await announcer.ping(setup.channel_id, pointer, f"moved/{thread_id}") and old_lobby:
        with contextlib.suppress(*FAILURES):  # at worst it stays, and its buttons still work
            await announcer.channel(setup.channel_id).delete(old_lobby)
    return call.say("guests.thread_opened", channel=thread_id)


_ACTIONS: dict[str, Callable[[Call, Runner], Awaitable[str]]] = {
    "invite": _invite,
    "role": _limit_to_role,
    "close": _limit_to_invited,
    "open": _lift_limit,
    "call": _call_role,
    "thread": _move_to_thread,
}
