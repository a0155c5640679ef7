"""The messages that call people to a lobby."""

from collections.abc import Sequence

from bot.base.catalogue import words
from bot.chat.message import ACCENT, Button, Screen, mentions
from bot.play.buttons import LeaveLobby, ShowRules
from bot.play.captions import game_title
from bot.play.lobby.terms import join_button, lobby_note, terms_lines
from bot.tables.state import TableState
from bot.tables.store.games import Setup
from bot.tables.terms import terms_of
from render.captions import Say


def call_to_table(text: str, setup: Setup, state: TableState, *, pings: Sequence[int], label: str = "") -> Screen:
    say = words(setup.language)
    join = join_button(setup, state, label or say("lobby.join"))
    return Screen(text, small_print(setup, state, say), [join], pings=tuple(pings))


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
