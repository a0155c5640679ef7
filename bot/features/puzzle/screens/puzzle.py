"""The day's puzzle: its question, its answer explained, and its public post."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple, get_args

from discord import ButtonStyle

from bot.base.catalogue import Words
from bot.base.store.choices import Preferences
from bot.chat.message import Button, Screen
from bot.features.puzzle.buttons import Drill, NextQuestion, OpenDrill, OpenPuzzle, Solve
from bot.features.puzzle.store import Streak
from bot.play.offers import Entry
from bot.play.panel.screens.moves import ROW
from bot.play.reader import Reader
from bot.play.tile_faces import TileFaces
from engine.teaching.puzzle import Puzzle, discarded_kind
from engine.tiles import Kind, tile_of
from render.captions import Say
from render.sheets.puzzles import puzzle_sheet, solution_sheet

SHOWN_VOTES = 5
BAR = 8


class PuzzleOutcome(NamedTuple):
    answer: Kind
    votes: Mapping[Kind, int]  # the server's, the commonest first
    streak: Streak
    is_late: bool  # the puzzle is not today's


def question_screen(reader: Reader, faces: TileFaces, day: date, puzzle: Puzzle) -> Screen:
    say = reader.say
    buttons = [faces.button(Solve(day, place), tile) for place, tile in enumerate(puzzle.hand)]
    return Screen(
        reader.sheet("puzzle", puzzle_sheet(puzzle, str(day), say)),
        say("puzzle.ask"),
        *(buttons[first : first + ROW] for first in range(0, len(buttons), ROW)),
        practice_buttons(say),
    )


def solution_screen(reader: Reader, faces: TileFaces, day: date, puzzle: Puzzle, outcome: PuzzleOutcome) -> Screen:
    say = reader.say
    streak = say("puzzle.streak", days=outcome.streak.present, best=outcome.streak.best)
    return Screen(
        reader.sheet("puzzle", solution_sheet(puzzle, str(day), outcome.answer, say)),
        _verdict(puzzle, outcome.answer, faces, say),
        _votes(outcome, puzzle.solution, faces, say),
        f"{streak}\n-# {say('puzzle.late') if outcome.is_late else say('puzzle.tomorrow')}",
        [Button(OpenPuzzle(), say("puzzle.today"), ButtonStyle.primary)] if outcome.is_late else None,
        practice_buttons(say),
    )


def post_screen(day: date, puzzle: Puzzle, say: Words) -> Screen:
    return Screen(
        Reader(say, Preferences()).sheet("puzzle", puzzle_sheet(puzzle, str(day), say)),
        say("puzzle.invitation"),
        [Button(OpenPuzzle(day), say("puzzle.answer"), ButtonStyle.primary)],
    )


def puzzle_button(say: Say) -> Button:
    return Button(OpenPuzzle(), say("puzzle.today"))


def drills_entry(say: Say) -> Entry:
    return Entry(
        say("drill.entry"), [Button(OpenDrill(drill), say(f"drill.{drill}.name")) for drill in get_args(Drill)]
    )


def practice_buttons(say: Words) -> list[Button]:
    return [Button(NextQuestion(drill), say(f"drill.{drill}.name")) for drill in get_args(Drill)]


def _verdict(puzzle: Puzzle, answer: Kind, faces: TileFaces, say: Words) -> str:
    """The answer beside the best discard or, if it is the best, beside the next."""
    best, *others = puzzle.choices
    is_right = answer == discarded_kind(best)
    lines = [say("puzzle.right" if is_right else "puzzle.wrong", tile=faces.named(tile_of(puzzle.solution)))]
    lines.append(say("puzzle.why", count=best.unseen))
    rival = others[0] if is_right else next((each for each in others if discarded_kind(each) == answer), None)
    if not rival:
        lines.append(say("puzzle.step_back", tile=faces.named(tile_of(answer))))
        return "\n".join(lines)
    lost = faces.listed(tile_of(kind) for kind in best.helpers if kind not in rival.helpers)
    gained = faces.listed(tile_of(kind) for kind in rival.helpers if kind not in best.helpers)
    tile = faces.named(tile_of(discarded_kind(rival)))
    key = "puzzle.rival_trade" if gained else "puzzle.rival"
    lines.append(say(key, tile=tile, count=rival.unseen, lost=lost, gained=gained))
    return "\n".join(lines)


def _votes(outcome: PuzzleOutcome, solution: Kind, faces: TileFaces, say: Words) -> str:
    total = sum(outcome.votes.values())
    if total == 1:
        return say("puzzle.first")
    lines = [say("puzzle.votes", count=total)]
    for place, (kind, count) in enumerate(outcome.votes.items()):
        if place < SHOWN_VOTES or kind in (solution, outcome.answer):
            bar = "" if faces.spoken else "█" * max(1, round(BAR * count / total)) + " "
            mark = " ✅" if kind == solution else ""
            lines.append(f"{faces.named(tile_of(kind))} {bar}{count / total:.0%} ({count}){mark}")
    return "\n".join(lines)
