"""Why the coach puts one move before another, and how sure it is. It gives a reason only if the reason is true."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from engine.coach.advice import Advice, Wins
from engine.play.moves import CALLS, DISCARDS, PASS, RIICHIS, Verb

CLEAR_LEAD = 300  # points
SHOWN = 3  # moves whose figures a hint gives
_SAME_CHANCE = 0.005
_SAME_PERCENT = 2  # of winning
_MORE_VALUE = 1.05
_LESS_RISK = 20  # points


class Edge(StrEnum):
    """What one move has over another. `CLAIMS` says what each asserts."""

    WINS = "wins"
    HOLDS_OUT = "holds-out"  # it lets a small win go, for a greater one
    REDEAL = "redeal"
    PLAYS_ON = "plays-on"
    MAY_WIN = "may-win"  # by turning a tile up
    SHIELDS = "shields"  # by locking one
    RIICHI_FOR_YAKU = "riichi-for-yaku"
    RIICHI_FOR_VALUE = "riichi-for-value"
    SAFER = "safer"
    CHEAPER_LOSS = "cheaper-loss"
    SHEDS_VOID = "sheds-void"
    HAS_YAKU = "has-yaku"
    NO_FURITEN = "no-furiten"
    NEARER = "nearer"
    WIDER = "wider"
    LIKELIER = "likelier"
    MORE_DORA = "more-dora"
    BIGGER = "bigger"  # and about as likely to win
    RARER_BUT_BIGGER = "rarer-but-bigger"
    READY_AT_DRAW = "ready-at-draw"
    UNCOMMITTED = "uncommitted"
    STAYS_CLOSED = "stays-closed"
    SAFER_LATER = "safer-later"
    PAID_KAN = "paid-kan"
    NEW_DORA = "new-dora"
    NO_NEW_DORA = "no-new-dora"
    NO_FEE = "no-fee"
    MORE_UPGRADES = "more-upgrades"
    HIDES_MORE = "hides-more"
    UNCLEAR = "unclear"  # no one fact accounts for the lead


class Certainty(StrEnum):
    SURE = "sure"
    FAIRLY_SURE = "fairly-sure"
    CLOSE = "close"


def _declares(better: Advice, other: Advice) -> bool:
    """The two differ only in the riichi."""
    return better.move.verb in RIICHIS and other.move.verb not in RIICHIS and better.move.tiles == other.move.tiles


def _ron_waits(advice: Advice) -> int:
    return sum(each.unseen for each in advice.helpful if each.wins is Wins.ANY_WAY)


def _is_bigger(better: Advice, other: Advice) -> bool:
    return better.value > _MORE_VALUE * other.value > 0


def _loses_less(better: Advice, other: Advice) -> bool:
    """Both could deal in, and the first would cost less if it did."""
    if not better.danger_percent or better.risk + _LESS_RISK > other.risk:
        return False
    return better.risk * other.danger * _MORE_VALUE < other.risk * better.danger


def _sees_a_yaku(advice: Advice) -> bool:
    return bool(advice.yaku or advice.detour)


CLAIMS: Mapping[Edge, Callable[[Advice, Advice], bool]] = {
    Edge.WINS: lambda better, other: better.steps < 0,
    Edge.HOLDS_OUT: lambda better, other: other.steps < 0,
    Edge.REDEAL: lambda better, other: better.move.verb is Verb.ABORT,
    Edge.PLAYS_ON: lambda better, other: other.move.verb is Verb.ABORT,
    Edge.MAY_WIN: lambda better, other: better.move.verb is Verb.REVEAL and better.steps == 0,
    Edge.SHIELDS: lambda better, other: better.move.verb is Verb.LOCK,
    Edge.RIICHI_FOR_YAKU: lambda better, other: _declares(better, other) and _ron_waits(better) > _ron_waits(other),
    Edge.RIICHI_FOR_VALUE: lambda better, other: _declares(better, other) and better.value > other.value,
    Edge.SAFER: lambda better, other: better.danger_percent < other.danger_percent,
    Edge.CHEAPER_LOSS: _loses_less,
    Edge.SHEDS_VOID: lambda better, other: better.void_tiles < other.void_tiles,
    Edge.HAS_YAKU: lambda better, other: _sees_a_yaku(better) and not _sees_a_yaku(other) and not other.folds,
    Edge.NO_FURITEN: lambda better, other: other.furiten and better.steps == 0 and not better.furiten,
    Edge.NEARER: lambda better, other: better.steps < other.steps,
    Edge.WIDER: lambda better, other: better.steps == other.steps and better.unseen > other.unseen,
    Edge.LIKELIER: lambda better, other: better.win_percent > other.win_percent,
    Edge.MORE_DORA: lambda better, other: better.dora > other.dora,
    Edge.BIGGER: lambda better, other: (
        _is_bigger(better, other) and abs(better.win_percent - other.win_percent) <= _SAME_PERCENT
    ),
    Edge.RARER_BUT_BIGGER: lambda better, other: _is_bigger(better, other) and better.win_percent < other.win_percent,
    Edge.READY_AT_DRAW: lambda better, other: better.planned and better.steps == 0 < other.steps,
    Edge.UNCOMMITTED: lambda better, other: other.move.verb in RIICHIS and better.move.verb not in RIICHIS,
    Edge.STAYS_CLOSED: lambda better, other: better.may_riichi and other.move.verb in CALLS,
    Edge.SAFER_LATER: lambda better, other: (
        better.move.verb not in RIICHIS and better.fold_risk + _LESS_RISK < other.fold_risk
    ),
    Edge.PAID_KAN: lambda better, other: better.is_paid and not other.is_paid,
    Edge.NEW_DORA: lambda better, other: better.turns_dora and not other.turns_dora,
    Edge.NO_NEW_DORA: lambda better, other: other.turns_dora and not better.turns_dora,
    Edge.NO_FEE: lambda better, other: better.fee == 0 < other.fee,
    Edge.MORE_UPGRADES: lambda better, other: better.steps == other.steps and better.upgrades > other.upgrades,
    Edge.HIDES_MORE: lambda better, other: better.helpful == other.helpful and better.glass_tiles < other.glass_tiles,
    Edge.UNCLEAR: lambda better, other: True,
}

# In the order in which they are tried
_DECISIVE = (Edge.WINS, Edge.HOLDS_OUT, Edge.REDEAL, Edge.PLAYS_ON, Edge.MAY_WIN, Edge.SHIELDS)
_OF_THE_MOVE = (Edge.RIICHI_FOR_YAKU, Edge.RIICHI_FOR_VALUE, Edge.SHEDS_VOID)
_OF_SAFETY = (Edge.SAFER, Edge.CHEAPER_LOSS)
_OF_SPEED = (Edge.NEARER, Edge.HAS_YAKU, Edge.NO_FURITEN, Edge.WIDER, Edge.LIKELIER)
_OF_VALUE = (Edge.MORE_DORA, Edge.BIGGER, Edge.RARER_BUT_BIGGER)
_OF_THE_REST = (Edge.PAID_KAN, Edge.NEW_DORA, Edge.NO_FEE, Edge.NO_NEW_DORA, Edge.READY_AT_DRAW, Edge.UNCOMMITTED)
_OF_THE_FUTURE = (Edge.STAYS_CLOSED, Edge.SAFER_LATER)
_SLIGHT = (Edge.MORE_UPGRADES, Edge.HIDES_MORE, Edge.UNCLEAR)
_COUNTABLE = (Edge.HAS_YAKU, Edge.NO_FURITEN, Edge.NEARER, Edge.WIDER)


def edge(better: Advice, other: Advice) -> Edge:
    """The first true claim about the greatest part of the lead: what winning brings, this tile's risk, or the rest."""
    winning = better.winnings - other.winnings
    safety = other.risk - better.risk
    rest = better.points - other.points - winning - safety
    is_quicker = better.win_chance > other.win_chance + _SAME_CHANCE or not better.planned
    of_winning = (*_OF_SPEED, *_OF_VALUE) if is_quicker else (*_OF_VALUE, *_OF_SPEED)
    parts = [(winning, of_winning), (safety, _OF_SAFETY), (rest, (*_OF_THE_REST, *_OF_THE_FUTURE))]
    parts.sort(key=lambda part: -part[0])
    reasons = [*_DECISIVE, *_OF_THE_MOVE, *(reason for _, part in parts for reason in part), *_SLIGHT]
    return next(reason for reason in reasons if CLAIMS[reason](better, other))


