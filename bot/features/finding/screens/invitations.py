"""Who comes to a table: invitations, limits, and calls of the server's role."""

from collections.abc import Sequence

from bot.base.catalogue import words
from bot.chat.message import ACCENT, Button, MemberMenu, Screen, mentions
from bot.features.finding.buttons import OpenGuests, SetGuests, StopCalls
from bot.play.captions import game_title, switch_button
from bot.play.lobby.calls import call_to_table, small_print
from bot.play.lobby.terms import join_button
from bot.tables.state import TableState
from bot.tables.store.games import Setup
from render.captions import Say

MOST_INVITED = 12


def guests_button(setup: Setup, say: Say) -> Button:
    return Button(OpenGuests(setup.id), say("guests.button.page"))


def guests_screen(setup: Setup, state: TableState, say: Say, note: str, *, can_call: bool, can_move: bool) -> Screen:
    only_invited = SetGuests(setup.id, "open" if state.invited_only else "close")
    buttons = [switch_button(only_invited, say("guests.button.invited_only"), say, on=state.invited_only)]
    if can_call:
        buttons.append(Button(SetGuests(setup.id, "call"), say("guests.button.call")))
    if can_move:
        buttons.append(Button(SetGuests(setup.id, "thread"), say("guests.button.thread")))
    role = (state.role_id,) if state.role_id else ()
    return Screen(
        note,
        say("guests.invite"),
        MemberMenu(SetGuests(setup.id, "invite"), "user", say("guests.choose_people"), 0, MOST_INVITED, state.invited),
        say("guests.limit"),
        MemberMenu(SetGuests(setup.id, "role"), "role", say("guests.choose_role"), least=0, chosen=role),
        buttons,
        accent=ACCENT,
    )


def invited_screen(setup: Setup, state: TableState, host_id: int, user_ids: Sequence[int]) -> Screen:
    say = words(setup.language)
    text = say("guests.invitation", who=mentions(user_ids), host=host_id, title=game_title(setup.rules, say))
    return call_to_table(text, setup, state, pings=user_ids)


def role_call_screen(setup: Setup, state: TableState, role_id: int) -> Screen:
    say = words(setup.language)
    free = setup.rules.seats - len(state.seats)
    text = say("guests.call", role=role_id, title=game_title(setup.rules, say), count=free)
    buttons = [join_button(setup, state, say("lobby.join")), Button(StopCalls(), say("guests.button.stop"))]
    return Screen(text, small_print(setup, state, say), buttons, role_pings=(role_id,))
