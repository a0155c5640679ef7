"""The exchange and the void suit, before the first turn."""

from collections.abc import Sequence

from engine.play.moves import Move, Verb
from engine.play.table import View
from engine.play.waits import unseen
from engine.players.progress import SUIT
from engine.players.routes import routes_of
from engine.players.tiles import Keeping, connection, supply
from engine.shanten import count
from engine.tiles import suit_of

OPENINGS = (Verb.EXCHANGE, Verb.VOID)
_SHORTLIST = 12


def opening_move(view: View, moves: Sequence[Move]) -> Move:
    if moves[0].verb is Verb.VOID:
        return min(moves, key=lambda move: _suit_strength(view, move.suit))
    left = unseen(view)
    keeping = Keeping(view, left)
    worth = {tile: keeping(tile) for tile in view.me.hand}
    if Verb.VOID in view.rules.opening:  # what stays of the suit will have to be thrown away
        weakest = min({suit_of(move.tiles[0] >> 2) for move in moves}, key=lambda suit: _suit_strength(view, suit))
        moves = [move for move in moves if suit_of(move.tiles[0] >> 2) == weakest]
    route = routes_of(view, view.seat)[0]

    def given(move: Move) -> float:
        return sum(worth[tile] for tile in move.tiles)

    def loss(move: Move) -> float:
        steps, helpful, _ = route.progress(view.me.counts - count(move.tiles))
        return 4 * steps - 0.02 * supply(left, helpful) + given(move)

    return min(sorted(moves, key=given)[:_SHORTLIST], key=loss)


def _suit_strength(view: View, suit: int | None) -> float:
    counts = view.me.counts & SUIT << 27 * (suit or 0)
    return sum(2 + connection(counts, tile >> 2) for tile in view.me.hand if suit_of(tile >> 2) == suit)
