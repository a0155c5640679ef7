"""The tutorial. No table is opened: a button's id holds the whole position, so nothing reaches ranks or history."""

import contextlib
import sqlite3
from dataclasses import replace

from bot.base.errors import RefusalError
from bot.chat.message import Button
from bot.chat.routing import Routes
from bot.features.learning import store
from bot.features.learning.buttons import Graduate, OpenChapter, Practise, ResumeTutorial, TutorialTap
from bot.features.learning.screens.tutorial import TutorialPage, graduation_screen, tutorial_screen
from bot.features.learning.store import Bookmark
from bot.play.buttons import ChooseVerb, Play
from bot.play.call import Call
from bot.play.commands.lobby import open_table
from bot.play.pages import show, turn, turn_keeping_picture, within
from bot.tables.state import EASY_LEVEL, TableState
from bot.tables.store.games import Setup
from bot.tables.time_limits import NO_CLOCK
from engine.errors import InputError
from engine.play.moves import Verb
from engine.rules import Length
from engine.teaching.chapters import CHAPTER_NAMED, CHAPTERS
from engine.teaching.tutorial import Attempt
from engine.variants.mix import compose

routes = Routes()


@routes.pressed(ResumeTutorial)
async def resume(call: Call, button: ResumeTutorial) -> None:
    bookmark = await _bookmark(call)
    attempt = _resumed(bookmark)
    if attempt:
        await show(call, tutorial_screen, TutorialPage(attempt, bookmark.finished, call.app.tile_emoji.known))
    else:
        await show(call, graduation_screen, _pastimes(call))


def _resumed(bookmark: Bookmark) -> Attempt | None:
    """The hand that was left, or else the first that is unfinished."""
    with contextlib.suppress(RefusalError):  # a newer release can have other hands
        attempt = _attempt(bookmark.chapter, bookmark.path)
        if attempt.step:
            return attempt
    return next((Attempt(chapter) for chapter in CHAPTERS if chapter.name not in bookmark.finished), None)


@routes.pressed(OpenChapter)
async def open_chapter(call: Call, button: OpenChapter) -> None:
    await _go_to(call, _attempt(button.name or call.choice, ""))


@routes.pressed(TutorialTap)
async def answer(call: Call, button: TutorialTap) -> None:
    tap = button.tap
    attempt = _attempt(button.chapter, button.path)
    page = TutorialPage(attempt, (await _bookmark(call)).finished, call.app.tile_emoji.known)
    if isinstance(tap, ChooseVerb) and tap.verb in (Verb.RIICHI, Verb.DISCARD):
        await turn_keeping_picture(call, tutorial_screen, replace(page, verb=tap.verb))
        return
    if not isinstance(tap, Play):
        raise RefusalError("unknown_button")
    move = attempt.moves[within(tap.index, len(attempt.moves))]
    if move in attempt.right_moves:
        await _go_to(call, attempt.after(move))
    else:
        await turn_keeping_picture(call, tutorial_screen, replace(page, slip=move))


@routes.pressed(Graduate)
async def graduate(call: Call, button: Graduate) -> None:
    await turn(call, graduation_screen, _pastimes(call))


@routes.pressed(Practise)
async def practise(call: Call, button: Practise) -> None:
    """A newcomer's first table: one hand of the usual rules, with hints, easy computers and no clock."""
    call.defer_late()
    rules = compose(length=Length.HAND)
    setup = Setup(call.guild_id, call.channel_id, rules, NO_CLOCK, call.say_publicly.language, call.at, hints=True)
    await open_table(call, setup, TableState(level=EASY_LEVEL))


def _pastimes(call: Call) -> list[Button]:
    return [offer(call.say) for offer in call.app.offers.pastimes]


def _attempt(name: str, path: str) -> Attempt:
    try:
        return Attempt(CHAPTER_NAMED[name], path)
    except (KeyError, InputError):
        raise RefusalError("unknown_button") from None


async def _bookmark(call: Call) -> Bookmark:
    return await store.bookmark_of(call.services.database, call.guild_id, call.user_id)


async def _go_to(call: Call, attempt: Attempt) -> None:
    finished = (await _bookmark(call)).finished
    if not attempt.step:
        finished |= {attempt.chapter.name}
    await turn(call, tutorial_screen, TutorialPage(attempt, finished, call.app.tile_emoji.known))
    bookmark = Bookmark(attempt.chapter.name, attempt.path, finished)
    with contextlib.suppress(sqlite3.DatabaseError):  # the lesson goes on, even while its place cannot be kept
        await store.set_bookmark(call.services.database, call.guild_id, call.user_id, bookmark)
