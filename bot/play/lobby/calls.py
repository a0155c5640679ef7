"""The messages that call people to a lobby."""

from collections.abc import Sequence

from bot.base.catalogue import words
from bot.chat.message import ACCENT, Button, Screen, mentions
from bot.play.buttons import LeaveLobby, ShowRules
from bot.play.captions import game_title
from bot.play.lobby.terms import join_button, lobby_note, terms_lines
from bot.tables.state import Stage, TableState
from bot.tables.store.games import Setup
from bot.tables.terms import terms_of, yet_to_accept
from render.captions import Say


def call_to_table(text: str, setup: Setup, state: TableState, *, pings: Sequence[int], label: str = "") -> Screen:
    say = words(setup.language)
    join = join_button(setup, state, label or say("lobby.join"))
    buttons = [join, Button(LeaveLobby(setup.id), say("lobby.decline"))] if state.invited else [join]
    return Screen(text, small_print(setup, state, say), buttons, pings=tuple(pings), bare=True)


def later_call_screen(setup: Setup, state: TableState) -> Screen:
    """In place of any of these, once the lobby has other terms or is over."""
    say = words(setup.language)
    title = game_title(setup.rules, say)
    if state.stage is not Stage.LOBBY:
        has_begun = state.stage is not Stage.CLOSED
        return Screen(say("lobby.call.started" if has_begun else "lobby.call.closed", title=title), bare=True)
    awaited = [person.user_id for person in yet_to_accept(setup, state)]
    awaited += (user_id for user_id in state.invited if state.seat_of(user_id) is None)
    text = f"{mentions(awaited)} {say('lobby.call.changed', title=title)}"
    return call_to_table(text.strip(), setup, state, pings=())


def small_print(setup: Setup, state: TableState, say: Say) -> str:
    """Whoever joins from a ping may never look at the lobby."""
    return "\n".join(f"-# {line}" for line in terms_lines(terms_of(setup, state), say))


def moved_screen(setup: Setup) -> Screen:
    """Left in the channel, in place of the lobby."""
    say = words(setup.language)
    return Screen(say("guests.moved", title=game_title(setup.rules, say), channel=setup.channel_id), accent=ACCENT)


def thread_call_screen(setup: Setup, state: TableState, user_ids: Sequence[int]) -> Screen:
    """A ping adds its people to the thread."""
    say = words(setup.language)
    text = say("guests.in_thread", who=mentions(user_ids), title=game_title(setup.rules, say))
    return call_to_table(text, setup, state, pings=user_ids, label=say("guests.button.here"))


def invitation_screen(setup: Setup, state: TableState, user_ids: tuple[int, ...]) -> Screen:
    say = words(setup.language)
    text = say("lobby.invitation", who=mentions(user_ids), title=game_title(setup.rules, say))
    return call_to_table(text, setup, state, pings=user_ids)


def changed_rules_screen(setup: Setup, state: TableState, user_ids: tuple[int, ...]) -> Screen:
    say = words(setup.language)
    lines = [say("lobby.changed", who=mentions(user_ids), title=game_title(setup.rules, say))]
    lines += terms_lines(terms_of(setup, state), say)
    if state.league:
        lines.append(lobby_note(state.league, setup, len(state.people), say))
    buttons = [
        join_button(setup, state, say("lobby.accept")),
        Button(LeaveLobby(setup.id), say("lobby.leave")),
        Button(ShowRules(setup.id), say("table.rules")),
    ]
    return Screen("\n".join(lines), buttons, pings=user_ids)
