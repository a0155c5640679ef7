"""Which routes a hand should keep in mind, and what it is worth after each discard."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.players.progress import FAR, tripled
from engine.players.routes import HONOUR_KINDS, Route, measure, upgrades, without_pairs
from engine.players.search.estimate import either, estimate, promise
from engine.players.search.lines import Search
from engine.players.search.racing import RacingHand
from engine.shanten import ONE, Counts
from engine.tiles import Kind

Discard = Kind | None  # None where the hand has none to make

DEEPEST = 2  # steps from ready that are searched
_SEARCHED = (14, 6, 4)  # discards, by steps from ready
_STEPS_BACK_SEARCHED = 2
_OTHER_ROUTES = 2
_STEP_BACK = 0.5  # what is left of a side route's worth once a tile that it needs is gone
_UNSEARCHED = 0.85  # of its worth by its looks, for a discard that was not searched
_MENDED = 3  # discards
_TIME_TO_MEND = 4  # draws
_REGRET = 0.85  # a search flatters a wide hand, and so a step back
_HOPELESS = 150  # a turn's risk in points, beyond which a far hand is not worth a search
_TINY = 1e-9


class Plan(NamedTuple):
    worth: float
    route: Route
    search: Search | None = None
    in_riichi: float | None = None  # the worth of declaring it now; `worth` is then that of staying quiet


class Planner:
    def __init__(self, hand: RacingHand) -> None:
        self.hand = hand
        self.anything = hand.anything
        self.main = without_pairs(self.anything, hand.counts)
        self.main_steps = self.main.distance(hand.counts)
        self.depth = 1 if hand.waiting_cost > _HOPELESS else DEEPEST

        near = self._near()
        # The search of every hand finds the yaku that cost no extra step.
        on_the_way = [route for route in near if route.distance(hand.counts) <= self.main_steps <= self.depth]
        self.covered = on_the_way[:_OTHER_ROUTES]
        self.others = [route for route in near if route not in on_the_way][:_OTHER_ROUTES]
        if self.main is not self.anything:
            self.others.append(self.anything)

        valued_sets = tripled(hand.counts + hand.frame.laid) & hand.frame.valued
        can_win_open = bool(valued_sets) or not hand.field.style.needs_yaku
        self.calls = can_win_open or bool(on_the_way) or not hand.frame.closed
        self.sees_a_yaku = can_win_open or bool(near)

    def plans(self, discards: Sequence[Discard]) -> dict[Discard, Plan]:
        ways = {route: self._along(route, discards) for route in (self.main, *self.others)}
        found = {}
        for discard in discards:
            best, *rest = sorted((way[discard] for way in ways.values()), key=lambda plan: -plan.worth)
            worth = either(best.worth, rest[0].worth) if rest else best.worth
            found[discard] = best._replace(worth=worth, in_riichi=ways[self.anything][discard].in_riichi)
        return found

    def after(self, discard: Discard) -> Counts:
        if discard is None:
            return self.hand.counts
        return self.hand.counts - ONE[discard]

    def _near(self) -> list[Route]:
        """The routes to a yaku that the hand may yet gain, the most promising first."""
        hand = self.hand
        worths = {}
        for route in hand.near:
            is_had = route.parts == self.anything.parts or route.required & HONOUR_KINDS & tripled(hand.counts)
            if not is_had:
                steps, helpful, spare = measure(route, hand.counts)
                worths[route] = estimate(hand, route, hand.counts, (max(steps, 0), helpful, spare))
        return sorted((route for route in worths if worths[route] > 0), key=lambda route: -worths[route])

    def _along(self, route: Route, discards: Sequence[Discard]) -> dict[Discard, Plan]:
        steps, _, spare = measure(route, self.hand.counts)
        least = max(steps, 0)
        allowed = [each for each in discards if route is self.main or each is None or spare & ONE[each]]
        looks = {each: self._looks(route, self.after(each)) for each in allowed}
        plans = self._searched(route, least, looks)

        # The rest are judged by their looks, trusted no further than the search bore looks out.
        trust = min([1.0, *(plan.worth / looks[each] for each, plan in plans.items() if looks[each] > 0)])
        steps_back = [each for each in allowed if route.distance(self.after(each)) > least]
        passed_over = _UNSEARCHED if least <= self.depth else 1
        for each in allowed:
            if each not in plans and each not in steps_back:
                plans[each] = Plan(looks[each] * trust * passed_over, route)

        # Looks flatter a wide hand, so only a search may prefer a step back.
        flattery = 1.0
        if plans:
            best = max([_TINY, *(looks[each] for each in plans)])
            widest = max([_TINY, *(looks[each] for each in steps_back)])
            flattery = min(best / widest, 1)
        trust *= _UNSEARCHED * flattery
        for each in steps_back:
            plans.setdefault(each, Plan(looks[each] * trust, route))

        broken = Plan(_STEP_BACK * max((plan.worth for plan in plans.values()), default=0), route)
        return {each: plans.get(each, broken) for each in discards}

    def _looks(self, route: Route, counts: Counts) -> float:
        progress = measure(route, counts)
        if progress[0] >= FAR - 1:
            return 0.0
        worth = estimate(self.hand, route, counts, progress)
        if route is self.main:
            for other in self.covered:
                worth = max(worth, estimate(self.hand, other, counts, measure(other, counts)))
        return worth * promise(self.hand, route, counts, progress)

    def _ranked(self, worths: Mapping[Discard, float]) -> list[Discard]:
        """Best first, once each one's risk is taken off."""
        risk = self.hand.field.risk
        return sorted(worths, key=lambda each: (0 if each is None else risk[each]) - worths[each])

    def _searched(self, route: Route, least: int, looks: dict[Discard, float]) -> dict[Discard, Plan]:
        """The discards that keep the pace, and then any step back that looks as good as the best of them."""
        if least > self.depth:
            return {}
        ranked = self._ranked(looks)
        calls = self.calls or bool(route.yaku)

        def leaving(steps: int) -> list[Discard]:
            return [each for each in ranked if route.distance(self.after(each)) == steps]

        search = Search(self.hand, route, least, calls=calls)
        plans = {each: self._plan(search, each) for each in leaving(least)[: _SEARCHED[least]]}
        if least <= 1 and self.depth == DEEPEST and self.hand.race.draws > _TIME_TO_MEND:
            plans = self._mended(search, plans)
        if least < self.depth:
            best = max((max(plan.worth, plan.in_riichi or 0) for plan in plans.values()), default=0)
            search = Search(self.hand, route, least + 1, calls=calls)
            for each in leaving(least + 1)[:_STEPS_BACK_SEARCHED]:
                if looks[each] > 0.8 * best:
                    plan = self._plan(search, each)
                    plans[each] = plan._replace(worth=_REGRET * plan.worth)
        return plans

    def _plan(self, search: Search, discard: Discard, *, mended: bool = False) -> Plan:
        hand = self.hand
        route = search.route
        counts = self.after(discard)
        progress = measure(route, counts)
        steps, helpful, _ = progress
        in_riichi = None
        if steps:
            worth = search.worth(counts)
        else:
            worth, in_riichi = hand.ready(counts, helpful, False, search.tempo)
        if mended:
            worth = search.mended(counts, worth, upgrades(route, counts, progress))
        worth *= promise(hand, route, counts, progress, mended=mended)
        return Plan(worth, route, search, in_riichi if hand.may_riichi else None)

    def _mended(self, search: Search, plans: dict[Discard, Plan]) -> dict[Discard, Plan]:
        """Searches the upgrades of the best few, and keeps the rest in proportion."""
        before = {each: plan.worth for each, plan in plans.items()}
        best = {each: self._plan(search, each, mended=True) for each in self._ranked(before)[:_MENDED]}
        share = min((plan.worth / before[each] for each, plan in best.items() if before[each] > 0), default=1)
        return {each: plan._replace(worth=plan.worth * share) for each, plan in plans.items()} | best
