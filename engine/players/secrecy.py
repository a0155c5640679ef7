"""Face-down discards: when it pays to go dark, to reveal and to lock."""

from collections.abc import Sequence

from engine.play.events import Challenged
from engine.play.fees import price
from engine.play.moves import PASS, Move, Verb
from engine.play.table import View
from engine.play.waits import outlook, prospect, unseen
from engine.players.danger import mean_points, threat
from engine.scoring.score import ron_points
from engine.tiles import tile_of

SECRETS = (Verb.REVEAL, Verb.LOCK)
FACE_DOWN = {Verb.DISCARD: Verb.DARK, Verb.RIICHI: Verb.DARK_RIICHI}
STILL_EXPOSED = 0.25  # the share of its risk that a face-down tile keeps, since it may be revealed
_FEE_LOST = 0.6  # for a ready hand, which often wins the pot back
_HIDES_A_WAIT = 0.025  # for each unseen copy


def secret_move(view: View, moves: Sequence[Move]) -> Move:
    """Answers a question to reveal or to lock."""
    return moves[0] if secret_gain(view, moves[0]) > 0 else PASS


def secret_gain(view: View, move: Move) -> float:
    """In points, over passing."""
    fee = price(view, view.seat, move)
    return _reveal_gain(view) - _FEE_LOST * fee if move.verb is Verb.REVEAL else _lock_gain(view) - fee


def _reveal_gain(view: View) -> float:
    hand, gain = outlook(view), 0.0
    for wait in () if hand.furiten else hand.waits:
        won = prospect(view, view.seat, tuple(view.me.hand), tile_of(wait.kind), tsumo=False)
        if score := view.rules.value(view.rules, won):
            gain += _HIDES_A_WAIT * wait.unseen * (ron_points(score.base, dealer=won.dealer) + view.pot / 2)
    return gain


def _lock_gain(view: View) -> float:
    """Whoever pays to see a tile is ready, and with a hand worth the fee."""
    seat = next(event.seat for event in reversed(view.log) if isinstance(event, Challenged))
    read = threat(view, seat, unseen(view))
    points = mean_points(read.han + 2) * (1.5 if seat == view.round.dealer else 1)
    return read.waits[view.me.river[-1].tile >> 2] * (points + view.pot)
