"""A lobby's terms in words, and the buttons that accept them."""

from discord import ButtonStyle

from bot.chat.message import Button, plain, timestamp
from bot.play.buttons import Join
from bot.play.describe.options import differences
from bot.tables.admission import reserved_until
from bot.tables.league_terms import LeagueTerms
from bot.tables.state import TableState
from bot.tables.store.games import Setup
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


def shown_terms_key(setup: Setup, state: TableState) -> str:
    """For a Join or a Start, which accept the terms that are shown with them."""
    key = terms_of(setup, state).key
    return "" if key == state.first_terms else key


def join_button(setup: Setup, state: TableState, label: str) -> Button:
    return Button(Join(setup.id, shown_terms_key(setup, state)), label, ButtonStyle.primary)


def limit_lines(state: TableState, say: Say) -> list[str]:
    if state.role_id:
        return [say("guests.role_only", role=state.role_id)]
    if state.invited_only:
        return [say("guests.invited_only")]
    if until := reserved_until(state):
        return [say("guests.reserved", time=timestamp(until, "t"))]
    return []


def lobby_note(terms: LeagueTerms, setup: Setup, people: int, say: Say) -> str:
    """Whether the game will count."""
    name = plain(terms.name)
    if obstacle := terms.obstacle(setup):
        return say("league.lobby.will_not_count", name=name, why=say(f"league.obstacle.{obstacle}"))
    if people < terms.least_people:
        return say("league.lobby.needs_people", name=name, people=terms.least_people)
    return say("league.lobby.final" if terms.cut else "league.lobby.counts", name=name)
