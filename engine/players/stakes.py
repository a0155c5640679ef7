"""What each way of ending the hand is worth to the viewer: points, and what they do to the final places.

Every figure is counted from the worth of letting the others play the hand out, and is scaled to read as points.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import exp, factorial, prod, sqrt, tanh

from engine.play.draws import each_to_each
from engine.play.ending import hands_to_go
from engine.play.events import DiceRolled
from engine.play.outcomes import Round, Transfer, Win
from engine.play.payments import adjusted_payments, honba_payments
from engine.play.table import Player, Table, View
from engine.players.danger import Threat, mean_base
from engine.rules import Length, Rules
from engine.scoring.score import MANGAN, Score, basic_points
from engine.tiles import tile_of

Shares = list[tuple[float, float]]  # by seat: a fixed sum, and a sum for each basic point

_PLACE, _POINT = 20_000, 0.25
_SWING = 4700  # of the gap between two players in one hand, as the scale of a logistic curve
_DEAL = 600  # what one more hand as dealer brings
_SIZES = (0.45, 1.0, 1.55)  # of another's hand, against its estimate
_GUESSED = 1200  # blurs the places where the payment is only a guess
_URA, _IPPATSU = 0.38, 0.19  # for each indicator; for each go-round
_TSUMO = 0.45  # of wins
_WINS_LATER = 0.7  # where play goes on after a win, the chance that any one player does
_GONE_BY_THEN = 0.6  # where play goes on after a win, the share of the others who will be out before a far draw
_READY_HANDS = (2500, 1500)  # where a draw pays each ready hand's value: another's, and one's own at the least


class Stakes:
    def __init__(self, view: View, threats: Sequence[Threat], draw_chance: float) -> None:
        self.view, self.rules, self.threats, self.draw_chance = view, view.rules, threats, draw_chance
        self._seat, self._dealer, self._to_go = view.seat, view.round.dealer, hands_to_go(view)
        self._shares = _shares(view.rules, view.round, view.broken_wall, tuple(view.still_in))
        self._repeats = not view.rules.plays_on and view.rules.length is not Length.HAND
        self._unplayed = 0.25 * (len(threats) - 1) * view.rules.plays_on  # of this hand, after a win
        self._scores, self._pot = list(map(float, view.scores)), view.pot
        if view.declaring:
            self._scores[view.turn] -= view.rules.riichi_cost
            self._pot += view.rules.riichi_cost
        self._wins: dict[tuple[int, int, bool, bool], float] = {}
        up, down = (self._worth(self._moved(sign * 6000), False, _SWING) for sign in (1, -1))
        self._scale = 1 / max(1.0, (up - down) / 12_000)
        self._bystanding = self._without_me(self._scores)

    def win(self, han: int, fu: int, tsumo: bool, riichi: bool = False) -> float:
        """`han` holds the riichi, if any, but not the luck that comes with it."""
        key = han, fu if han < 5 else 30, tsumo, riichi
        if key not in self._wins:
            if riichi:
                luck = _luck(self.rules, len(self.view.indicators))
                self._wins[key] = sum([chance * self.win(han + more, fu, tsumo) for more, chance in luck])
            else:
                self._wins[key] = self.win_of(base_of(self.rules, han, fu), tsumo) if han else 0.0
        return self._wins[key]

    def win_of(self, base: float, tsumo: bool, source: int | None = None) -> float:
        sources = [None] if tsumo else [read.seat for read in self.threats] if source is None else [source]
        worth = sum([self._after_win(self._scores, self._seat, each, base, 0) for each in sources]) / len(sources)
        return (worth - self._bystanding) * self._scale

    def deal_in(self, read: Threat, more_han: int = 0) -> float:
        """As a loss."""
        base = mean_base(self.rules, read.han + more_han)
        worth = sum([self._after_win(self._scores, read.seat, self._seat, base * size) for size in _SIZES]) / 3
        instead = self._bystanding
        if self._unplayed:  # the hand goes on, and all that is saved is this player's chance of a tsumo
            now = self._worth(self._scores, False, _GUESSED)
            instead = now + _WINS_LATER * _TSUMO * (self._after_win(self._scores, read.seat, None, base) - now)
        return max(instead - worth, 0.0) * self._scale + 0.2 * base

    @cached_property
    def others_win(self) -> float:
        """What the viewer stands to lose by standing by; so, what an abortive draw is worth."""
        return (self._worth(self._scores, self._repeats and self.rules.abort_repeats) - self._bystanding) * self._scale

    @cached_property
    def stick(self) -> float:
        return self.paying(self.rules.riichi_cost)

    def paying(self, points: int) -> float:
        """As a loss."""
        scores = self._scores.copy()
        scores[self._seat] -= points
        return max((self._bystanding - self._without_me(scores)) * self._scale, 0.3 * points)

    @cached_property
    def being_ready(self) -> float:
        """At an exhaustive draw."""
        return (self._after_draw(self._scores, True) - self._after_draw(self._scores, False)) * self._scale

    def _without_me(self, scores: list[float]) -> float:
        total = weights = 0.0
        for read in self.threats:
            base, others = mean_base(self.rules, read.han), [each.seat for each in self.threats if each is not read]
            ways = [
                (None, _TSUMO),
                *((other, 0.44 / len(others)) for other in others),
                (self._seat, 0.12 * (1 - read.ready)),
            ]
            for source, share in ways:
                weight = share * (read.ready + 0.3)
                low, high = (self._after_win(scores, read.seat, source, base * size) for size in (0.6, 1.5))
                total, weights = total + weight * (low + high) / 2, weights + weight
        now, drawn = self._worth(scores, False, _GUESSED), self._after_draw(scores, False)
        wins = _WINS_LATER * len(self.threats) * min(self.view.live / 25, 1) if self._unplayed else 1 - self.draw_chance
        return now + wins * (total / weights - now) + self.draw_chance * (drawn - now)

    def _after_win(
        self, before: list[float], winner: int, source: int | None, base: float, blur: int = _GUESSED
    ) -> float:
        shares = self._shares[winner, source]
        scores = [score + fixed + each * base for score, (fixed, each) in zip(before, shares, strict=True)]
        scores[winner] += self._pot
        return self._worth(scores, self._repeats and winner == self._dealer, blur)

    def _after_draw(self, before: list[float], ready: bool) -> float:
        rules, soon = self.rules, min(self.view.live / 40, 1)
        chances = [read.ready + (1 - read.ready) * (0.15 + 0.2 * soon) for read in self.threats]
        seats, total = [self._seat, *(read.seat for read in self.threats)], 0.0
        for others in product((False, True), repeat=len(chances)):
            scores, states = before.copy(), dict(zip(seats, (ready, *others), strict=True))
            pairs = each_to_each([seat for seat in seats if not states[seat]], [seat for seat in seats if states[seat]])
            for payer, payee in pairs:
                stake = rules.ready_stake if rules.riichi else _READY_HANDS[payee == self._seat]
                points = stake * (1 - _GONE_BY_THEN * soon if rules.plays_on else 3 / len(pairs))
                scores[payer], scores[payee] = scores[payer] - points, scores[payee] + points
            chance = prod([each if state else 1 - each for each, state in zip(chances, others, strict=True)])
            total += chance * self._worth(scores, self._repeats and states[self._dealer]) if chance else 0
        return total

    def _moved(self, gain: float) -> list[float]:
        share = gain / (self.rules.seats - 1)
        return [score + (gain if seat == self._seat else -share) for seat, score in enumerate(self._scores)]

    def _worth(self, scores: list[float], repeats: bool, blur: int = 0) -> float:
        rules, hands = self.rules, self._to_go + repeats + self._unplayed
        if self._to_go <= 0:  # M16, M17
            top = max(scores)
            reached = not rules.extension or top >= rules.target or rules.length is Length.HAND
            goes_on = not reached or (repeats and scores[self._dealer] < top)
            hands = goes_on + self._unplayed
        if min(scores) < rules.least_score:
            hands = 0
        if hands and repeats:
            scores = scores.copy()
            scores[self._dealer] += _DEAL
        mine, spread = scores[self._seat], 2 * sqrt(100**2 + blur**2 + hands * _SWING**2)
        return _POINT * mine + _PLACE / 2 * sum([tanh((mine - score) / spread) for score in scores])


class WinsOnly(Stakes):
    """Any win is worth one and all else nothing, so that a hand's worth is its chance of winning."""

    stick = being_ready = others_win = 0.0

    def win_of(self, base: float, tsumo: bool, source: int | None = None) -> float:
        return 1.0

    def deal_in(self, read: Threat, more_han: int = 0) -> float:
        return 0.0


