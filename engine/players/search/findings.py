"""What the search makes of each option."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine.play.moves import PULL, Verb
from engine.play.waits import in_void_suit
from engine.players.options import KANS, Option, without_tiles
from engine.players.search.plans import Plan, Planner
from engine.players.search.racing import RacingHand
from engine.tiles import Tile

_NEW_DORA = 0.2  # what a kan's indicator adds to every hand
_KAN_INCOME = {Verb.KAN: 1500, Verb.CLOSED_KAN: 4000, Verb.ADDED_KAN: 1500}  # where kans are paid
_EXPOSED = 50  # points that each call costs a hand that is not ready, since it has fewer tiles to fold with
_AIMLESS = 200  # points for a call with no yaku in sight
_LATE = 5  # draws; with so few left, being ready at the end is aim enough
_VOID_KEPT = 400  # a tile of the void suit only grows harder to shed


class Finding(NamedTuple):
    worth: float  # once its tile has passed
    planner: Planner
    plan: Plan  # with the worth of the hand alone, before what the move costs


def findings(options: Sequence[Option]) -> list[Finding]:
    found = []
    for hand, group in groupby(options, key=lambda option: option.hand):
        own = list(group)
        planner = Planner(RacingHand(hand))
        plans = planner.plans(list(dict.fromkeys(option.kind for option in own)))
        for option in own:
            plan = plans[option.kind]
            worth = _worth(option, plan)
            found.append(Finding(worth - _cost(option, planner, worth), planner, plan._replace(worth=worth)))
    return found


def _worth(option: Option, plan: Plan) -> float:
    if plan.in_riichi is None:
        return plan.worth
    if option.riichi:
        return plan.in_riichi
    if option.discard is None:  # it can be declared after the draw
        return max(plan.worth, 0.95 * plan.in_riichi)
    return plan.worth


def _cost(option: Option, planner: Planner, worth: float) -> float:
    """What the move costs that the search of its hand does not see."""
    hand = planner.hand
    if option.move.verb in KANS:
        return -_kan_gain(option, hand, worth)
    if option.move == PULL and not option.riichi:  # a discard must still follow
        return min(map(hand.field.risk_of, hand.tiles))
    if option.discard is None or option.riichi:
        return 0.0

    field = hand.field
    kept = without_tiles(hand.tiles, [option.discard])
    # Being left with less safe tiles. The better the hand, the less often it folds.
    cost = (field.fold_cost(kept, option.kind) - field.fold_cost(field.view.me.hand)) / (1 + max(worth, 0) / 1000)
    if _keeps_void(hand, option.discard):
        cost += _VOID_KEPT
    if option.move.verb in (Verb.CHI, Verb.PON):
        if field.rules.riichi:  # there may be one to fold to
            cost += _EXPOSED * min(max(hand.steps, 0), 2)
        if not planner.sees_a_yaku and hand.race.draws > _LATE:
            cost += _AIMLESS
    return cost


def _keeps_void(hand: RacingHand, discard: Tile) -> bool:
    me = hand.field.view.me
    if me.void is None or in_void_suit(me, discard):
        return False
    return any(in_void_suit(me, tile) for tile in hand.tiles)


def _kan_gain(option: Option, hand: RacingHand, worth: float) -> float:
    field = hand.field
    view = field.view
    gain = 0.0
    if field.rules.kan_dora and len(view.indicators) < field.rules.most_indicators:
        ours = worth * (1.3 if view.me.closed else 0.8)
        theirs = max(field.stakes.abort(), 0) + 4 * field.drawn_risk
        gain += _NEW_DORA * (ours - 1.2 * theirs)
    if option.is_paid_kan:
        gain += _KAN_INCOME[option.move.verb]
    return gain
