"""The drills. A question is made again from the seed in its buttons, which also carry the streak."""

from collections.abc import Collection
from typing import NamedTuple

from discord import ButtonStyle

from bot.base.catalogue import Words
from bot.chat.message import Button, Screen
from bot.features.puzzle.buttons import CheckScore, CheckWaits, Drill, NextQuestion, PickWait
from bot.play.panel.screens.moves import ROW
from bot.play.reader import Reader
from bot.play.tile_faces import TileFaces
from engine.teaching.drills import Payment, ScoringQuestion, scoring_question, waits_question
from engine.tiles import rank_of, tile_of
from render.sheets.puzzles import scoring_sheet, shown_waits_sheet, waits_sheet
from render.wording import points

RANKS = range(1, 10)


class DrillRound(NamedTuple):
    seed: int
    streak: int  # right answers in a row before it


def waits_screen(reader: Reader, faces: TileFaces, round: DrillRound, ranks: Collection[int] = ()) -> Screen:
    """`ranks` are those picked so far."""
    say = reader.say
    question = waits_question(*round)
    picked = "".join(map(str, sorted(ranks)))
    buttons = [
        faces.button(PickWait(*round, picked, rank), tile_of(9 * question.suit + rank - 1), picked=rank in ranks)
        for rank in RANKS
    ]
    check = Button(CheckWaits(*round, picked), say("drill.waits.check"), ButtonStyle.primary, bool(ranks))
    sheet = waits_sheet(question, say)
    return Screen(reader.sheet("puzzle", sheet), say("drill.waits.ask"), buttons[:ROW], buttons[ROW:], [check])


def checked_waits_screen(reader: Reader, faces: TileFaces, round: DrillRound, ranks: Collection[int]) -> Screen:
    say = reader.say
    question = waits_question(*round)
    picked = [9 * question.suit + rank - 1 for rank in sorted(ranks)]
    is_right = set(ranks) == set(map(rank_of, question.waits))
    waits = faces.listed(map(tile_of, question.waits))
    lines = [say("drill.waits.right" if is_right else "drill.waits.wrong", tiles=waits)]
    if false := [tile_of(kind) for kind in picked if kind not in question.waits]:
        lines.append(say("drill.waits.false", tiles=faces.listed(false)))
    sheet = shown_waits_sheet(question, picked, say)
    return Screen(reader.sheet("puzzle", sheet), "\n".join(lines), *_onward("waits", round, say, is_right=is_right))


def scoring_screen(reader: Reader, round: DrillRound) -> Screen:
    say = reader.say
    question = scoring_question(round.seed)
    buttons = [
        Button(CheckScore(*round, place), _payment_text(question, payment, say))
        for place, payment in enumerate(question.choices)
    ]
    ask = say("drill.scoring.ask_tsumo") if question.problem.tsumo else say("drill.scoring.ask_ron")
    if len(question.payment) > 1:
        ask = say("drill.scoring.ask_shares")
    return Screen(reader.sheet("puzzle", scoring_sheet(question, say, solved=False)), ask, buttons[:2], buttons[2:])


def checked_scoring_screen(reader: Reader, round: DrillRound, place: int) -> Screen:
    say = reader.say
    question = scoring_question(round.seed)
    given = question.choices[place]
    is_right = given == question.payment
    texts = {"right": _payment_text(question, question.payment, say), "given": _payment_text(question, given, say)}
    return Screen(
        reader.sheet("puzzle", scoring_sheet(question, say, solved=True)),
        say("drill.scoring.right" if is_right else "drill.scoring.wrong", **texts),
        f"-# {_sum(question, say)}",
        *_onward("scoring", round, say, is_right=is_right),
    )


def _payment_text(question: ScoringQuestion, payment: Payment, say: Words) -> str:
    text = " / ".join(map(points, payment))
    return say("drill.scoring.all", points=text) if question.problem.tsumo and len(payment) == 1 else text


def _sum(question: ScoringQuestion, say: Words) -> str:
    score = question.paid.score
    if score.limit:
        base = say("drill.scoring.limit", limit=say(f"limit.{score.limit}"), base=points(score.base))
    else:
        factor = score.base // score.fu
        base = say("drill.scoring.base", fu=score.fu, factor=factor, han=score.han, base=points(score.base))
    how = "tsumo" if question.problem.tsumo else "ron"
    who = "dealer" if question.problem.seat == 0 else "other"
    return say(f"drill.scoring.shares.{who}.{how}", base=base)


def _onward(drill: Drill, round: DrillRound, say: Words, *, is_right: bool) -> tuple[str, list[Button]]:
    streak = round.streak + 1 if is_right else 0
    other: Drill = "scoring" if drill == "waits" else "waits"
    return say("drill.streak", count=streak) if streak else "", [
        Button(NextQuestion(drill, streak), say("sheet.next"), ButtonStyle.primary),
        Button(NextQuestion(other), say(f"drill.{other}.name")),
    ]
