"""The tutorial: a real panel, with the teacher's words above its buttons."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

import discord
from discord import ButtonStyle

from bot.chat.message import Button, Menu, Option, Screen
from bot.features.learning.buttons import Graduate, OpenChapter, Practise, TutorialTap
from bot.play.captions import computer_plate
from bot.play.panel.screens.moves import MoveButtons
from bot.play.panel.screens.panel import in_place_of_picture, panel_picture
from bot.play.panel.screens.scene import Draft, Scene
from bot.play.panel.screens.status import table_lines
from bot.play.panel.screens.tiles_in_text import named_tile, short_tiles
from bot.play.panel.screens.waits import wait_lines
from bot.play.reader import Reader
from bot.tables.state import Person, Stage
from bot.tables.store.games import Setup
from bot.tables.time_limits import NO_CLOCK
from engine.play.moves import Move, Verb
from engine.teaching.chapters import CHAPTERS, LessonStep
from engine.teaching.tutorial import LEARNER, Attempt
from engine.tiles import Tile, parse
from render.captions import Plate, Say

_MENTIONS = ("first", "second", "third")
_TABLE_TEXT = 2700  # characters, which leaves room for the teacher
_DETAILS = 5  # lines


@dataclass(frozen=True)
class TutorialPage:
    attempt: Attempt
    finished: Collection[str]  # the names of chapters
    emoji: Mapping[Tile, discord.PartialEmoji]
    verb: str = ""  # as in a draft: Riichi has been pressed
    slip: Move | None = None  # the wrong move that was just tried


def tutorial_screen(reader: Reader, page: TutorialPage) -> Screen:
    say = reader.say
    attempt = page.attempt
    scene = _scene(reader, page)
    number = CHAPTERS.index(attempt.chapter) + 1
    top = _chapter_menu(page, say), panel_picture(scene) if scene.subject else in_place_of_picture(scene, _TABLE_TEXT)
    if not attempt.step:
        return Screen(*top, say(f"tutorial.moral.{attempt.chapter.name}"), [_onward(number, say)])
    id_of = partial(TutorialTap, attempt.chapter.name, attempt.path)
    buttons = MoveButtons(scene, id_of)
    # To fit a phone, rows that the step has no use for are left out. Pressing Riichi must not change which.
    at_first = MoveButtons(replace(scene, draft=Draft()), id_of).tile_rows()
    is_used = [any(button.enabled for button in row) for row in at_first]
    return Screen(
        *top,
        _teaching(scene, attempt, attempt.step),
        _correction(scene, attempt, page.slip) if page.slip else None,
        _details(scene, buttons),
        *compress(buttons.tile_rows(), is_used),
        buttons.actions(),
    )


def graduation_screen(reader: Reader, pastimes: list[Button]) -> Screen:
    say = reader.say
    return Screen(
        say("tutorial.graduation"),
        [Button(Practise(), say("tutorial.practice"), ButtonStyle.success)],
        [*pastimes, Button(OpenChapter(CHAPTERS[0].name), say("tutorial.again"))],
    )


def _scene(reader: Reader, page: TutorialPage) -> Scene:
    say = reader.say
    view = page.attempt.view
    computers = (computer_plate(seat, say) for seat in range(1, view.rules.seats))
    return Scene(
        setup=Setup(0, 0, view.rules, NO_CLOCK, say.language, 0),
        stage=Stage.PLAYING,
        pause=None,
        closing=None,
        seat=LEARNER,
        person=Person(0, "", ""),
        preferences=replace(
            reader.preferences, auto_sort=True, tap_twice=False, hand_only=not page.attempt.shows_table
        ),
        plates=(Plate(say("lesson.you")), *computers),
        number=0,
        moves=page.attempt.moves,
        clock=None,
        answered=False,
        slammed=None,
        draft=Draft(verb=page.verb),
        asleep=False,
        emoji={} if reader.preferences.text_only else page.emoji,
        say=say,
        view=view,
        has_public_results=False,
    )


def _details(scene: Scene, buttons: MoveButtons) -> str:
    """A phone has no room here for empty lines, or for those that repeat a pictured table."""
    if scene.subject and not scene.preferences.hand_only:
        lines = wait_lines(scene, buttons, _DETAILS)
    else:
        lines = table_lines(scene, buttons, _DETAILS)
    return "\n".join(f"-# {line}" for line in lines if line)


def _teaching(scene: Scene, attempt: Attempt, step: LessonStep) -> str:
    groups = (_shown(scene, parse(group)) for group in step.mentioned.split())
    answers = " / ".join(named_tile(scene, move.tiles[0]) for move in attempt.right_moves if move.tiles)
    return scene.say(f"tutorial.step.{step.name}", answers=answers, **dict(zip(_MENTIONS, groups, strict=False)))


def _shown(scene: Scene, tiles: Sequence[Tile]) -> str:
    return named_tile(scene, tiles[0]) if len(tiles) == 1 else short_tiles(scene, tiles)


def _correction(scene: Scene, attempt: Attempt, slip: Move) -> str:
    say = scene.say
    tile = named_tile(scene, slip.tiles[0]) if slip.tiles else ""
    right = attempt.right_moves[0].verb
    button = "" if right is Verb.DISCARD else say(f"verb.{right}")
    threats = (player for player in attempt.view.players if player.riichi)
    river = short_tiles(scene, (lying.tile for player in threats for lying in player.river))
    why = say(f"tutorial.flaw.{attempt.flaw(slip)}", tile=tile, button=button, river=river)
    return say("tutorial.try_again", why=why)


def _onward(number: int, say: Say) -> Button:
    if number == len(CHAPTERS):
        return Button(Graduate(), say("tutorial.finish"), ButtonStyle.success)
    following = CHAPTERS[number].name
    label = say("tutorial.next", name=say(f"tutorial.name.{following}"))
    return Button(OpenChapter(following), label, ButtonStyle.success)


def _chapter_menu(page: TutorialPage, say: Say) -> Menu:
    """Closed, it reads as the page's title."""
    options = []
    for number, chapter in enumerate(CHAPTERS, 1):
        label = f"{number}. {say(f'tutorial.name.{chapter.name}')}"
        options.append(Option(chapter.name, f"{label} ✓" if chapter.name in page.finished else label))
    open_now = page.attempt.chapter
    name = say(f"tutorial.name.{open_now.name}")
    title = say("tutorial.title", number=CHAPTERS.index(open_now) + 1, count=len(CHAPTERS), name=name)
    return Menu(OpenChapter(), tuple(options), title)
