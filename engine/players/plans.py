"""Which routes a hand should keep in mind, and what it is worth after each discard."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.players.estimate import either, estimate, promise, upgrades
from engine.players.progress import FAR, paired
from engine.players.routes import SUITS, Route, routes_with, without_pairs
from engine.players.search import Hand, Search, measure
from engine.shanten import ONE, Counts
from engine.tiles import Kind

Discard = Kind | None  # None where the hand has none to make

DEEPEST = 2  # steps from ready that are searched
_SEARCHED = (14, 6, 4)  # discards, by steps from ready
_OTHER_ROUTES = 2
_STEP_BACK = 0.5  # what is left of a side route's worth once a tile that it needs is gone
_UNSEARCHED = 0.85
_MENDED, _TIME_TO_MEND = 3, 4  # discards; draws
_REGRET = 0.85  # a search flatters a wide hand, and so a step back
_FLUSHES = ("honitsu", "chinitsu", "one-suit")
_HOPELESS = 150  # a turn's risk in points, beyond which a far hand is not worth a search


class Plan(NamedTuple):
    worth: float
    route: Route
    search: Search | None = None
    in_riichi: float | None = None  # the worth of declaring it now; `worth` is then that of staying quiet


class Planner:
    def __init__(self, hand: Hand) -> None:
        view = hand.field.view
        self.hand = hand
        self.anything, *named = routes_with(view, view.seat, hand.melds)
        self.steps = measure(self.anything, hand.counts)[0]
        self.main = without_pairs(self.anything, hand.counts)
        self.main_steps = measure(self.main, hand.counts)[0]
        self.depth = 1 if hand.waiting_cost > _HOPELESS else DEEPEST
        near = self._near(named)
        # The search of every hand finds the yaku that cost no extra step.
        level = [route for route in near if measure(route, hand.counts)[0] <= self.main_steps <= self.depth]
        self.covered = level[:_OTHER_ROUTES]
        self.others = [route for route in near if route not in level][:_OTHER_ROUTES]
        self.others += [self.anything] * (self.main is not self.anything)
        whole = hand.counts + hand.frame.laid
        secured = (whole >> 2 | whole >> 1 & whole) & hand.frame.valued
        self.calls = bool(level or secured or not hand.frame.closed or not view.rules.riichi)
        self.sees_a_yaku = bool(near or secured or not view.rules.riichi)

    def plans(self, discards: Sequence[Discard]) -> dict[Discard, Plan]:
        ways = {route: self._along(route, discards) for route in (self.main, *self.others)}
        found = {}
        for discard in discards:
            best, *rest = sorted((way[discard] for way in ways.values()), key=lambda plan: -plan.worth)
            worth = either(best.worth, rest[0].worth) if rest else best.worth
            found[discard] = best._replace(worth=worth, in_riichi=ways[self.anything][discard].in_riichi)
        return found

    def _near(self, named: Sequence[Route]) -> list[Route]:
        """The most promising first."""
        hand, counts, found = self.hand, self.hand.counts, []
        reach = max(self.main_steps, 0) + (1 if hand.frame.closed else 2)
        tiles, pairs = len(hand.tiles), paired(counts)
        for route in named:
            most = reach + (route.yaku in _FLUSHES and self.steps > 0)
            if route.needs & SUITS[3]:
                copies = hand.copies[(route.needs.bit_length() - 1) // 3]
                if copies >= 3 or copies < 1 + hand.frame.closed:
                    continue
            elif route.parts == self.anything.parts:  # it has that yaku whatever comes
                continue
            if route.lacks(counts) > 2 or route.strays(counts) > most + tiles % 3 - 1:
                continue
            if not route.has_runs and pairs.bit_count() < route.sets - 1 + hand.frame.closed:
                continue
            if (progress := measure(route, counts))[0] <= most:
                found.append((estimate(hand, route, counts, (max(progress[0], 0), *progress[1:])), route))
        return [route for worth, route in sorted(found, key=lambda pair: -pair[0]) if worth > 0]

    def _along(self, route: Route, discards: Sequence[Discard]) -> dict[Discard, Plan]:
        hand, main = self.hand, route is self.main
        least, _, spare = measure(route, hand.counts)
        kept = [each for each in discards if main or each is None or spare & ONE[each]]
        looks = {each: self._looks(route, self.after(each)) for each in kept}
        plans = self._searched(route, max(least, 0), looks)
        trust = min([plans[each].worth / looks[each] for each in plans if looks[each] > 0] + [1.0])
        behind = [each for each in kept if measure(route, self.after(each))[0] > max(least, 0)]
        for each in kept:
            if each not in plans and each not in behind:
                plans[each] = Plan(looks[each] * trust * (_UNSEARCHED if least <= self.depth else 1), route)
        # Looks flatter a wide hand, so only a search may prefer a step back.
        widest, best = (max([looks[each] for each in some] + [1e-9]) for some in (behind, plans))
        trust *= _UNSEARCHED * (min(best / widest, 1) if plans else 1)
        plans = {each: Plan(looks[each] * trust, route) for each in behind} | plans
        rest = Plan(_STEP_BACK * max((plan.worth for plan in plans.values()), default=0), route)
        return {each: plans.get(each, rest) for each in discards}

    def _looks(self, route: Route, counts: Counts) -> float:
        if (progress := measure(route, counts))[0] >= FAR - 1:
            return 0.0
        worth = estimate(self.hand, route, counts, progress)
        for other in self.covered if route is self.main else ():
            worth = max(worth, estimate(self.hand, other, counts, measure(other, counts)))
        return worth * promise(self.hand, route, counts, progress)

    def _searched(self, route: Route, least: int, looks: dict[Discard, float]) -> dict[Discard, Plan]:
        """The discards that keep the pace, and then any step back that looks as good as the best of them."""
        hand, risk, plans = self.hand, self.hand.field.risk, dict[Discard, Plan]()
        ranked = sorted(looks, key=lambda each: (0 if each is None else risk[each]) - looks[each])
        for steps in range(least, min(least + 1, self.depth) + 1):
            chosen = [each for each in ranked if measure(route, self.after(each))[0] == steps][: _SEARCHED[steps]]
            if steps > least:
                bar = max((max(plan.worth, plan.in_riichi or 0) for plan in plans.values()), default=0)
                chosen = [each for each in chosen[:2] if looks[each] > 0.8 * bar]
            search = Search(hand, route, steps, calls=self.calls or bool(route.yaku))
            found = {each: self._plan(search, each) for each in chosen}
            if steps > least:
                found = {each: plan._replace(worth=_REGRET * plan.worth) for each, plan in found.items()}
            elif steps <= 1 and self.depth == DEEPEST and hand.race.draws > _TIME_TO_MEND:
                found = self._mended(search, found)
            plans |= found
        return plans

    def _plan(self, search: Search, discard: Discard, *, mended: bool = False) -> Plan:
        hand, route, counts = self.hand, search.route, self.after(discard)
        progress, riichi = measure(route, counts), None
        if progress[0]:
            worth = search.worth(counts)
        else:
            worth, riichi = hand.ready(counts, progress[1], False, search.tempo)
        if mended:
            worth = search.mended(counts, worth, upgrades(route, counts, progress))
        worth *= promise(hand, route, counts, progress, mended=mended)
        return Plan(worth, route, search, riichi if hand.may_riichi else None)

    def _mended(self, search: Search, plans: dict[Discard, Plan]) -> dict[Discard, Plan]:
        """Searches the upgrades of the best few, and keeps the rest in proportion."""
        risk = self.hand.field.risk
        ranked = sorted(plans, key=lambda each: (0 if each is None else risk[each]) - plans[each].worth)
        best = {each: self._plan(search, each, mended=True) for each in ranked[:_MENDED]}
        share = min((plan.worth / plans[each].worth for each, plan in best.items() if plans[each].worth > 0), default=1)
        return {each: plan._replace(worth=plan.worth * share) for each, plan in plans.items()} | best

    def after(self, discard: Discard) -> Counts:
        return self.hand.counts - (0 if discard is None else ONE[discard])