def base_of(rules: Rules, han: int, fu: int) -> float:
    if not rules.riichi:
        return mean_base(rules, han)
    return -(-basic_points(han, fu, kiriage=rules.kiriage)[0] // 25) * 25  # as a ron is rounded


@lru_cache(1 << 10)
def _luck(rules: Rules, indicators: int) -> list[tuple[int, float]]:
    """The han that ura dora and ippatsu add, with their chances."""
    ippatsu = next(yaku.closed for yaku in rules.yaku if yaku.name == "ippatsu")
    mean = _URA * indicators * len(rules.indicator_steps) * rules.riichi_dora_han.get("ura", 1)
    mean += _IPPATSU * ippatsu * rules.ippatsu_rounds**0.8
    chances = [exp(-mean) * mean**more / factorial(more) for more in range(2 + round(1.5 * mean))]
    return list(enumerate([*chances, 1 - sum(chances)]))


@lru_cache(1 << 9)
def _shares(
    rules: Rules, at: Round, broken_wall: DiceRolled | None, still_in: tuple[int, ...]
) -> dict[tuple[int, int | None], Shares]:
    """By winner and source. The rule set itself is asked who would pay what for two sizes of hand."""
    players = [Player(out=seat not in still_in) for seat in range(rules.seats)]
    table = Table(rules, round=at, players=players, broken_wall=broken_wall)

    def changes(winner: int, source: int | None, base: int) -> list[int]:
        win = Win(winner, source, tile_of(0), (), (), Score(base, ()))
        paid: list[Transfer] = adjusted_payments(table, win) + honba_payments(table, win)
        return [sum(t.amount * ((t.payee == seat) - (t.payer == seat)) for t in paid) for seat in range(rules.seats)]

    return {
        (winner, source): [
            (2 * small - large, (large - small) / MANGAN)
            for small, large in zip(changes(winner, source, MANGAN), changes(winner, source, 2 * MANGAN), strict=True)
        ]
        for winner in still_in
        for source in (None, *still_in)
        if source != winner
    }
