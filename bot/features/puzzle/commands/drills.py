"""Endless drills for waits and for scoring. Nothing of them is stored."""

from functools import lru_cache
from typing import get_args

from bot.base.errors import RefusalError
from bot.chat.button_id import whole
from bot.chat.message import Screen
from bot.chat.routing import Routes
from bot.features.puzzle.buttons import CheckScore, CheckWaits, Drill, NextQuestion, OpenDrill, PickWait
from bot.features.puzzle.screens.drills import (
    RANKS,
    DrillRound,
    checked_scoring_screen,
    checked_waits_screen,
    scoring_screen,
    waits_screen,
)
from bot.play.call import Call
from bot.play.pages import faces_for, show, turn, turn_keeping_picture, within
from bot.play.reader import Reader
from bot.play.tile_faces import TileFaces
from engine.teaching.drills import PAYMENT_CHOICES

DRILLS: tuple[Drill, ...] = get_args(Drill)

routes = Routes()


async def first_question(call: Call, kind: str) -> None:
    await show(call, _question, faces_for(call), kind, _new_round(call, 0))


@routes.pressed(OpenDrill)
async def open_drill(call: Call, button: OpenDrill) -> None:
    await first_question(call, button.drill)


@routes.pressed(NextQuestion)
async def next_question(call: Call, button: NextQuestion) -> None:
    await turn(call, _question, faces_for(call), button.drill, _new_round(call, button.streak))


def _new_round(call: Call, streak: int) -> DrillRound:
    return DrillRound(call.services.chance.getrandbits(40), streak)


def _question(reader: Reader, faces: TileFaces, kind: str, round: DrillRound) -> Screen:
    return waits_screen(reader, faces, round) if kind == "waits" else scoring_screen(reader, round)


@routes.pressed(PickWait)
async def pick_wait(call: Call, button: PickWait) -> None:
    if button.rank not in RANKS:
        raise RefusalError("unknown_button")
    _taps(call.user_id, button.seed)[button.rank] = button.rank not in _ranks(button.picked)
    ranks = _picked(call, button.seed, button.picked)
    await turn_keeping_picture(call, waits_screen, faces_for(call), DrillRound(button.seed, button.streak), ranks)


@routes.pressed(CheckWaits)
async def check_waits(call: Call, button: CheckWaits) -> None:
    ranks = _picked(call, button.seed, button.picked)
    await turn(call, checked_waits_screen, faces_for(call), DrillRound(button.seed, button.streak), ranks)


@routes.pressed(CheckScore)
async def check_score(call: Call, button: CheckScore) -> None:
    place = within(button.place, PAYMENT_CHOICES)
    await turn(call, checked_scoring_screen, DrillRound(button.seed, button.streak), place)


@lru_cache(1024)
def _taps(user_id: int, seed: int) -> dict[int, bool]:
    """Whether each rank was last turned on. A quick thumb taps again before the buttons show its earlier taps."""
    return {}


def _picked(call: Call, seed: int, shown: str) -> set[int]:
    taps = _taps(call.user_id, seed)
    ranks = _ranks(shown)
    return {rank for rank in RANKS if taps.get(rank, rank in ranks)}


def _ranks(digits: str) -> set[int]:
    ranks = set(map(whole, digits))
    if not ranks <= set(RANKS):
        raise RefusalError("unknown_button")
    return ranks
