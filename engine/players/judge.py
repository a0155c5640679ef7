"""`strong` and `expert`. Both put a figure on every move: what the hand is then worth, less what the move may cost.

A hand's worth is a mean of two opinions, which err in different ways: what self-play has taught the network, and what
a search finds. `expert` runs the search. `strong` takes the network's guess at what the search would say.
That guess is poorer away from the usual rules, so there it searches the moves that are close.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.play.fees import price
from engine.play.moves import DISCARDS, PASS, RIICHIS, RON, TSUMO, Move, Verb
from engine.play.table import View
from engine.play.waits import score_now
from engine.players.field import Field
from engine.players.learned.forecast import Forecast, forecasts
from engine.players.opening import OPENINGS, opening_losses
from engine.players.options import KANS, Option, options_of
from engine.players.progress import EVERY_ORPHAN, held
from engine.players.search.findings import Finding, findings
from engine.players.secrecy import FACE_DOWN, SECRETS, STILL_EXPOSED, secret_gain
from engine.players.shortlist import likely_moves, likely_options
from engine.tiles import OPAQUE, Tile, finish_of, is_red, kind_of

TRUST = 0.6  # in what self-play has taught, against the search
_MANY_ORPHANS = 9  # kinds; self-play sees too few hands of thirteen orphans to learn them
_RARE = (*KANS, Verb.PULL)
_CLOSE = 30  # points
_CLOSE_SHARE = 0.05  # of the best figure
_HOLDING_OUT = 1.2  # a ron is passed up only where that brings no furiten, and for so much more
_FEE_REGAINED = 8000  # a hand of this worth is all but sure to win its fees back


class Opinion(NamedTuple):
    """Of the hand that an option leaves, once its tile has passed."""

    option: Option
    worth: float
    forecast: Forecast
    finding: Finding | None  # if it was searched


class Verdict(NamedTuple):
    move: Move
    points: int
    opinion: Opinion | None = None  # none for a win, an abort, the opening and face-down tiles' questions
    discard: Tile | None = None  # its own, or the best after a call
    danger: float = 0.0  # the chance that its tile deals in
    risk: float = 0.0  # what that costs, in points


def best_move(view: View, moves: Sequence[Move], *, searching: bool) -> Move:
    if not searching and len(moves) > 1:
        moves = likely_moves(view, moves)
    if len(moves) == 1:
        return moves[0]
    if view.rules.furiten and (win := winning_move(moves)):
        return win
    return judge(view, moves, searching=searching)[0].move


def winning_move(moves: Sequence[Move]) -> Move | None:
    if moves[0] == RON:
        return RON
    return TSUMO if TSUMO in moves else None


def judge(view: View, moves: Sequence[Move], *, searching: bool = True) -> list[Verdict]:
    """Every move, best first. When it is not `searching`, only those that it had to look at."""
    if moves[0].verb in OPENINGS:
        return _ranked([Verdict(move, -round(loss)) for move, loss in opening_losses(view, moves).items()])
    if moves[0].verb in SECRETS:
        return _ranked([Verdict(PASS, 0), Verdict(moves[0], round(secret_gain(view, moves[0])))])
    field = Field(view)
    options = options_of(field, moves)
    if not searching:
        options = likely_options(options)
        if len(options) == 1 and all(move.verb is Verb.DISCARD for move in moves):
            return [Verdict(options[0].move, 0)]
        guesses = opinions(field, options, searching=False)
        verdicts = verdicts_from(field, moves, guesses)
        options = [] if field.style.is_usual else _contenders(options, verdicts)
        if len(options) < 2:
            return verdicts
    return verdicts_from(field, moves, opinions(field, options, searching=True))


def _contenders(options: Sequence[Option], verdicts: Sequence[Verdict]) -> list[Option]:
    """Those too close to the best for a guess to tell them apart, and the rare moves, which it guesses worst."""
    usual = [verdict for verdict in verdicts if verdict.opinion and verdict.move.verb not in _RARE]
    least = usual[0].points - _CLOSE - _CLOSE_SHARE * abs(usual[0].points)
    close = [verdict.opinion.option for verdict in usual if verdict.opinion and verdict.points >= least]
    return [option for option in options if option in close or option.move.verb in _RARE]


def opinions(field: Field, options: Sequence[Option], *, searching: bool) -> list[Opinion]:
    foreseen = forecasts(field, options)
    is_rare = (held(field.view.me.counts) & EVERY_ORPHAN).bit_count() >= _MANY_ORPHANS
    if not searching and not is_rare:
        return [
            Opinion(option, TRUST * forecast.worth + (1 - TRUST) * forecast.searched, forecast, None)
            for option, forecast in zip(options, foreseen, strict=True)
        ]
    trust = 0 if is_rare else TRUST
    return [
        Opinion(option, trust * forecast.worth + (1 - trust) * finding.worth, forecast, finding)
        for option, forecast, finding in zip(options, foreseen, findings(options), strict=True)
    ]


def verdicts_from(field: Field, moves: Sequence[Move], opinions: Sequence[Opinion]) -> list[Verdict]:
    """The best for each move, best first."""
    verdicts = [verdict for opinion in opinions for verdict in _verdicts(field, moves, opinion)]
    if Move(Verb.ABORT) in moves:
        verdicts.append(Verdict(Move(Verb.ABORT), round(field.stakes.abort())))
    if win := winning_move(moves):
        verdicts.append(_win(field, win, max(verdict.points for verdict in verdicts)))
    return _ranked(verdicts)


def _ranked(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Points are whole, so that equal moves keep their order whatever the rounding of the network's sums."""
    best: dict[Move, Verdict] = {}
    for verdict in sorted(verdicts, key=lambda verdict: -verdict.points):
        best.setdefault(verdict.move, verdict)
    return list(best.values())


