"""The day's puzzle."""

from datetime import date

from discord import app_commands

from bot.base.calendar import day_of
from bot.base.errors import RefusalError
from bot.chat.routing import Routes
from bot.chat.translation import choices
from bot.features.puzzle import store
from bot.features.puzzle.buttons import OpenPuzzle, Solve
from bot.features.puzzle.commands.drills import DRILLS, first_question
from bot.features.puzzle.daily import puzzle_of
from bot.features.puzzle.screens.puzzle import PuzzleOutcome, question_screen, solution_screen
from bot.play.call import Call
from bot.play.pages import faces_for, show, turn, within
from engine.teaching.puzzle import Puzzle
from engine.tiles import Kind, kind_of

routes = Routes()


@app_commands.choices(drill=choices("drill.choice", *DRILLS))
@routes.command("puzzle")
async def puzzle(call: Call, drill: str | None = None) -> None:
    if drill:
        await first_question(call, drill)
    else:
        await open_puzzle(call, OpenPuzzle())


@routes.pressed(OpenPuzzle)
async def open_puzzle(call: Call, button: OpenPuzzle) -> None:
    day, posed = await _find(call, button.day)
    if outcome := await _outcome(call, day):
        await show(call, solution_screen, faces_for(call), day, posed, outcome)
    else:
        await show(call, question_screen, faces_for(call), day, posed)


@routes.pressed(Solve)
async def solve(call: Call, button: Solve) -> None:
    day, posed = await _find(call, button.day)
    kind = kind_of(posed.hand[within(button.place, len(posed.hand))])
    is_right = kind == await call.study(_solution, posed)
    for_streak = is_right and day == _today(call)
    await store.add_answer(call.services.database, call.guild_id, call.user_id, day, kind, for_streak=for_streak)
    if outcome := await _outcome(call, day):
        await turn(call, solution_screen, faces_for(call), day, posed, outcome)


def _solution(posed: Puzzle) -> Kind:
    return posed.solution


def _today(call: Call) -> date:
    return day_of(call.at, call.server.time_zone)


async def _find(call: Call, day: date | None) -> tuple[date, Puzzle]:
    """With no day, today's."""
    today = _today(call)
    if not day:
        return today, await puzzle_of(call.services, call.guild_id, today)
    if day > today or not (posed := await store.of_day(call.services.database, day)):
        raise RefusalError("puzzle_unknown")
    return day, posed


async def _outcome(call: Call, day: date) -> PuzzleOutcome | None:
    """None until the caller has answered."""
    database = call.services.database
    answer = await store.answer_of(database, call.guild_id, call.user_id, day)
    if answer is None:
        return None
    votes = await store.votes(database, call.guild_id, day)
    streak = await store.streak_of(database, call.guild_id, call.user_id, _today(call))
    return PuzzleOutcome(answer, votes, streak, is_late=day != _today(call))
