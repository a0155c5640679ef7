"""Holds the coach's advice against the scorer and the referee's own counting."""

from collections import Counter
from dataclasses import replace

from engine.coach import advise
from engine.coach.comparison import Edge, edge
from engine.play.moves import DISCARDS, RIICHIS, Verb
from engine.play.waits import outlook, prospect, unseen
from engine.rules import Length
from engine.scoring.winning_hand import Riichi
from engine.shanten import ONE, shanten
from engine.simulation import Simulation
from engine.tiles import kind_of, spell, tile_of
from engine.variants.mix import compose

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
    simulation = Simulation(compose(name, Length.HAND), ["normal", "easy", "normal", "easy"], seed)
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
            check_goal(view, advice, where)
            checked["yaku"] += len(advice.yaku)
        if advice.move.verb in DISCARDS:
            check_shape(view, advice, where)
    for other in others:
        if best.points > other.points:
            reason = edge(best, other)
            assert TRUE_OF.get(reason, lambda *_: True)(best, other), (reason, best, other)
            checked[str(reason)] += 1
    return checked


def check_goal(view, advice, where):
    """One win has all the yaku that are named, and needs no tile that is gone."""
    goal, rules = advice.goal, view.rules
    assert set(advice.yaku) <= {item.name for item in rules.value(rules, goal).yaku}, where
    assert set(view.me.melds) <= set(goal.melds) or advice.move.verb is Verb.ADDED_KAN, where
    assert goal.closed or not goal.riichi, where
    owned = Counter(map(kind_of, [*view.me.hand, *(tile for meld in view.me.melds for tile in meld.tiles)]))
    if advice.move.verb in (Verb.CHI, Verb.PON, Verb.KAN):
        owned[kind_of(view.offer)] += 1
    for tile in advice.move.tiles if advice.move.verb in DISCARDS else [advice.then] if advice.then else []:
        owned[kind_of(tile)] -= 1
    wanted, left = Counter(map(kind_of, goal.tiles)) - owned, unseen(view)
    if advice.steps == 0:
        assert wanted == {kind_of(goal.tile): 1}, where
    if advice.steps or advice.unseen:
        assert all(left[kind] >= number for kind, number in wanted.items()), where


def check_shape(view, advice, where):
    (tile,), rules, me = advice.move.tiles, view.rules, view.me
    seen = outlook(view, tile)
    assert (advice.steps == 0) == bool(seen.waits), where
    if advice.steps:
        if len(rules.kinds) == 34 and not rules.melds_use_up_waits:
            assert advice.steps == shanten(me.counts - ONE[kind_of(tile)], len(me.melds), rules.quad_pairs), where
        return
    assert list(advice.helpful) == [(wait.kind, wait.unseen) for wait in seen.waits], where
    assert advice.furiten == seen.furiten, where
    rest = list(me.hand)
    rest.remove(tile)
    riichi = me.riichi or Riichi(advice.move.verb in RIICHIS)
    live = [wait.kind for wait in seen.waits if wait.unseen]
    wins = [replace(prospect(view, view.seat, tuple(rest), tile_of(kind), tsumo=True), riichi=riichi) for kind in live]
    if any(rules.value(rules, win) for win in wins):
        assert advice.yaku, where
