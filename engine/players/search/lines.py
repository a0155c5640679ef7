"""What a hand that is near is worth along one route, by searching every way to a win."""

from engine.players.pace import pace
from engine.players.progress import Mask, kinds_in
from engine.players.routes import Route, measure
from engine.players.search.racing import CONVENIENT, RacingHand
from engine.shanten import ONE, Counts, copies
from engine.tiles import Kind

_WIDEST = 1.3  # the most by which a narrow hand mends its shape while it waits

Way = tuple[float, float, Counts, bool]  # its worth, its rate, the hand that it leads to, and whether that is open


class Search:
    """Each draw or call that helps, then the best discard, until the hand is ready.

    A call is taken as a draw that opens the hand, so open and closed hands share their shapes.
    """

    def __init__(self, hand: RacingHand, route: Route, steps: int, *, calls: bool) -> None:
        self.hand = hand
        self.route = route
        self.calls = calls
        self.tempo = pace(hand.race, steps)
        # By the counts, with one more bit for an opened hand: before a draw, and after it
        self._standing: dict[int, float] = {}
        self._drawn: dict[int, tuple[float, Counts]] = {}

    def worth(self, counts: Counts, opened: bool = False) -> float:
        key = counts << 1 | opened
        if (found := self._standing.get(key)) is None:
            steps, helpful, _ = measure(self.route, counts)
            if steps:
                found = self._unready(counts, steps, helpful, opened)
            else:
                found = max(self.hand.ready(counts, helpful, opened, self.tempo))
            self._standing[key] = found
        return found

    def mended(self, counts: Counts, worth: float, upgrades: Mask) -> float:
        """The hand's worth once the draws that better it without bringing it nearer are counted too."""
        field = self.hand.field
        steps, helpful, _ = measure(self.route, counts)
        _, drag = self.tempo.stages[steps]
        rate = drag + sum([self._arrival(kind, by_ron_too=steps == 0) for kind in kinds_in(helpful)])
        better = []
        for kind in kinds_in(upgrades):
            if field.left[kind]:
                gain, _ = self._best_discard(counts + ONE[kind], steps + 1, False)
                better.append((gain, kind))
        for gain, kind in sorted(better, reverse=True):
            if gain > worth:
                more = self._arrival(kind)
                worth = (worth * rate + gain * more) / (rate + more)
                rate += more
        return worth

    def _arrival(self, kind: Kind, *, by_ron_too: bool = False) -> float:
        """The rate at which the kind comes."""
        field = self.hand.field
        each = field.drawn[kind] + field.offers.to_a_quiet_hand[kind] if by_ron_too else field.drawn[kind]
        return field.left[kind] * each

    def likeliest(self, counts: Counts) -> tuple[Counts, bool]:
        """The ready hand that the best line leads to, and whether a call opens it on the way."""
        opened = False
        while True:
            steps, helpful, _ = measure(self.route, counts)
            ways = self._ways(counts, steps, helpful, opened) if steps else []
            if not ways:
                return counts, opened
            _, _, counts, opened = max(ways, key=lambda way: way[0] * way[1])

    def _unready(self, counts: Counts, steps: int, helpful: Mask, opened: bool) -> float:
        scale, drag = self.tempo.stages[steps]
        gain = rate = 0.0
        for worth, more, _, _ in sorted(self._ways(counts, steps, helpful, opened), reverse=True):
            if worth * (rate + drag) <= gain:  # it pays to wait for better
                break
            gain += worth * more
            rate += more
        wider = min(1 + self.hand.sideways * steps / (rate or 1), _WIDEST)
        gain *= wider
        rate *= wider
        return scale / (rate + drag) * max(gain - self.hand.waiting_cost, CONVENIENT * gain)

    def _ways(self, counts: Counts, steps: int, helpful: Mask, opened: bool) -> list[Way]:
        hand = self.hand
        field = hand.field
        pons, chis = self.route.makers(counts) if self.calls else (0, 0)
        ways = []
        for kind in kinds_in(helpful):
            taken_on_the_way = max(copies(counts, kind) - hand.copies[kind], 0)
            number = field.left[kind] - taken_on_the_way
            if number <= 0:
                continue
            one = ONE[kind]
            called = 0.0
            if pons & one:
                called = field.offers.for_a_pon[kind]
            elif chis & one:
                called = field.offers.for_a_chi[kind]
            worth, after = self._best_discard(counts + one, steps, opened)
            if opened or not hand.frame.closed:
                ways.append((worth, number * (field.drawn[kind] + called), after, opened))
                continue
            ways.append((worth, number * field.drawn[kind], after, False))
            if called:
                worth, after = self._best_discard(counts + one, steps, True)
                ways.append((worth, number * called, after, True))
        return [way for way in ways if way[2]]  # those that lead somewhere

    def _best_discard(self, counts: Counts, steps_before: int, opened: bool) -> tuple[float, Counts]:
        """The worth, and the tiles that it leaves: none, if the draw has not brought the hand nearer."""
        key = counts << 1 | opened
        if (best := self._drawn.get(key)) is None:
            best = (0.0, 0)
            later = self.hand.field.later
            steps, _, spare = measure(self.route, counts)
            if steps < steps_before:
                for kind in kinds_in(spare):
                    after = counts - ONE[kind]
                    steps_after, _, _ = measure(self.route, after)
                    if steps_after == steps:
                        worth = self.worth(after, opened)
                        best = max(best, (max(worth - later[kind], CONVENIENT * worth), after))
            self._drawn[key] = best
        return best
