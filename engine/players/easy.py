"""A beginner: keeps what looks connected, calls dragons and whatever tempts, always declares riichi, never defends."""

from collections.abc import Sequence
from random import Random

from engine.play.moves import PASS, Move, Verb
from engine.play.table import View
from engine.play.waits import in_void_suit
from engine.players.tiles import connection, valued_honours
from engine.shanten import ONE, shanten

_CARELESS = 0.25  # how often a discard is picked by its looks alone
_TEMPTED = 0.15  # how often a pon is made with no thought for a yaku


def easy(view: View, moves: Sequence[Move], chance: Random) -> Move:
    me = view.me
    if moves[-1] == PASS:
        pon = next((move for move in moves if move.verb is Verb.PON), None)
        valued = pon and pon.tiles[0] >> 2 in valued_honours(view, view.seat)
        return pon if pon and (valued or chance.random() < _TEMPTED) else PASS
    if riichis := [move for move in moves if move.verb is Verb.RIICHI]:
        return chance.choice(riichis)
    careful = chance.random() > _CARELESS

    def loss(move: Move) -> float:
        kind = move.tiles[0] >> 2
        steps = shanten(me.counts - ONE[kind], len(me.melds), view.rules.quad_pairs) if careful else 0
        return 10 * steps + connection(me.counts, kind) + chance.random() - 100 * in_void_suit(me, move.tiles[0])

    return min((move for move in moves if move.verb is Verb.DISCARD), key=loss)
