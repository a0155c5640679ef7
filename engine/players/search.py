"""What a hand is worth along one route: by searching every way to a win when it is near, and by its looks when far."""

from collections.abc import Sequence
from functools import lru_cache

from engine.melds import Meld
from engine.play.fees import is_allowed
from engine.play.moves import RON
from engine.players.appraisal import appraise, frame
from engine.players.field import Field
from engine.players.pace import TYPICAL_RATES, Pace, draw_chance, pace
from engine.players.progress import Mask, kinds_in, mask_of
from engine.players.routes import Route
from engine.shanten import ONE, Counts, count
from engine.tiles import EAST, KINDS, Kind, Tile, is_red

CONVENIENT = 0.25  # the share of its worth that a hand keeps if it goes on only while that is safe
_RESPECT = 0.85  # a riichi slows the others
_CHOICE = 0.8  # of a drawn tile's risk: a hand that is not locked can often let a safer one go
_SIDEWAYS, _WIDEST = 0.02, 1.3  # a narrow hand mends its shape while it waits: as a rate for each step, and at most
_DRIVEN_OFF = 0.5  # the chance that a quiet hand has to fold before a far draw
_WATCHED = 0.85  # others let less go to an open hand

measure = lru_cache(1 << 15)(Route.progress)


class Hand:
    """The viewer's tiles as a move would leave them, before any discard."""

    def __init__(self, field: Field, tiles: Sequence[Tile], melds: Sequence[Meld], head_start: int = 0) -> None:
        view, rules = field.view, field.rules
        self.field, self.tiles, self.melds, self.counts = field, tiles, melds, count(tiles)
        self.frame = frame(rules, view.wind_of(view.seat), EAST + view.round.wind, tuple(melds))
        self.race = field.race(head_start)
        self.sideways = _SIDEWAYS * min(self.race.draws / 12, 1.0)
        self.may_last = draw_chance(self.race) ** 0.6 * (1 - _DRIVEN_OFF * min(self.race.draws / 10, 1))
        self.copies = [self.counts >> 3 * kind & 7 for kind in KINDS]
        self.doras = [(3 * kind, han) for kind, han in enumerate(field.dora) if han]
        self.reds = [7 * ONE[tile >> 2] for tile in tiles if is_red(tile)]
        self.laid_reds = sum(is_red(tile) for meld in melds for tile in meld.tiles)
        self.spent = mask_of(view.me.discarded | view.me.passed if view.me.riichi else view.me.discarded)
        self.riichi_han = self.frame.han["riichi"][0] if rules.riichi else 0
        affordable = view.scores[view.seat] >= rules.riichi_cost + rules.riichi_reserve and view.live >= rules.seats
        self.may_riichi = rules.riichi and self.frame.closed and bool(affordable or view.me.riichi)
        self.may_ron_quietly = is_allowed(view, view.seat, RON)
        self.fold_cost = field.fold_cost(tiles)
        self.waiting_cost = max(_CHOICE * field.drawn_risk - self.fold_cost / 5, 0.0)  # each turn, beyond folding

    def bonus(self, counts: Counts) -> tuple[int, int]:
        """The dora and the red fives. A red five is the last of its kind to go."""
        whole = counts + self.frame.laid
        dora = sum([han * (whole >> shift & 7) for shift, han in self.doras])
        return dora, self.laid_reds + sum([bool(counts & red) for red in self.reds])

    def ready(self, counts: Counts, waits: Mask, opened: bool, tempo: Pace) -> tuple[float, float]:
        """The worth of a ready hand if it stays quiet, and in riichi."""
        field, within, win = self.field, self.frame, self.field.stakes.win
        closed, (dora, reds) = within.closed and not opened and field.rules.riichi, self.bonus(counts)
        kinds, riichi = kinds_in(waits), closed and self.may_riichi
        changes = [(counts >> 3 * kind & 7) - self.copies[kind] for kind in kinds]
        can_ron = not field.rules.furiten or not (waits & self.spent or min(changes, default=0) < 0)
        quiet_gain = quiet_rate = tsumo_gain = tsumo_rate = gain = rate = 0.0
        for kind, change in zip(kinds, changes, strict=True):
            if (number := field.left[kind] - max(change, 0)) <= 0:
                continue
            _, han, open_han, fu, tsumo_fu, open_fu = appraise(within, counts, kind)
            drawn, fed, more = (
                number * field.drawn[kind],
                number * field.offered[kind] * can_ron,
                dora + field.dora[kind],
            )
            if closed:
                fed *= bool(han) and self.may_ron_quietly
                quiet_gain += drawn * win(han + more + reds + 1, tsumo_fu, True)
                quiet_gain += fed and fed * win(han + more + reds, fu, False)
                quiet_rate += drawn + fed
            elif han := han if within.closed and not opened else open_han:
                han, fed = han + more + reds, fed * _WATCHED
                quiet_gain += drawn * win(han, open_fu, True) + fed * win(han, open_fu, False)
                quiet_rate += drawn + fed
                if not field.rules.furiten:
                    tsumo_gain, tsumo_rate = tsumo_gain + drawn * win(han, open_fu, True), tsumo_rate + drawn
            if riichi:
                han += self.riichi_han + more * field.rules.riichi_dora_han.get("dora", 1) + reds
                fed = number * field.offered_in_riichi[kind] * can_ron
                gain += drawn * win(han + 1, tsumo_fu, True, True) + fed * win(han, fu, False, True)
                rate += drawn + fed
        quiet = self.quietly(quiet_gain, quiet_rate, tempo)
        if tsumo_rate:  # with no furiten, it can let a cheap ron go by
            quiet = max(quiet, self.quietly(tsumo_gain, tsumo_rate, tempo))
        return quiet, self.in_riichi(gain, rate, tempo) if riichi else -1e9

    def quietly(self, gain: float, rate: float, tempo: Pace) -> float:
        """`gain` is the worth of each way to win, times its rate."""
        field, (scale, drag) = self.field, tempo.stages[0]
        turns = scale / (rate + drag)
        gain = turns * gain + min(turns * tempo.expiry, self.may_last) * field.stakes.being_ready
        return max(gain - turns * (self.waiting_cost + 0.3 * field.locked_in), CONVENIENT * gain)

    def in_riichi(self, gain: float, rate: float, tempo: Pace) -> float:
        field, (scale, drag) = self.field, tempo.stages[0]
        stick = 0.0 if field.view.me.riichi else field.stakes.stick
        gain += rate * stick + tempo.expiry * field.stakes.being_ready
        gain -= field.drawn_risk + field.locked_in - self.fold_cost / 5
        return scale * gain / (rate + drag * (1 if field.reached else _RESPECT)) - stick

    def climb(self, ready: float, speed: float, steps: int) -> float:
        """The worth of a hand so many steps from one worth `ready`, if it is `speed` times as quick as most."""
        worth, stages, cost = ready, pace(self.race, steps).stages, self.waiting_cost
        for stage in range(1, steps + 1):
            (scale, drag), rate = stages[stage], TYPICAL_RATES[stage] * speed
            gain = rate * max(worth - 1.2 * cost, CONVENIENT * worth)
            worth = scale / (rate + drag) * max(gain - cost, CONVENIENT * gain)
        return worth


