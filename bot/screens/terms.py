"""A lobby's terms in words, and the buttons that accept them."""

from discord import ButtonStyle

from bot.describe.options import differences
from bot.message import Button
from bot.store.games import Setup
from bot.tables.state import TableState
from bot.tables.terms import Terms, terms_of
from bot.tables.time_limits import NO_CLOCK, claim_seconds, time_limit
from render.captions import Say


def terms_lines(terms: Terms, say: Say) -> list[str]:
    """All but the name of the rules and their length."""
    lines = [f"- {text}" for text in differences(terms.rules, say)]
    lines.append(clock_text(terms.clock, say))
    lines.append(say("lobby.pauses", seconds=claim_seconds(terms.clock)) if terms.pauses else say("lobby.no_pauses"))
    if terms.hints:
        lines.append(say("lobby.hints"))
    if terms.easy_computers:
        lines.append(say("lobby.easy"))
    if terms.broadcast:
        lines.append(say("broadcast.lobby_on"))
    return lines


def clock_text(clock: str, say: Say) -> str:
    if clock == NO_CLOCK:
        return say("lobby.no_clock")
    limit = time_limit(clock)
    return say("lobby.clock", move=limit.move, bank=limit.bank)


def accepting_id(kind: str, setup: Setup, state: TableState) -> str:
    """Of a Join or a Start, which accept the terms that are shown with them."""
    key = terms_of(setup, state).key
    return f"{kind}:{setup.id}" if key == state.first_terms else f"{kind}:{setup.id}:{key}"


def join_button(setup: Setup, state: TableState, label: str) -> Button:
    return Button(accepting_id("join", setup, state), label, ButtonStyle.primary)
