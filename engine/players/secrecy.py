"""Face-down discards: when it pays to go dark, to reveal and to lock."""

from collections.abc import Sequence

from engine.play.events import Challenged
from engine.play.fees import price
from engine.play.moves import PASS, Move, Verb
from engine.play.table import View
from engine.play.waits import outlook, prospect
from engine.players.field import Field
from engine.tiles import kind_of, tile_of

SECRETS = (Verb.REVEAL, Verb.LOCK)
FACE_DOWN = {Verb.DISCARD: Verb.DARK, Verb.RIICHI: Verb.DARK_RIICHI}
STILL_EXPOSED = 0.25  # the share of its risk that a face-down tile keeps, since it may be revealed
_FEE_LOST = 0.6  # for a ready hand, which often wins the pot back
_WIDE = 1.4  # against the usual wait
_DEAR = 1.7  # against the usual hand
_WINS_ANYWAY = 0.3
_HIDES_A_WAIT = 0.025  # for each unseen copy


def secret_move(view: View, moves: Sequence[Move]) -> Move:
    """Answers a question to reveal or to lock."""
    return moves[0] if secret_gain(view, moves[0]) > 0 else PASS


def secret_gain(view: View, move: Move) -> float:
    """In points, over passing."""
    fee = price(view, view.seat, move)
    if move.verb is Verb.REVEAL:
        return _reveal_gain(view) - _FEE_LOST * fee
    return _lock_gain(view, fee)


def _reveal_gain(view: View) -> float:
    hand = outlook(view)
    if hand.furiten or not hand.waits:
        return 0.0
    stakes = Field(view).stakes
    gain = 0.0
    for wait in hand.waits:
        won = prospect(view, view.seat, tuple(view.me.hand), tile_of(wait.kind), tsumo=False)
        if score := view.rules.value(view.rules, won):
            gain += _HIDES_A_WAIT * wait.unseen * stakes.exact_win(score.base, view.turn)
    return gain * (1 - _WINS_ANYWAY)


def _lock_gain(view: View, fee: int) -> float:
    """Whoever pays to see a tile is ready, with a wide wait and a hand worth the fee."""
    seat = next(event.seat for event in reversed(view.log) if isinstance(event, Challenged))
    field = Field(view)
    kind = kind_of(view.me.river[-1].tile)
    index = view.others(view.seat).index(seat)
    rival = field.rivals[index]
    chance = min(rival.waits[kind] * _WIDE, 1.0)
    loss = field.stakes.deal_in(index, rival.bases * _DEAR)[kind]
    return float(chance * loss) - field.stakes.payoffs.paying(fee)