def _verdicts(field: Field, moves: Sequence[Move], opinion: Opinion) -> Iterator[Verdict]:
    """One option stands for every copy of its kind, face up and face down."""
    option = opinion.option
    if option.move.verb not in DISCARDS:
        yield _verdict(field, option.move, opinion, option.exposes)
        return
    kind = option.kind
    declares = option.move.verb in RIICHIS
    for move in moves:
        if move.verb in DISCARDS and kind_of(move.tiles[0]) == kind and (move.verb in RIICHIS) == declares:
            yield _verdict(field, move, opinion, move.tiles[0])


def _verdict(field: Field, move: Move, opinion: Opinion, exposed: Tile | None) -> Verdict:
    view = field.view
    worth = opinion.worth
    cost: float = price(view, view.seat, move) if view.rules.fees else 0
    if exposed is None:
        return Verdict(move, round(worth - cost), opinion)

    if exposed != opinion.option.exposes and is_red(exposed):
        worth = field.stakes.without_red(worth)
    elif exposed != opinion.option.exposes and finish_of(exposed) == OPAQUE:
        cost += 1  # it is the copy that tells others less
    danger = field.danger[kind_of(exposed)]
    risk = field.risk_of(exposed)
    if move.verb in FACE_DOWN.values():
        danger *= STILL_EXPOSED
        risk *= STILL_EXPOSED
        cost *= max(1 - max(worth, 0) / _FEE_REGAINED, 0.5)
    discard = None if opinion.option.discard is None else exposed
    return Verdict(move, round(worth * (1 - danger) - risk - cost), opinion, discard, danger, risk)


def _win(field: Field, move: Move, best_otherwise: int) -> Verdict:
    """It comes first, unless it is a small ron that can be passed up freely."""
    view = field.view
    scored = score_now(view, view.seat)
    assert scored, "a win was offered that has no value"
    _, score = scored
    gain = round(field.stakes.exact_win(score.base, None if move == TSUMO else view.turn))
    if move == RON and not view.rules.furiten and best_otherwise > _HOLDING_OUT * max(gain, 1000):
        return Verdict(move, gain)
    return Verdict(move, max(gain, best_otherwise + 100))
