"""The lobby's page for inviting people, limiting who can join, calling a role, and moving to a thread."""

import contextlib
from collections.abc import Awaitable, Callable

from bot.base.catalogue import words
from bot.base.errors import RefusalError
from bot.chat.message import Screen
from bot.chat.routing import Routes
from bot.chat.threads import can_hold_threads
from bot.chat.trouble import FAILURES
from bot.features.finding.buttons import GuestSetting, OpenGuests, SetGuests
from bot.features.finding.screens import invitations
from bot.features.roles import call_role_of, calling_role
from bot.play.call import Call
from bot.play.calling import call_to_lobby
from bot.play.captions import game_title
from bot.play.chosen_people import chosen_people
from bot.play.commands.rules_editor import editable_lobby
from bot.play.lobby.calls import moved_screen, thread_call_screen
from bot.play.options import require_patience, require_thread_room, wanting_pings
from bot.tables.store.games import Setup
from bot.tables.table import Table

routes = Routes()


@routes.pressed(OpenGuests)
async def open_page(call: Call, button: OpenGuests) -> None:
    await call.reply(await _page(call, editable_lobby(call, button.game_id)))


@routes.pressed(SetGuests)
async def edit(call: Call, button: SetGuests) -> None:
    table = editable_lobby(call, button.game_id)
    call.private_page()
    try:
        note = await _ACTIONS[button.what](call, table)
    except RefusalError as refusal:
        note = call.explain(refusal)
    await call.update(await _page(call, table, note))


async def _page(call: Call, table: Table, note: str = "") -> Screen:
    can_call = bool(await call_role_of(call))
    setup = table.snapshot.setup
    can_move = can_hold_threads(call.interaction) and setup.channel_id == call.channel_id
    return invitations.guests_screen(setup, table.snapshot.state, call.say, note, can_call=can_call, can_move=can_move)


async def _post(call: Call, table: Table, screen: Screen) -> bool:
    return await call_to_lobby(call.app, table.snapshot, screen, f"guests/{call.interaction.id}")


# Each action returns a note for the top of the page.


async def _invite(call: Call, table: Table) -> str:
    state = table.snapshot.state
    user_ids = tuple(person.user_id for person in chosen_people(call))[: invitations.MOST_INVITED]
    new = [user_id for user_id in user_ids if user_id not in state.invited and state.seat_of(user_id) is None]
    if new:
        require_patience(call)
    await table.invite(user_ids)
    if wanted := await wanting_pings(call, new):
        await _post(
            call, table, invitations.invited_screen(table.snapshot.setup, table.snapshot.state, call.user_id, wanted)
        )
    return ""


async def _limit_to_role(call: Call, table: Table) -> str:
    await table.limit(role_id=call.chosen_number if call.values else 0, invited_only=False)
    return ""


async def _limit_to_invited(call: Call, table: Table) -> str:
    await table.limit(role_id=0, invited_only=True)
    return ""


async def _lift_limit(call: Call, table: Table) -> str:
    await table.limit(role_id=table.snapshot.state.role_id, invited_only=False)
    return ""


async def _call_role(call: Call, table: Table) -> str:
    state = table.snapshot.state
    if not (role_id := await call_role_of(call)):
        raise RefusalError("no_call_role")
    if state.invited_only or state.role_id not in (0, role_id):
        raise RefusalError("call_to_limited")
    async with calling_role(call, role_id):
        if not await _post(call, table, invitations.role_call_screen(table.snapshot.setup, state, role_id)):
            raise RefusalError("not_posted")
    return call.say("guests.called", role=role_id)


async def _move_to_thread(call: Call, table: Table) -> str:
    board = call.app.presenters.of(table).board
    announcer = call.app.announcer
    old_lobby = None

    async def open_thread(setup: Setup) -> int:
        nonlocal old_lobby
        say = words(setup.language)
        name = say("guests.thread_name", game=setup.id, title=game_title(setup.rules, say))
        try:
            thread_id = await announcer.open_thread(setup.channel_id, name)
        except FAILURES:
            raise RefusalError("thread_not_opened") from None
        old_lobby = board.postings.message_id
        return thread_id

    require_thread_room(call)
    require_patience(call)
    await table.move_to_thread(call.channel_id, open_thread)
    thread_id = table.snapshot.setup.channel_id
    state = table.snapshot.state
    seated = [person.user_id for person in state.people.values()]
    if user_ids := sorted({*seated, *await wanting_pings(call, state.invited)}):
        await _post(call, table, thread_call_screen(table.snapshot.setup, state, user_ids))
    pointer = moved_screen(table.snapshot.setup)
    if await announcer.ping(call.channel_id, pointer, f"moved/{thread_id}") and old_lobby:
        with contextlib.suppress(*FAILURES):  # at worst it stays, and its buttons still work
            await announcer.channel(call.channel_id).delete(old_lobby)
    return call.say("guests.thread_opened", channel=thread_id)


_ACTIONS: dict[GuestSetting, Callable[[Call, Table], Awaitable[str]]] = {
    "invite": _invite,
    "role": _limit_to_role,
    "close": _limit_to_invited,
    "open": _lift_limit,
    "call": _call_role,
    "thread": _move_to_thread,
}
