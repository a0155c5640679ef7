"""A sound, quick player: tile efficiency, calls that keep a yaku, riichi, and folding to a riichi."""

from collections.abc import Sequence

from engine.play.claims import meld_of
from engine.play.fees import price
from engine.play.moves import PASS, PULL, Move, Verb
from engine.play.table import View
from engine.play.waits import in_void_suit, unseen
from engine.players.appraisal import appraise, frame
from engine.players.progress import FAR, kinds_in, mask_of, tripled, without
from engine.players.reading.conduct import in_riichi
from engine.players.reading.rivals import read_rivals
from engine.players.routes import HONOUR_YAKU, TRIPLETS, Route, after, all_after, group_of, progress, routes_of
from engine.players.secrecy import FACE_DOWN, STILL_EXPOSED
from engine.players.style import closed_han, open_han, style_of
from engine.players.tiles import Keeping, dora_han, supply, valued_honours
from engine.shanten import ONE, count, orphans_shanten
from engine.tiles import EAST, NORTH, kind_of

_CHEAP_CALL = 500
_SCARE = 600  # points of risk that a ready hand takes before it looks for another discard
_FURITEN = 0.3  # what is left of a wait's width when it cannot win by ron
_WORRYING = 0.25  # the chance of being ready at which another player counts as a threat
_FEE_LOST = 0.6  # of the price of a face-down discard, since the pot may be won back


def normal(view: View, moves: Sequence[Move]) -> Move:
    if moves[-1] == PASS:
        return _answer(view, moves)
    if len(moves) == 1:
        return moves[0]
    left = unseen(view)
    routes = _aims(view)
    steps, _, spare = progress(routes, view.me.counts)
    risk = _risks(view, left)
    for move in moves:
        if move.verb is Verb.ABORT and steps > 2:
            return move
        may_kan = steps <= 0 or not risk
        if move.verb in (Verb.CLOSED_KAN, Verb.ADDED_KAN) and may_kan and _kan_keeps_pace(view, move, routes, steps):
            return move
    if PULL in moves and _pull_pays(view, routes, steps):
        return PULL
    discards = [move for move in moves if move.verb is Verb.DISCARD]
    discards = [move for move in discards if in_void_suit(view.me, move.tiles[0])] or discards
    if not risk:
        discards = [move for move in discards if spare & ONE[kind_of(move.tiles[0])]] or discards
    best = _best_discard(view, discards, routes, left, risk, folding=steps > 0 and _facing_riichi(view))
    return _declared(view, best, moves, risk)


def _kan_keeps_pace(view: View, kan: Move, routes: Sequence[Route], steps: int) -> bool:
    kind = kind_of(kan.tiles[0])
    if kan.verb is Verb.CLOSED_KAN:
        routes = all_after(routes, TRIPLETS[kind])
    steps_after, _, _ = progress(routes, without(view.me.counts, ONE[kind]))
    return steps_after <= max(steps, 0)


def _pull_pays(view: View, routes: Sequence[Route], steps: int) -> bool:
    """A North stays as a safe tile for a fold, and where a hand that is near, or thirteen orphans, needs it."""
    counts = view.me.counts
    if steps > 0 and _facing_riichi(view):
        return False
    steps_after, _, _ = progress(routes, counts - ONE[NORTH])
    return steps_after <= max(steps, 0) or 1 < steps < orphans_shanten(counts)


def _best_discard(
    view: View,
    discards: Sequence[Move],
    routes: Sequence[Route],
    left: Sequence[int],
    risk: Sequence[float],
    *,
    folding: bool,
) -> Move:
    me = view.me
    keeping = Keeping(view, left)
    spent = mask_of(me.discarded) if view.rules.furiten else 0
    caution = 2 if folding else 40 / _SCARE

    def merit(move: Move) -> float:
        (tile,) = move.tiles
        kind = kind_of(tile)
        steps, helpful, _ = progress(routes, me.counts - ONE[kind])
        width: float = supply(left, helpful)
        if steps == 0 and helpful & (spent | ONE[kind]):
            width *= _FURITEN
        fear = risk[kind] * caution if risk else 0
        return width - 100 * steps - keeping(tile) * (0.5 + 1.5 * min(steps, 3)) - fear

    return max(discards, key=merit)


def _declared(view: View, discard: Move, moves: Sequence[Move], risk: Sequence[float]) -> Move:
    """With riichi if it may be, and face down if that saves more than it costs."""
    riichi = Move(Verb.RIICHI, discard.tiles)
    face_up = riichi if riichi in moves and _riichi_can_win(view, discard) else discard
    face_down = Move(FACE_DOWN[face_up.verb], discard.tiles)
    if not risk or face_down not in moves:
        return face_up
    saved = risk[kind_of(discard.tiles[0])] * (1 - STILL_EXPOSED)
    return face_down if saved > _FEE_LOST * price(view, view.seat, face_down) else face_up


