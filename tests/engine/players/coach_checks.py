"""Holds each claim of the coach against the scorer and the referee's own counting."""

from collections import Counter
from dataclasses import replace

from engine.coach import Wins, advise
from engine.coach.comparison import Edge, edge
from engine.play.fees import is_allowed
from engine.play.moves import CALLS, DISCARDS, RIICHIS, RON, Verb
from engine.play.waits import outlook, prospect, unseen
from engine.rules import Length
from engine.scoring.winning_hand import Riichi
from engine.shanten import ONE, shanten
from engine.simulation import Simulation
from engine.tiles import NORTH, kind_of, spell, tile_of
from engine.variants.mix import compose


def percent(chance):
    return round(100 * chance)


def lets_go(advice):
    """The tiles that leave the hand and lie in no meld."""
    if advice.then is not None:
        return [advice.then]
    return advice.move.tiles if advice.move.verb in (*DISCARDS, Verb.EXCHANGE) else []


TRUE_OF = {
    Edge.SAFER: lambda better, other: better.danger < other.danger,
    Edge.NEARER: lambda better, other: better.steps < other.steps,
    Edge.WIDER: lambda better, other: better.unseen > other.unseen,
    Edge.LIKELIER: lambda better, other: better.win_chance > other.win_chance,
    Edge.BIGGER: lambda better, other: better.winnings > other.winnings,
    Edge.READY_AT_DRAW: lambda better, other: better.steps == 0 < other.steps,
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
        assert TRUE_OF.get(reason, lambda *_: True)(best, other), (reason, spell(view.me.hand), best, other)
        checked[str(reason)] += 1
    return checked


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
