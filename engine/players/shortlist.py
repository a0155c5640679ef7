"""The moves that are worth a close look. `strong` saves time by judging only these."""

from collections.abc import Sequence

from engine.play.claims import meld_of
from engine.play.moves import Move, Verb
from engine.play.table import View
from engine.play.waits import unseen
from engine.players.hand import Hand
from engine.players.options import Option
from engine.players.progress import Mask, held, kinds_in, mask_of, toward_sets
from engine.players.routes import FLUSHES, HONOUR_YAKU, after, group_of, measure, near_routes, routes_of
from engine.players.style import open_han, style_of
from engine.players.tiles import Keeping
from engine.shanten import ONE, count, orphans_shanten, pairs_shanten

_LATE = 7  # draws; with so few left, being ready at the end may be aim enough for a call
_THREATENED = 25  # points that a tile taken at random risks
_SAFEST = 3  # kinds
_EARLY = 7  # discards
_ORPHAN_STEPS = 4
_FLUSH_STRAYS = 5  # with more tiles of other suits, a flush is out of mind
_LONE_TERMINAL = 0.5  # as `Keeping` rates it
_LONE_HONOUR = 0.6  # even a valued one


def likely_moves(view: View, moves: Sequence[Move]) -> list[Move]:
    """Without the calls that bring no win nearer; or only the discard of a tile that is plainly of no use."""
    if all(move.verb is Verb.DISCARD for move in moves) and (useless := _useless_discard(view, moves)):
        return [useless]
    return [move for move in moves if move.verb not in (Verb.CHI, Verb.PON) or _may_help(view, move)]


def _useless_discard(view: View, discards: Sequence[Move]) -> Move | None:
    """Early in a calm hand under the usual rules, from a closed hand that is far from ready."""
    me = view.me
    is_calm = len(me.river) < _EARLY and not any(each.riichi or len(each.melds) > 1 for each in view.players)
    if not style_of(view.rules).is_usual or not is_calm or me.melds:
        return None
    anything, *named = routes_of(view, view.seat)
    steps = anything.distance(me.counts)
    if steps < 2 or pairs_shanten(me.counts, view.rules.quad_pairs) <= 2 or orphans_shanten(me.counts) <= _ORPHAN_STEPS:
        return None
    keeping = Keeping(view, unseen(view))
    discard = min(discards, key=lambda move: keeping(move.tiles[0]))
    if any(route.yaku in FLUSHES and route.strays(me.counts) <= _FLUSH_STRAYS for route in named):
        return discard if steps > 2 and keeping(discard.tiles[0]) <= _LONE_TERMINAL else None
    return discard if keeping(discard.tiles[0]) <= _LONE_HONOUR else None


def _may_help(view: View, call: Move) -> bool:
    me = view.me
    anything, *named = routes_of(view, view.seat)
    steps = anything.distance(me.counts)
    near = near_routes(view.rules, named, me.counts, steps, closed=me.closed)
    routes = [route for route in near if open_han(view.rules, route.yaku)]
    if view.live <= _LATE * len(view.still_in):
        routes.append(anything)
    group = group_of(meld_of(view, call))
    counts = me.counts - count(call.tiles)
    for route in routes:
        rest = after(route, group)
        if rest is None:
            continue
        steps_before, _, _ = toward_sets(me.counts, route.parts, route.sets)
        steps_after = rest.distance(counts)
        is_worth_opening = not me.closed or route.yaku in (*FLUSHES, *HONOUR_YAKU) or steps_after <= 1
        if not style_of(view.rules).is_usual:
            is_worth_opening |= steps_after < steps
        if steps_after < steps_before and is_worth_opening:
            return True
    return False


def likely_options(options: Sequence[Option]) -> list[Option]:
    """Without the discards that every near route needs, unless they are safe."""
    spare = {
        hand: _worth_letting_go(hand) for hand in {option.hand for option in options if option.discard is not None}
    }
    likely = [option for option in options if option.kind is None or spare[option.hand] & ONE[option.kind]]
    return likely if any(option.discard is not None for option in likely) else list(options)


def _worth_letting_go(hand: Hand) -> Mask:
    steps, _, kinds = measure(hand.anything, hand.counts)
    kinds |= toward_sets(hand.counts, hand.anything.parts, hand.anything.sets)[2]
    for route in hand.near:
        further, _, spare = measure(route, hand.counts)
        if further <= steps + (1 if hand.frame.closed else 2):
            kinds |= spare
    field = hand.field
    if field.drawn_risk > _THREATENED:
        kinds |= mask_of(sorted(kinds_in(held(hand.counts)), key=field.risk.__getitem__)[:_SAFEST])
    return kinds
