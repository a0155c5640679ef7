"""Who comes to a table: invitations, limits, calls, and requests for a computer player's seat."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.catalogue import words
from bot.message import Button, MemberMenu, Screen, mentions, timestamp
from bot.screens.captions import ACCENT, game_title
from bot.screens.terms import join_button, terms_lines
from bot.store.games import Setup
from bot.tables.admission import reserved_until, yet_to_agree
from bot.tables.state import SeatRequest, TableState
from bot.tables.terms import terms_of
from render.captions import Say

MOST_INVITED = 12


def limit_lines(state: TableState, say: Say) -> list[str]:
    """For the lobby."""
    if state.role_id:
        return [say("guests.role_only", role=state.role_id)]
    if state.invited_only:
        return [say("guests.invited_only")]
    if until := reserved_until(state):
        return [say("guests.reserved", time=timestamp(until, "t"))]
    return []


def guests_screen(setup: Setup, state: TableState, say: Say, note: str, *, can_call: bool, can_move: bool) -> Screen:
    prefix = f"guests-set:{setup.id}"
    buttons = [Button(f"{prefix}:close", say("guests.button.invited_only"))]
    if state.invited_only:
        label = say("panel.switch_on", label=say("guests.button.invited_only"))
        buttons = [Button(f"{prefix}:open", label, ButtonStyle.success)]
    if can_call:
        buttons.append(Button(f"{prefix}:call", say("guests.button.call")))
    if can_move:
        buttons.append(Button(f"{prefix}:thread", say("guests.button.thread")))
    role = (state.role_id,) if state.role_id else ()
    return Screen(
        note,
        say("guests.invite"),
        MemberMenu(f"{prefix}:invite", "user", say("guests.choose_people"), 0, MOST_INVITED, state.invited),
        say("guests.limit"),
        MemberMenu(f"{prefix}:role", "role", say("guests.choose_role"), least=0, chosen=role),
        buttons,
        accent=ACCENT,
    )


def call_to_table(text: str, setup: Setup, state: TableState, *, pings: Sequence[int], label: str = "") -> Screen:
    say = words(setup.language)
    join = join_button(setup, state, label or say("lobby.join"))
    return Screen(text, _small_print(setup, state, say), [join], pings=tuple(pings))


def _small_print(setup: Setup, state: TableState, say: Say) -> str:
    """Whoever joins from a ping may never look at the lobby."""
    return "\n".join(f"-# {line}" for line in terms_lines(terms_of(setup, state), say))


def invited_screen(setup: Setup, state: TableState, host_id: int, user_ids: Sequence[int]) -> Screen:
    say = words(setup.language)
    text = say("guests.invitation", who=mentions(user_ids), host=host_id, title=game_title(setup.rules, say))
    return call_to_table(text, setup, state, pings=user_ids)


def role_call_screen(setup: Setup, state: TableState, role_id: int) -> Screen:
    say = words(setup.language)
    free = setup.rules.seats - len(state.seats)
    text = say("guests.call", role=role_id, title=game_title(setup.rules, say), count=free)
    buttons = [join_button(setup, state, say("lobby.join")), Button("stop-calls", say("guests.button.stop"))]
    return Screen(text, _small_print(setup, state, say), buttons, role_pings=(role_id,))


def moved_screen(setup: Setup) -> Screen:
    """Left in the channel, in place of the lobby."""
    say = words(setup.language)
    return Screen(say("guests.moved", title=game_title(setup.rules, say), channel=setup.channel_id), accent=ACCENT)


def thread_call_screen(setup: Setup, state: TableState, user_ids: Sequence[int]) -> Screen:
    """A ping adds its people to the thread."""
    say = words(setup.language)
    text = say("guests.in_thread", who=mentions(user_ids), title=game_title(setup.rules, say))
    return call_to_table(text, setup, state, pings=user_ids, label=say("guests.button.here"))


# Taking over


def offer_screen(setup: Setup, say: Say) -> Screen:
    ask = Button(f"takeover:{setup.id}:ask", say("takeover.button.ask"), ButtonStyle.primary)
    return Screen(say("refused.no_seat"), say("takeover.offer"), [ask])


def asked_screen(setup: Setup, say: Say) -> Screen:
    return Screen(say("takeover.asked"), [Button(f"takeover:{setup.id}:withdraw", say("takeover.button.withdraw"))])


def request_screen(setup: Setup, state: TableState, request: SeatRequest, pinged: Sequence[int]) -> Screen:
    """It always pings someone, because a message cannot change between the two forms that it can be sent in."""
    say = words(setup.language)
    user_id = request.person.user_id
    undecided = mentions(person.user_id for person in yet_to_agree(state, request))
    prefix = f"takeover-answer:{setup.id}:{user_id}"
    answers = [
        Button(f"{prefix}:1", say("takeover.button.agree"), ButtonStyle.success),
        Button(f"{prefix}:0", say("takeover.button.decline")),
    ]
    text = say(f"takeover.status.{request.status}", user=user_id, who=undecided)
    return Screen(text, answers if request.status == "asked" else None, pings=(user_id, *pinged))
