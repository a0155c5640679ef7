"""Holds each claim of the coach against the scorer and the referee's own counting."""

from collections import Counter
from dataclasses import replace

from engine.coach import Wins, advise, hint
from engine.coach.comparison import Edge, edge
from engine.play.fees import is_allowed, price
from engine.play.moves import CALLS, DISCARDS, RIICHIS, RON, TSUMO, Verb
from engine.play.waits import outlook, prospect, unseen
from engine.rules import Length
from engine.scoring.dora import dora_kinds
from engine.scoring.winning_hand import Riichi
from engine.shanten import ONE, shanten
from engine.simulation import Simulation
from engine.tiles import NORTH, is_red, kind_of, spell, suit_of, tile_of
from engine.variants.mix import compose

KANS = (Verb.KAN, Verb.CLOSED_KAN, Verb.ADDED_KAN)


def percent(chance):
    return round(100 * chance)


def can_ron_on(advice):
    return {each.kind for each in advice.helpful if each.wins is Wins.ANY_WAY}


def lets_go(advice):
    """The tiles that leave the hand and lie in no meld."""
    if advice.then is not None:
        return [advice.then]
    return advice.move.tiles if advice.move.verb in (*DISCARDS, Verb.EXCHANGE) else []


def dora_gained(view, advice):
    doras = dora_kinds(view.rules, view.indicators)
    taken = [view.offer] if advice.move.verb in CALLS else []
    gained, lost = (
        sum(doras.count(kind_of(tile)) + is_red(tile) for tile in each) for each in (taken, lets_go(advice))
    )
    return gained - lost + (advice.move.verb is Verb.PULL)


def void_shed(view, advice):
    if advice.planned:
        return sum(suit_of(kind_of(tile)) == view.me.void for tile in lets_go(advice))
    suit = suit_of(kind_of(advice.move.tiles[0])) if advice.move.suit is None else advice.move.suit
    return -sum(suit_of(kind_of(tile)) == suit for tile in view.me.hand)


# What each reason says of a better move `a` and another `b`, as a player would check it
TRUE_OF = {
    Edge.WINS: lambda view, a, b: a.move in (RON, TSUMO),
    Edge.HOLDS_OUT: lambda view, a, b: b.move == RON and not view.rules.furiten,
    Edge.REDEAL: lambda view, a, b: a.move.verb is Verb.ABORT,
    Edge.PLAYS_ON: lambda view, a, b: b.move.verb is Verb.ABORT,
    Edge.MAY_WIN: lambda view, a, b: any(wait.has_yaku for wait in outlook(view).waits),
    Edge.SHIELDS: lambda view, a, b: a.move.verb is Verb.LOCK,
    Edge.RIICHI_FOR_YAKU: lambda view, a, b: a.move.verb in RIICHIS and can_ron_on(a) > can_ron_on(b),
    Edge.RIICHI_FOR_VALUE: lambda view, a, b: a.move.verb in RIICHIS and a.value > b.value,
    Edge.SAFER: lambda view, a, b: percent(a.danger) < percent(b.danger),
    Edge.CHEAPER_LOSS: lambda view, a, b: a.danger and a.risk / a.danger < b.risk / b.danger,
    Edge.SHEDS_VOID: lambda view, a, b: void_shed(view, a) > void_shed(view, b),
    Edge.HAS_YAKU: lambda view, a, b: (a.yaku or a.detour) and not (b.yaku or b.detour),
    Edge.NO_FURITEN: lambda view, a, b: b.furiten and a.steps == 0 and not a.furiten,
    Edge.NEARER: lambda view, a, b: a.steps < b.steps,
    Edge.WIDER: lambda view, a, b: a.steps == b.steps and a.unseen > b.unseen,
    Edge.LIKELIER: lambda view, a, b: percent(a.win_chance) > percent(b.win_chance),
    Edge.MORE_DORA: lambda view, a, b: dora_gained(view, a) > dora_gained(view, b),
    Edge.BIGGER: lambda view, a, b: a.value > b.value and abs(a.win_chance - b.win_chance) < 0.03,
    Edge.RARER_BUT_BIGGER: lambda view, a, b: a.value > b.value and percent(a.win_chance) < percent(b.win_chance),
    Edge.READY_AT_DRAW: lambda view, a, b: a.steps == 0 < b.steps,
    Edge.UNCOMMITTED: lambda view, a, b: b.move.verb in RIICHIS and a.move.verb not in RIICHIS,
    Edge.STAYS_CLOSED: lambda view, a, b: view.me.closed and b.move.verb in CALLS and a.move.verb not in CALLS,
    Edge.SAFER_LATER: lambda view, a, b: a.fold_risk < b.fold_risk and a.move.verb not in RIICHIS,
    Edge.PAID_KAN: lambda view, a, b: a.move.verb in KANS and view.rules.after_kan,
    Edge.NEW_DORA: lambda view, a, b: a.move.verb in KANS and view.rules.kan_dora,
    Edge.NO_NEW_DORA: lambda view, a, b: b.move.verb in KANS and a.move.verb not in KANS and view.rules.kan_dora,
    Edge.NO_FEE: lambda view, a, b: price(view, view.seat, a.move) == 0 < price(view, view.seat, b.move),
    Edge.MORE_UPGRADES: lambda view, a, b: a.upgrades > b.upgrades,
    Edge.HIDES_MORE: lambda view, a, b: view.rules.has_glass and a.helpful == b.helpful,
    Edge.UNCLEAR: lambda view, a, b: True,
}