def _riichi_can_win(view: View, discard: Move) -> bool:
    """On some wait, with a tsumo, it has the least han that the rules ask for."""
    rules = view.rules
    lacking = rules.min_han - _riichi_tsumo_han(view)
    if lacking <= 0:
        return True
    counts = view.me.counts - count(discard.tiles)
    _, waits, _ = routes_of(view, view.seat)[0].progress(counts)
    within = frame(rules, view.wind_of(view.seat), EAST + view.round.wind, tuple(view.me.melds))
    return any(appraise(within, counts, wait).closed >= lacking for wait in kinds_in(waits))


def _riichi_tsumo_han(view: View) -> int:
    return closed_han(view.rules, "riichi") + closed_han(view.rules, "menzen-tsumo")


def _has_enough_han(view: View, route: Route, *, closed: bool) -> bool:
    """From its own yaku, the valued honours that go with it and, if closed, a riichi and a tsumo."""
    rules = view.rules
    han = _riichi_tsumo_han(view) if closed else 0
    if route.yaku not in HONOUR_YAKU:  # those are counted below
        han += closed_han(rules, route.yaku) if closed else open_han(rules, route.yaku)
    if han >= rules.min_han:
        return True
    laid = count(tile for meld in view.me.melds for tile in meld.tiles)
    sets = (tripled(view.me.counts + laid) | route.required) & route.kinds
    han += sum(1 for kind in valued_honours(view, view.seat) if sets & ONE[kind])
    return han >= rules.min_han


def _facing_riichi(view: View) -> bool:
    return any(in_riichi(view, seat) for seat in view.others(view.seat))


def _aims(view: View) -> Sequence[Route]:
    """A closed hand can do with riichi, unless the rules ask for more; an open one needs a yaku."""
    anything, *named = routes_of(view, view.seat)
    closed = view.me.closed
    if closed and (not view.rules.riichi or _riichi_tsumo_han(view) >= view.rules.min_han):
        return [anything]
    counts = view.me.counts
    likely = [route for route in named if not route.lacks(counts) and _has_enough_han(view, route, closed=closed)]
    distances = {route: route.distance(counts) for route in likely}
    least = min(distances.values(), default=FAR)
    if least >= FAR:
        return [anything]
    return [route for route, steps in distances.items() if steps == least]


def _risks(view: View, left: Sequence[int]) -> list[float]:
    """By kind, in points. Empty unless someone is in riichi, or glass shows what they wait on."""
    if not view.rules.has_glass and not _facing_riichi(view):
        return []
    rivals = read_rivals(view, left, dora_han(view))
    feared = [rival for rival in rivals if rival.riichi or (view.rules.has_glass and rival.ready > _WORRYING)]
    costs = [(4 * rival.ready * rival.waits * rival.bases).tolist() for rival in feared]
    return [sum(each) for each in zip(*costs, strict=True)]


def _answer(view: View, moves: Sequence[Move]) -> Move:
    """To another's discard: the call that brings the hand nearest, if any does."""
    steps, _, _ = progress(_aims(view), view.me.counts)
    best = PASS
    least = steps
    for move in moves:
        if move.verb is Verb.KAN and _open_kan_pays(view, steps):
            return move
        if move.verb in (Verb.CHI, Verb.PON) and price(view, view.seat, move) <= _CHEAP_CALL:
            steps_after = _steps_after_call(view, move)
            if steps_after < least:
                best = move
                least = steps_after
    return best


def _open_kan_pays(view: View, steps: int) -> bool:
    if not style_of(view.rules).pays_for_kans or view.offer is None:
        return False
    triplet = TRIPLETS[kind_of(view.offer)]
    steps_after, _, _ = progress(all_after(_aims(view), triplet), view.me.counts - triplet)
    return steps_after <= steps


def _steps_after_call(view: View, call: Move) -> int:
    """Along the nearest route that makes the call worth while; FAR if none does."""
    me = view.me
    meld = meld_of(view, call)
    counts = me.counts - count(call.tiles)
    nothing_to_lose = not me.closed or not style_of(view.rules).needs_yaku
    wary = _facing_riichi(view)
    least = FAR
    for route in routes_of(view, view.seat)[1:]:
        rest = after(route, group_of(meld))
        if rest is None or rest.lacks(counts) or not _has_enough_han(view, route, closed=False):
            continue
        steps = rest.distance(counts)
        secures_yaku = meld.kind >= EAST and route.required and not rest.required
        near_and_late = steps <= 1 and len(me.river) > 5
        if (secures_yaku or nothing_to_lose or near_and_late) and not (wary and steps):
            least = min(least, steps)
    return least
