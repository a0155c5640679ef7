"""A sound, quick player: tile efficiency, calls that keep a yaku, riichi, and folding to a riichi."""

from collections.abc import Sequence

from engine.play.claims import meld_of
from engine.play.fees import price
from engine.play.moves import PASS, Move, Verb
from engine.play.table import View
from engine.play.waits import in_void_suit, unseen
from engine.players.danger import in_riichi, mean_points, threat
from engine.players.progress import FAR, mask_of
from engine.players.routes import TRIPLETS, Route, after, all_after, group_of, progress, routes_of
from engine.players.secrecy import FACE_DOWN, STILL_EXPOSED
from engine.players.tiles import Keeping, supply
from engine.shanten import ONE, count
from engine.tiles import EAST, KINDS

_CHEAP_CALL = 500
_SCARE = 600  # points of risk that a ready hand takes before it looks for another discard


def normal(view: View, moves: Sequence[Move]) -> Move:
    if moves[-1] == PASS:
        return _answer(view, moves)
    if len(moves) == 1:
        return moves[0]
    me, left = view.me, unseen(view)
    routes = _aims(view)
    steps, _, spare = progress(routes, me.counts)
    risk = _risks(view, left)
    for move in moves:
        if move.verb is Verb.ABORT and steps > 2:
            return move
        if move.verb in (Verb.CLOSED_KAN, Verb.ADDED_KAN) and (steps <= 0 or not risk):
            kind = move.tiles[0] >> 2
            rest = all_after(routes, TRIPLETS[kind]) if move.verb is Verb.CLOSED_KAN else routes
            if progress(rest, me.counts & ~(7 * ONE[kind]))[0] <= max(steps, 0):
                return move
    discards = [move for move in moves if move.verb is Verb.DISCARD]
    discards = [move for move in discards if in_void_suit(me, move.tiles[0])] or discards
    folding = steps > 0 and any(in_riichi(view, seat) for seat in view.others(view.seat))
    if not risk:
        discards = [move for move in discards if spare & ONE[move.tiles[0] >> 2]] or discards
    keeping, spent = Keeping(view, left), mask_of(me.discarded if view.rules.furiten else ())

    def merit(move: Move) -> float:
        kind = move.tiles[0] >> 2
        distance, helpful, _ = progress(routes, me.counts - ONE[kind])
        width = supply(left, helpful) * (0.3 if not distance and helpful & (spent | ONE[kind]) else 1)
        fear = risk[kind] * (2 if folding else 40 / _SCARE) if risk else 0
        return width - 100 * distance - keeping(move.tiles[0]) * (0.5 + 1.5 * min(distance, 3)) - fear

    best = max(discards, key=merit)
    if (riichi := Move(Verb.RIICHI, best.tiles)) in moves:
        best = riichi
    dark = Move(FACE_DOWN[best.verb], best.tiles)
    if risk and dark in moves and risk[best.tiles[0] >> 2] * (1 - STILL_EXPOSED) > 0.6 * price(view, view.seat, dark):
        return dark
    return best


def _aims(view: View) -> Sequence[Route]:
    """A closed hand can always declare riichi; an open one needs a yaku."""
    anything, *named = routes_of(view, view.seat)
    if view.me.closed:
        return [anything]
    reach = [(route.progress(view.me.counts)[0], route) for route in _likely(view, named)]
    least = min((steps for steps, _ in reach), default=FAR)
    return [route for steps, route in reach if steps == least < FAR] or [anything]


def _likely(view: View, routes: Sequence[Route]) -> list[Route]:
    return [route for route in routes if route.yaku and not route.lacks(view.me.counts)]


def _risks(view: View, left: Sequence[int]) -> list[float]:
    """By kind, in points. Empty unless someone is in riichi, or glass shows what they wait on."""
    seats = [seat for seat in view.others(view.seat) if view.rules.has_glass or in_riichi(view, seat)]
    threats = [read for seat in seats if (read := threat(view, seat, left)).ready > 0.25]
    costs = [(read.waits, read.ready * mean_points(read.han)) for read in threats]
    return [sum([waits[kind] * cost for waits, cost in costs]) for kind in KINDS] if costs else []


def _answer(view: View, moves: Sequence[Move]) -> Move:
    me = view.me
    steps = progress(_aims(view), me.counts)[0]
    wary = any(in_riichi(view, seat) for seat in view.others(view.seat))
    best, least = PASS, steps
    for move in moves:
        if move.verb is Verb.KAN and not view.rules.riichi and view.offer is not None:  # here a kan costs nothing
            aims = all_after(_aims(view), TRIPLETS[view.offer >> 2])
            if progress(aims, me.counts - TRIPLETS[view.offer >> 2])[0] <= steps:
                return move
        if move.verb not in (Verb.CHI, Verb.PON) or price(view, view.seat, move) > _CHEAP_CALL:
            continue
        meld = meld_of(view, move)
        counts = me.counts - count(move.tiles)
        for route in routes_of(view, view.seat)[1:]:
            if (rest := after(route, group_of(meld))) and not rest.lacks(counts):
                distance = rest.progress(counts)[0]
                secured = meld.kind >= EAST and route.required and not rest.required
                eager = secured or not me.closed or not view.rules.riichi or (distance <= 1 and len(me.river) > 5)
                if distance < least and eager and not (wary and distance):
                    best, least = move, distance
    return best
