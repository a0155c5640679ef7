"""A hand's distance from ready, counted exactly: only with tiles that the rule set has, and waits that it allows."""

from collections.abc import Sequence

from engine.melds import Meld
from engine.players.progress import Progress, held, kinds_in, nearer, quads, toward_orphans, toward_pairs, toward_sets
from engine.players.routes import any_hand
from engine.rules import Rules
from engine.shanten import ONE, Counts, copies, count
from engine.tiles import Kind


class StepCounter:
    """For the concealed tiles beside these melds."""

    def __init__(self, rules: Rules, melds: Sequence[Meld], void: int | None = None) -> None:
        self._route = any_hand(rules, melds, void)
        self._kinds = sorted(rules.kinds)
        # Melded copies count against a wait only under some rules (M22).
        self._laid = count(tile for meld in melds for tile in meld.tiles) if rules.melds_use_up_waits else 0

    def steps(self, counts: Counts) -> int:
        """For a hand that has not drawn. 0 is ready."""
        steps = self._by_shape(counts)
        may_be_stuck = steps == 0 or (steps == 1 and quads(counts + self._laid))
        if self._laid and may_be_stuck and not any(self._helps(counts, kind, steps) for kind in self._kinds):
            return steps + 1
        return steps

    def is_complete(self, counts: Counts) -> bool:
        return self._by_shape(counts) < 0

    def helpful(self, counts: Counts) -> list[Kind]:
        """The draws that bring it nearer; when it is ready, its waits."""
        steps = self.steps(counts)
        return [kind for kind in self._kinds if self._helps(counts, kind, steps)]

    def _helps(self, counts: Counts, kind: Kind, steps: int) -> bool:
        if copies(counts + self._laid, kind) == 4:
            return False
        drawn = counts + ONE[kind]
        if self._by_shape(drawn) >= steps:
            return False
        if steps == 0 or not self._laid:
            return True
        after = (drawn - ONE[discard] for discard in kinds_in(held(drawn)))
        return any(self._by_shape(each) < steps and self.steps(each) < steps for each in after)

    def _by_shape(self, counts: Counts) -> int:
        return self.progress(counts)[0]

    def progress(self, counts: Counts) -> Progress:
        """Unlike a player, it does not pass over seven pairs or thirteen orphans that are far off."""
        route = self._route
        found = toward_sets(counts, route.parts, route.sets)
        if route.seven_pairs:
            found = nearer(found, toward_pairs(counts, route.seven_pairs, route.quad_pairs))
        if route.orphans:
            found = nearer(found, toward_orphans(counts))
        return found