class Search:
    """Each draw or call that helps, then the best discard, until the hand is ready.

    A call is taken as a draw that opens the hand, so open and closed hands share their shapes.
    """

    def __init__(self, hand: Hand, route: Route, steps: int, *, calls: bool) -> None:
        self.hand, self.route, self.calls, self.tempo = hand, route, calls, pace(hand.race, steps)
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
        field, (steps, helpful, _) = self.hand.field, measure(self.route, counts)
        rate = self.tempo.stages[steps][1]
        rate += sum([field.left[k] * (field.drawn[k] + field.offered[k] * (not steps)) for k in kinds_in(helpful)])
        better = [
            (self._best_discard(counts + ONE[k], steps + 1, False)[0], k) for k in kinds_in(upgrades) if field.left[k]
        ]
        for gain, kind in sorted(better, reverse=True):
            if gain > worth:
                more = field.left[kind] * field.drawn[kind]
                worth, rate = (worth * rate + gain * more) / (rate + more), rate + more
        return worth

    def likeliest(self, counts: Counts) -> tuple[Counts, bool]:
        """The ready hand that the best line leads to, and whether a call opens it on the way."""
        opened = False
        while (progress := measure(self.route, counts))[0]:
            if not (ways := self._ways(counts, progress[0], progress[1], opened)):
                break
            _, _, counts, opened = max(ways, key=lambda way: way[0] * way[1])
        return counts, opened

    def _unready(self, counts: Counts, steps: int, helpful: Mask, opened: bool) -> float:
        (scale, drag), gain, rate = self.tempo.stages[steps], 0.0, 0.0
        for worth, more, _, _ in sorted(self._ways(counts, steps, helpful, opened), reverse=True):
            if worth * (rate + drag) <= gain:  # it pays to wait for better
                break
            gain, rate = gain + worth * more, rate + more
        wider = min(1 + self.hand.sideways * steps / (rate or 1), _WIDEST)
        gain, rate = gain * wider, rate * wider
        return scale / (rate + drag) * max(gain - self.hand.waiting_cost, CONVENIENT * gain)

    def _ways(self, counts: Counts, steps: int, helpful: Mask, opened: bool) -> list[tuple[float, float, Counts, bool]]:
        """The worth and the rate of each way forward, and the hand that it leads to."""
        hand, field, ways = self.hand, self.hand.field, []
        pons, chis = self.route.makers(counts) if self.calls else (0, 0)
        for kind in kinds_in(helpful):
            if (number := field.left[kind] - max((counts >> 3 * kind & 7) - hand.copies[kind], 0)) <= 0:
                continue
            one = ONE[kind]
            called = field.for_a_pon[kind] if pons & one else field.from_the_left[kind] if chis & one else 0.0
            worth, after = self._best_discard(counts + one, steps, opened)
            if opened or not hand.frame.closed:
                ways.append((worth, number * (field.drawn[kind] + called), after, opened))
                continue
            ways.append((worth, number * field.drawn[kind], after, False))
            if called:
                worth, after = self._best_discard(counts + one, steps, True)
                ways.append((worth, number * called, after, True))
        return [way for way in ways if way[2]]

    def _best_discard(self, counts: Counts, steps_before: int, opened: bool) -> tuple[float, Counts]:
        key = counts << 1 | opened
        if (best := self._drawn.get(key)) is None:
            best, later = (0.0, 0), self.hand.field.later
            steps, _, spare = measure(self.route, counts)
            kinds: Sequence[Kind] = kinds_in(spare) if steps < steps_before else ()
            for kind in kinds:
                if measure(self.route, after := counts - ONE[kind])[0] == steps:
                    worth = self.worth(after, opened)
                    best = max(best, (max(worth - later[kind], CONVENIENT * worth), after))
            self._drawn[key] = best
        return best
