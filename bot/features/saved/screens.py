"""A person's saved games, the warning that one will lapse, and a moderator's page."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.base.catalogue import words
from bot.chat.message import ACCENT, Button, Menu, Option, Part, Screen, mentions
from bot.features.saved.buttons import GiveUp, OpenPausing, OpenSaved, PauseTables, ResumeTables
from bot.play.buttons import MyHand
from bot.play.captions import game_title, lapse_line
from bot.tables.saving import DAY, KEPT, MOST_SAVED
from bot.tables.stakes import has_stakes
from bot.tables.stored_tables import StoredTable
from render.captions import Say
from render.wording import points, round_name

MOST_LISTED = 9  # each takes four of a message's 40 components
MOST_OPTIONS = 25


def list_button(say: Say) -> Button:
    return Button(OpenSaved(), say("keeping.button.list"))


def moderation_button(say: Say) -> Button:
    return Button(OpenPausing(), say("keeping.button.moderate"))


def _resume_button(table: StoredTable, say: Say) -> Button:
    return Button(MyHand(table.setup.id), say("panel.resume"), ButtonStyle.success)


def list_screen(saved: Sequence[StoredTable], user_id: int, say: Say) -> Screen:
    parts: list[Part] = [say("keeping.title") if saved else say("keeping.none")]
    for table in saved[:MOST_LISTED]:
        parts.append(f"{_summary(table, user_id, say)}\n-# {lapse_line(*table, say)}")
        parts.append([_resume_button(table, say), Button(GiveUp(table.setup.id), say("keeping.button.give_up"))])
    return Screen(*parts, f"-# {say('keeping.how', limit=MOST_SAVED, days=KEPT // DAY)}", accent=ACCENT)


def _summary(table: StoredTable, user_id: int, say: Say) -> str:
    setup, state = table
    seat = state.seat_of(user_id)
    assert state.saving and seat is not None
    heading = say("table.finished", title=game_title(setup.rules, say), game=setup.id)
    position = say(
        "keeping.position", round=round_name(state.saving.round, say), score=points(state.saving.scores[seat])
    )
    others = [person.user_id for person in state.people.values() if person.user_id != user_id]
    company = say("keeping.with", who=mentions(others)) if others else say("keeping.solo")
    return f"{heading}\n{position} · {company}"


def give_up_screen(table: StoredTable, user_id: int, say: Say) -> Screen:
    is_played_on = has_stakes(*table) or len(table.state.people) > 1
    question = say("prompt.leave") if is_played_on else say("keeping.give_up")
    answers = [
        Button(GiveUp(table.setup.id, is_sure=True), say("keeping.button.give_up"), ButtonStyle.danger),
        Button(OpenSaved(in_place=True), say("panel.back"), ButtonStyle.primary),
    ]
    return Screen(_summary(table, user_id, say), question, answers, accent=ACCENT)


def warning_screen(table: StoredTable, _named: bool) -> Screen:
    """It holds no users' text."""
    setup, state = table
    say = words(setup.language)
    user_ids = tuple(person.user_id for person in state.people.values())
    reminder = say("keeping.reminder", who=mentions(user_ids), title=game_title(setup.rules, say), game=setup.id)
    return Screen(f"{reminder} {lapse_line(setup, state, say)}", [_resume_button(table, say)], pings=user_ids)


def pausing_screen(playing: Sequence[StoredTable], saved: Sequence[StoredTable], say: Say, news: str) -> Screen:
    """Several can be chosen at once, such as the tables of a tournament's round."""
    pause = _options(playing, say)
    resume = _options(saved, say)
    return Screen(
        news,
        say("keeping.moderate", days=KEPT // DAY) if pause or resume else say("refused.no_tables"),
        Menu(PauseTables(), pause, say("keeping.menu.pause"), most=len(pause)) if pause else None,
        Menu(ResumeTables(), resume, say("keeping.menu.resume"), most=len(resume)) if resume else None,
        accent=ACCENT,
    )


def _options(tables: Sequence[StoredTable], say: Say) -> tuple[Option, ...]:
    return tuple(
        Option(
            str(setup.id),
            f"{setup.id} · {say('describe.comma').join(person.name[:18] for person in state.people.values())}"[:100],
            game_title(setup.rules, say)[:100],
        )
        for setup, state in tables[:MOST_OPTIONS]
    )