def check_hand(name, seed, every=1):
    """Plays one hand, and checks each move of every so many decisions. Counts what it checked."""
    simulation = Simulation(compose(name, Length.HAND), ["normal", "easy", "strong", "easy"], seed)
    game, checked = simulation.game, Counter()
    for turn, _ in enumerate(simulation.steps()):
        for seat, moves in game.questions.items() if turn % every == 0 else ():
            checked += check_decision(game.view(seat), moves)
    return checked


def check_decision(view, moves):
    best, *others = ranked = advise(view, moves)
    checked = Counter(decisions=1, moves=len(ranked))
    for advice in ranked:
        where = (view.rules.name, spell(view.me.hand), str(advice.move), advice.yaku)
        if advice.yaku and advice.steps >= 0:
            check_goal(view, advice, advice, where)
            checked["yaku"] += len(advice.yaku)
        if advice.detour:
            assert advice.detour.steps > advice.steps, where
            check_goal(view, advice, advice.detour, where)
            checked["detours"] += 1
        if advice.move.verb in DISCARDS:
            check_shape(view, advice, where)
        if advice.folds:
            check_fold(advice, ranked, where)
            checked["folds"] += 1
    for other in others:
        reason = edge(best, other)
        assert TRUE_OF[reason](view, best, other), (reason, spell(view.me.hand), best, other)
        checked[str(reason)] += 1
    check_hint(ranked)
    return checked


def check_hint(ranked):
    said = hint(ranked)
    best = said.best
    assert best is ranked[0] is said.shown[0]
    if said.other:
        assert said.other in said.shown[1:] and edge(best, said.other) is not Edge.UNCLEAR
    if said.is_quickest:
        discards = [each for each in ranked if each.move.verb in DISCARDS]
        assert all((each.steps, -each.unseen) >= (best.steps, -best.unseen) for each in discards)
    if best.move.verb in RIICHIS:
        assert said.other, ("a riichi with no reason", ranked[:3])


def check_fold(advice, ranked, where):
    """It is a discard that steps back, and no tile is safer."""
    discards = [each for each in ranked if each.move.verb in DISCARDS]
    assert advice.move.verb is Verb.DISCARD and advice.steps > min(each.steps for each in discards), where
    assert all(percent(advice.danger) <= percent(each.danger) for each in discards), where


def check_goal(view, advice, aim, where):
    """One win has all the yaku that are named, is as near as is said, and needs no tile that is gone."""
    goal, rules = aim.goal, view.rules
    assert set(aim.yaku) <= {item.name for item in rules.value(rules, goal).yaku}, where
    assert set(view.me.melds) <= set(goal.melds) or advice.move.verb is Verb.ADDED_KAN, where
    assert goal.closed or not goal.riichi, where
    owned = Counter(map(kind_of, [*view.me.hand, *(tile for meld in view.me.melds for tile in meld.tiles)]))
    if advice.move.verb in CALLS:
        owned[kind_of(view.offer)] += 1
    if advice.move.verb is Verb.PULL:
        owned[NORTH] -= 1
    owned.subtract(map(kind_of, lets_go(advice)))
    wanted, left = Counter(map(kind_of, goal.tiles)) - owned, unseen(view)
    assert wanted.total() == aim.steps + 1, where
    if aim is advice:
        assert set(wanted) <= {each.kind for each in advice.helpful}, where
    if aim.steps or any(each.unseen for each in advice.helpful):
        assert all(left[kind] >= number for kind, number in wanted.items()), where


def check_shape(view, advice, where):
    (tile,), rules, me = advice.move.tiles, view.rules, view.me
    seen = outlook(view, tile)
    assert (advice.steps == 0) == bool(seen.waits), where
    if advice.steps:
        if len(rules.kinds) == 34 and not rules.melds_use_up_waits:
            assert advice.steps == shanten(me.counts - ONE[kind_of(tile)], len(me.melds), rules.quad_pairs), where
        return
    assert [(each.kind, each.unseen) for each in advice.helpful] == [wait[:2] for wait in seen.waits], where
    assert advice.furiten == seen.furiten, where
    rest = list(me.hand)
    rest.remove(tile)
    riichi = me.riichi or Riichi(advice.move.verb in RIICHIS)
    may_ron = not seen.furiten and (riichi or is_allowed(view, view.seat, RON))
    for wait in advice.helpful:
        by_ron, by_tsumo = (
            rules.value(
                rules, replace(prospect(view, view.seat, (*rest,), tile_of(wait.kind), tsumo=how), riichi=riichi)
            )
            for how in (False, True)
        )
        assert (wait.wins is Wins.ANY_WAY) == bool(by_ron and may_ron), where
        assert (wait.wins is Wins.NEVER) == (not by_tsumo), where
    assert advice.yaku or not advice.unseen, where
