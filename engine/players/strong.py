"""The strongest player. It puts a figure on every move: what the hand may then win, less what the move may cost."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.melds import Meld, MeldType
from engine.play.claims import meld_of
from engine.play.fees import price
from engine.play.moves import DISCARDS, PASS, RIICHIS, Move, Verb
from engine.play.table import View
from engine.play.turn import swap_kinds
from engine.play.waits import in_void_suit, score_now
from engine.players.field import Field
from engine.players.opening import OPENINGS, opening_losses
from engine.players.plans import Discard, Plan, Planner
from engine.players.search import Hand
from engine.players.secrecy import FACE_DOWN, SECRETS, STILL_EXPOSED, secret_gain
from engine.players.stakes import Stakes
from engine.tiles import GLASS, Tile, finish_of, is_red, kind_of

_KANS = (Verb.KAN, Verb.CLOSED_KAN, Verb.ADDED_KAN)
_WITHOUT_RED = 0.75  # of a hand's worth, when it keeps a plain five instead
_NEW_DORA = 0.2  # what a kan's indicator adds to every hand
_KAN_INCOME = {Verb.KAN: 1500, Verb.CLOSED_KAN: 4000, Verb.ADDED_KAN: 1500}  # where kans are paid
_EXPOSED = 50  # points that each call costs a hand that is not ready, since it has fewer tiles to fold with
_AIMLESS, _LATE = 200, 5  # points for a call with no yaku in sight, until so few draws are left
_HOLDING_OUT = 1.2  # a ron is passed up only where that brings no furiten, and for so much more
_VOID_KEPT = 400  # a tile of the void suit only grows harder to shed
_FEE_REGAINED = 8000  # a hand of this worth is all but sure to win its fees back


class Verdict(NamedTuple):
    move: Move
    points: float
    planner: Planner | None = None
    plan: Plan | None = None
    discard: Tile | None = None  # its own, or the best after a call
    danger: float = 0.0


def strong(view: View, moves: Sequence[Move]) -> Move:
    return moves[0] if len(moves) == 1 else judge(view, moves)[0].move


def judge(view: View, moves: Sequence[Move], stakes: type[Stakes] = Stakes) -> list[Verdict]:
    """Every move, best first."""
    if moves[0].verb in OPENINGS:
        verdicts = [Verdict(move, -loss) for move, loss in opening_losses(view, moves).items()]
    elif moves[0].verb in SECRETS:
        verdicts = [Verdict(PASS, 0), Verdict(moves[0], secret_gain(view, moves[0]))]
    else:
        verdicts = list(_in_play(Field(view, stakes), moves))
    return sorted(verdicts, key=lambda verdict: -verdict.points)


def _in_play(field: Field, moves: Sequence[Move]) -> Iterator[Verdict]:
    view, me = field.view, field.view.me
    verdicts: list[Verdict] = []
    if discards := [move for move in moves if move.verb in DISCARDS]:
        verdicts += _discards(Hand(field, me.hand, me.melds), discards)
    for move in moves:
        if move == PASS:
            verdicts.append(
                _standing(field, move, me.hand, me.melds, len(field.threats) - view.others(view.turn).index(view.seat))
            )
        elif move.verb in (Verb.CHI, Verb.PON):
            verdicts.append(_call(field, move))
        elif move.verb in _KANS:
            verdicts.append(_kan(field, move))
        elif move.verb is Verb.ABORT:
            verdicts.append(Verdict(move, field.stakes.others_win))
    yield from verdicts
    for move in moves:
        if move.verb in (Verb.RON, Verb.TSUMO) and (scored := score_now(view, view.seat)):
            tsumo = move.verb is Verb.TSUMO
            gain = field.stakes.win_of(scored[1].base, tsumo, None if tsumo else view.turn)
            best = max((verdict.points for verdict in verdicts), default=0)
            holds_out = not tsumo and not view.rules.furiten and best > _HOLDING_OUT * max(gain, 1000)
            yield Verdict(move, gain if holds_out else max(gain, best + 100))


def _discards(hand: Hand, moves: Sequence[Move]) -> Iterator[Verdict]:
    field, planner, me = hand.field, Planner(hand), hand.field.view.me
    kinds: list[Discard] = list(dict.fromkeys(kind_of(move.tiles[0]) for move in moves))
    plans = planner.plans(kinds)
    holds_void = me.void is not None and any(in_void_suit(me, tile) for tile in hand.tiles)
    for move in moves:
        (tile,) = move.tiles
        kind, rest = kind_of(tile), _without(hand.tiles, move.tiles)
        plan, danger, risk = plans[kind], field.danger[kind], field.risk_of(tile)
        locked = move.verb in RIICHIS or me.riichi
        worth = plan.in_riichi if locked and plan.in_riichi is not None else plan.worth
        if is_red(tile) and hand.copies[kind] > 1:
            worth -= (1 - _WITHOUT_RED) * abs(worth) + 1
        plan = plan._replace(worth=worth)
        cost = 0.0 if locked else (field.fold_cost(rest, kind) - hand.fold_cost) / (1 + max(worth, 0) / 1000)
        cost += _VOID_KEPT * (holds_void and not in_void_suit(me, tile)) - 0.5 * (finish_of(tile) == GLASS)
        if move.verb in FACE_DOWN.values():
            danger, risk = danger * STILL_EXPOSED, risk * STILL_EXPOSED
            cost += price(field.view, field.view.seat, move) * max(1 - max(worth, 0) / _FEE_REGAINED, 0.5)
        yield Verdict(move, worth * (1 - danger) - risk - cost, planner, plan, tile, danger)


def _standing(field: Field, move: Move, tiles: Sequence[Tile], melds: Sequence[Meld], head_start: int) -> Verdict:
    """A hand that waits for its draw, which comes `head_start` seats sooner than after a discard."""
    hand = Hand(field, tiles, melds, head_start)
    planner = Planner(hand)
    plan = planner.plans([None])[None]
    if plan.in_riichi is not None:  # it can be declared after the draw
        plan = plan._replace(worth=plan.in_riichi if field.view.me.riichi else max(plan.worth, 0.95 * plan.in_riichi))
    return Verdict(move, plan.worth, planner, plan)


def _call(field: Field, move: Move) -> Verdict:
    view, meld = field.view, meld_of(field.view, move)
    hand = Hand(field, _without(view.me.hand, move.tiles), [*view.me.melds, meld])
    barred = swap_kinds(view, meld)
    discards = [Move(Verb.DISCARD, (tile,)) for tile in dict.fromkeys(hand.tiles) if kind_of(tile) not in barred]
    best = max(_discards(hand, discards), key=lambda verdict: verdict.points)
    assert best.planner and best.plan
    cost: float = price(view, view.seat, move) + _EXPOSED * min(max(best.planner.steps, 0), 2) * view.rules.riichi
    cost += _AIMLESS * (not best.planner.sees_a_yaku and hand.race.draws > _LATE)
    cost += (hand.fold_cost - field.fold_cost(view.me.hand)) / (1 + max(best.plan.worth, 0) / 1000)
    return best._replace(move=move, points=best.points - cost)


def _kan(field: Field, move: Move) -> Verdict:
    view, me, rules = field.view, field.view.me, field.rules
    kind = kind_of(move.tiles[0] if view.offer is None else view.offer)
    own, melds = tuple(tile for tile in me.hand if kind_of(tile) == kind), list(me.melds)
    if move.verb is Verb.ADDED_KAN:
        pon = melds.pop(next(n for n, meld in enumerate(melds) if meld.type is MeldType.PON and meld.kind == kind))
        meld = replace(pon, type=MeldType.ADDED_KAN, tiles=tuple(sorted(pon.tiles + own)))
    else:
        meld = meld_of(view, Move(Verb.KAN, own)) if move.verb is Verb.KAN else Meld(MeldType.CLOSED_KAN, own)
    verdict = _standing(field, move, _without(me.hand, own), [*melds, meld], len(field.threats))
    points, danger = verdict.points - price(view, view.seat, move), 0.0
    if len(view.indicators) < rules.most_indicators:
        at_stake = max(field.stakes.others_win, 0) + 4 * field.drawn_risk
        points += _NEW_DORA * (verdict.points * (1.3 if me.closed else 0.8) - 1.2 * at_stake)
    if rules.after_kan:
        points += _KAN_INCOME[move.verb] * (move.verb is not Verb.ADDED_KAN or move.tiles[0] == me.drawn)
    if move.verb is Verb.ADDED_KAN:
        points, danger = points - field.risk[kind], field.danger[kind]
    return verdict._replace(points=points, danger=danger)


def _without(tiles: Sequence[Tile], gone: Sequence[Tile]) -> list[Tile]:
    rest = list(tiles)
    for tile in gone:
        rest.remove(tile)
    return rest
