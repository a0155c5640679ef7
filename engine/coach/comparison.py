"""Why the coach puts one move before another, and how sure it is."""

from enum import StrEnum

from engine.coach.advice import Advice
from engine.play.moves import CALLS, PASS, RIICHIS, Verb

CLEAR_LEAD = 300  # points
_SAME_CHANCE = 0.005


class Edge(StrEnum):
    """What one move has over another."""

    WINS = "wins"
    HOLDS_OUT = "holds-out"  # it lets a small win go, for a greater one
    REDEAL = "redeal"
    PLAYS_ON = "plays-on"
    SAFER = "safer"
    CHEAPER_LOSS = "cheaper-loss"
    HAS_YAKU = "has-yaku"
    NO_FURITEN = "no-furiten"
    NEARER = "nearer"
    WIDER = "wider"
    LIKELIER = "likelier"
    BIGGER = "bigger"  # and no likelier to win
    READY_AT_DRAW = "ready-at-draw"
    UNCOMMITTED = "uncommitted"
    SAFER_LATER = "safer-later"
    ON_BALANCE = "on-balance"  # of fees, kans, or what the opening leaves


class Certainty(StrEnum):
    SURE = "sure"
    FAIRLY_SURE = "fairly-sure"
    CLOSE = "close"


_COUNTABLE = (Edge.HAS_YAKU, Edge.NO_FURITEN, Edge.NEARER, Edge.WIDER)
_LATE_VERBS = (Verb.DISCARD, Verb.RIICHI, Verb.CHI, Verb.PON, Verb.PASS)


def edge(better: Advice, other: Advice) -> Edge:
    """The greatest part of the lead: what winning brings, the risk of this tile, or all the rest."""
    if better.steps < 0:
        return Edge.WINS
    if other.steps < 0:
        return Edge.HOLDS_OUT
    if Verb.ABORT in (better.move.verb, other.move.verb):
        return Edge.REDEAL if better.move.verb is Verb.ABORT else Edge.PLAYS_ON
    winning = better.winnings - other.winnings
    safety = other.risk - better.risk
    rest = better.points - other.points - winning - safety
    if safety > 0 and safety >= max(winning, rest):
        return Edge.SAFER if better.danger < other.danger else Edge.CHEAPER_LOSS
    if winning > 0 and winning >= rest:
        return _in_speed(better, other) if better.win_chance > other.win_chance + _SAME_CHANCE else Edge.BIGGER
    return _in_the_long_run(better, other)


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


def _in_speed(better: Advice, other: Advice) -> Edge:
    if better.steps < other.steps:
        return Edge.NEARER
    if better.yaku and not other.yaku and not other.folds:
        return Edge.HAS_YAKU
    if other.furiten and not better.furiten:
        return Edge.NO_FURITEN
    if better.steps == other.steps and better.unseen > other.unseen:
        return Edge.WIDER
    return Edge.LIKELIER


def _in_the_long_run(better: Advice, other: Advice) -> Edge:
    if not better.planned or better.move.verb not in _LATE_VERBS or other.move.verb not in _LATE_VERBS:
        return Edge.ON_BALANCE
    if better.steps < other.steps:
        return Edge.NEARER if better.steps else Edge.READY_AT_DRAW
    if other.move.verb in RIICHIS and better.move.verb not in RIICHIS:
        return Edge.UNCOMMITTED
    if (better.move == PASS and other.move.verb in CALLS) or better.fold_risk < other.fold_risk:
        return Edge.SAFER_LATER
    return Edge.ON_BALANCE
