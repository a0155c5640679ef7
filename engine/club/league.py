"""What a league is made of: its way of scoring, its games, and its moderators' rulings."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from engine.club.scorecard import Settlement

COMPUTER = 0  # the player in a computer's seat, who has no standing


class Scoring(StrEnum):
    TOTAL = "total"
    MEAN = "mean"
    BEST = "best"  # the best so many games
    RUN = "run"  # the best so many in a row


class Carry(StrEnum):
    """How much of the season's score a finalist keeps."""

    WHOLE = "whole"
    HALF = "half"
    NONE = "none"

    @property
    def share(self) -> float:
        return {Carry.WHOLE: 1.0, Carry.HALF: 0.5, Carry.NONE: 0.0}[self]


class RulingKind(StrEnum):
    ADJUST = "adjust"
    VOID = "void"
    CORRECT = "correct"
    IMPORT = "import"
    CUT = "cut"
    CLOSE = "close"
    UNDO = "undo"


class LeagueGame(NamedTuple):
    """No more than standings need, since a long season's are all read each time. They sort in the order of play."""

    played_at: float
    number: int
    cut: int  # the ruling whose final it was played in, or 0
    players: Sequence[int]  # by seat, as are the results
    results: Sequence[int]


@dataclass(frozen=True)
class Ruling:
    """A line of the log. Nothing in it is changed: a later line undoes it."""

    number: int
    kind: RulingKind
    made_at: float
    moderator: int | None  # None once they have asked to be forgotten
    reason: str = ""
    players: Sequence[int] = ()  # the one adjusted, the finalists, the champions, or those imported into teams
    game: int = 0  # voided or corrected
    amount: int = 0  # an adjustment's points, or how many games were imported
    settlement: Settlement | None = None  # as corrected
    cut: int = 0  # as a game's
    carry: Carry = Carry.WHOLE
    by_teams: bool = False
    undoes: int = 0
    came_with: int = 0  # the import that brought it, and with which it is undone


def undone_in(log: Sequence[Ruling]) -> set[int]:
    undone = {ruling.undoes for ruling in log if ruling.undoes}
    return undone | {ruling.number for ruling in log if ruling.came_with in undone}


def in_force(log: Sequence[Ruling]) -> list[Ruling]:
    undone = undone_in(log)
    return [ruling for ruling in log if ruling.number not in undone and ruling.kind is not RulingKind.UNDO]


def cut_of(log: Sequence[Ruling]) -> Ruling | None:
    return next((ruling for ruling in in_force(log) if ruling.kind is RulingKind.CUT), None)


def closing_of(log: Sequence[Ruling]) -> Ruling | None:
    """Its players are the champions."""
    return next((ruling for ruling in in_force(log) if ruling.kind is RulingKind.CLOSE), None)


def voided(log: Sequence[Ruling]) -> set[int]:
    return {ruling.game for ruling in in_force(log) if ruling.kind is RulingKind.VOID}


def corrections(log: Sequence[Ruling]) -> dict[int, Settlement]:
    """By game. The latest stands."""
    return {ruling.game: ruling.settlement for ruling in in_force(log) if ruling.settlement}


def running_sums(results: Sequence[int], scoring: Scoring, count: int) -> list[int]:
    """The sum of the results that count, before the first game and after each. Until there are `count`, all do."""
    totals = list(accumulate(results, initial=0))
    if scoring is Scoring.RUN and len(results) > count:
        runs = (after - before for before, after in zip(totals, totals[count:], strict=False))
        return [*totals[:count], *accumulate(runs, max)]
    if scoring is Scoring.BEST:
        best = sorted(results[:count])
        sums = totals[: count + 1]
        for result in results[count:]:
            sums.append(sums[-1] + result - heapq.heappushpop(best, result))
        return sums
    return totals