def certainty(better: Advice, other: Advice) -> Certainty:
    """Sure only where counting bears the estimate out: the move leads clearly, and gives nothing up."""
    reason = edge(better, other)
    if reason is Edge.WINS:
        return Certainty.SURE
    if better.points - other.points < CLEAR_LEAD:
        return Certainty.CLOSE
    no_slower = (better.steps, -better.unseen) <= (other.steps, -other.unseen)
    is_counted = reason in _COUNTABLE or (reason is Edge.SAFER and not better.danger)
    if is_counted and no_slower and better.danger <= other.danger + _SAME_CHANCE:
        return Certainty.SURE
    return Certainty.FAIRLY_SURE


class Hint(NamedTuple):
    best: Advice
    other: Advice | None  # the move that a beginner would weigh it against, if there is a reason to give
    is_quickest: bool  # it is a discard, and no other leaves the hand nearer, or as near with more tiles to help
    shown: tuple[Advice, ...]  # the few whose figures are given, best first; `other` is among them


def hint(ranked: Sequence[Advice]) -> Hint:
    """What to say of the moves that `advise` has ranked."""
    best = ranked[0]
    discards = [each for each in ranked if each.move.verb in DISCARDS]
    quickest = min(discards, key=lambda each: (each.steps, -each.unseen), default=None)
    other = _most_obvious(ranked, quickest)
    if other is best or (other and edge(best, other) is Edge.UNCLEAR):
        other = None
    shown = list(ranked[:SHOWN])
    if other and other not in shown:
        shown[-1] = other
    return Hint(best, other, quickest is best, tuple(shown))


def _most_obvious(ranked: Sequence[Advice], quickest: Advice | None) -> Advice | None:
    """A win; the same tile with or without riichi; the quickest discard; or the other answer to a call."""
    best = ranked[0]
    if win := next((each for each in ranked if each.steps < 0), None):
        return win
    if quickest is None:
        return next((each for each in ranked if (each.move == PASS) != (best.move == PASS)), None)
    if best.move.verb in RIICHIS:
        return next(each for each in ranked if _declares(best, each))
    if quickest is best:
        twins = (each for each in ranked if each.move.tiles == best.move.tiles and each is not best)
        return next((each for each in twins if each.move.verb in RIICHIS or best.fee), None)
    return quickest
