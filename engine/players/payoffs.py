"""What each end of the hand would be worth to one seat: its points, and what they do to the final places.

Every figure is counted from a hand that moves no points and passes the deal on, and is scaled to read as points.
"""

from functools import lru_cache
from itertools import product
from math import ceil, exp, factorial, hypot, sqrt

import numpy as np

from engine.play.draws import each_to_each
from engine.play.events import DiceRolled
from engine.play.outcomes import Round, Win
from engine.play.payments import adjusted_payments, honba_payments
from engine.play.table import Player, Table, View
from engine.players.appraisal import YAKUMAN_HAN
from engine.players.network import Floats
from engine.players.places import SPREADS, Places
from engine.players.style import riichi_luck, style_of
from engine.rules import Length, Repeat, Rules
from engine.scoring.score import MANGAN, YAKUMAN, Score, basic_points
from engine.tiles import tile_of

Source = int | None  # of a winning tile; None for a tsumo

# Another's win is priced at these basic points, and at a spread of sizes around each, since its size is a guess.
BASES = [125 << doublings for doublings in range(8)]
_SIZES = (0.45, 1.0, 1.55)
_GUESSED = 1200  # blurs the places where the payment is only a guess
_MID_HAND = 3000  # blurs them where the hand is still to be played
_SWING = 6000  # the gain and the loss over which the worth of one point is measured
_ANOTHERS_READY_HAND = 2500  # where a draw pays each ready hand's value
_OWN_READY_HAND = 1500  # at the least


def payoffs_of(view: View) -> "Payoffs":
    """They change only when points move, so most decisions find them made."""
    scores = view.scores.copy()
    pot = view.pot
    if view.declaring:
        scores[view.turn] -= view.rules.riichi_cost
        pot += view.rules.riichi_cost
    deal = _deal(view.rules, view.round, view.broken_wall, tuple(view.still_in))
    return _payoffs(deal, view.seat, tuple(scores), pot, len(view.indicators))


class _Deal:
    """Who would pay what in one hand. The rule set itself is asked, for two sizes of win."""

    def __init__(self, rules: Rules, at: Round, broken_wall: DiceRolled | None, still_in: tuple[int, ...]) -> None:
        players = [Player(out=seat not in still_in) for seat in range(rules.seats)]
        self.table = Table(rules, round=at, players=players, broken_wall=broken_wall)
        self.wins = [(winner, source) for winner in still_in for source in (None, *still_in) if source != winner]
        small = np.array([self._gains(winner, source, MANGAN) for winner, source in self.wins])
        large = np.array([self._gains(winner, source, 2 * MANGAN) for winner, source in self.wins])
        # By win and seat
        self.fixed = 2 * small - large
        self.for_each_point = (large - small) / MANGAN

    def _gains(self, winner: int, source: Source, base: int) -> list[int]:
        win = Win(winner, source, tile_of(0), (), (), Score(base, ()))
        gains = [0] * self.table.rules.seats
        for paid in adjusted_payments(self.table, win) + honba_payments(self.table, win):
            gains[paid.payer] -= paid.amount
            gains[paid.payee] += paid.amount
        return gains


_deal = lru_cache(1 << 9)(_Deal)


class Payoffs:
    def __init__(self, deal: _Deal, seat: int, scores: tuple[int, ...], pot: int, indicators: int) -> None:
        table = deal.table
        rules = table.rules
        self._deal = deal
        self._rules = rules
        self._seat = seat
        self._others = table.others(seat)
        self._scores = np.array(scores, float)
        self._pot = pot
        self.places = Places(table, seat)
        self._luck = _poisson(riichi_luck(rules, indicators))
        self._wins: dict[tuple[int, int, bool, bool], float] = {}
        # Whether the dealer keeps the deal by winning
        self._repeats = not rules.plays_on and rules.length is not Length.HAND and rules.repeat is not Repeat.NEVER
        # Where play goes on after a win, the rest of the hand blurs the places.
        self._unplayed = SPREADS[1] * sqrt(0.25 * (len(self._others) - 1)) if rules.plays_on else 0.0

        swing = np.where(np.arange(rules.seats) == seat, _SWING, -_SWING / (rules.seats - 1))
        richer, poorer = self.places.worth(np.array([scores + swing, scores - swing]), blur=SPREADS[1])
        self.scale = 1 / max(float(richer - poorer) / (2 * _SWING), self.places.least_slope)
        self.level = float(self.places.worth(self._scores, blur=hypot(_GUESSED, self._unplayed)))

        guessed = self._after_wins(np.outer(BASES, _SIZES).ravel(), _GUESSED)
        by_base = guessed.reshape(len(deal.wins), len(BASES), len(_SIZES)).mean(axis=2)
        self.guessed_wins = dict(
            zip(deal.wins, by_base.tolist(), strict=True)
        )  # by winner and source, for each of BASES
        self._by_base = self._own_wins()
        self.draws = self._after_draws()
        self.stick = self.paying(rules.riichi_cost)

    def win(self, han: int, fu: int, tsumo: bool, riichi: bool) -> float:
        """The seat's own, with a ron taken to come from anyone. `han` holds any riichi, but not the luck of one."""
        key = (han, fu, tsumo, riichi)
        if (found := self._wins.get(key)) is None:
            if riichi:
                found = sum([chance * self.win(han + more, fu, tsumo, False) for more, chance in enumerate(self._luck)])
            else:
                found = self._by_base[tsumo][base_of(self._rules, han, fu)]
            self._wins[key] = found
        return found

    def their_win(self, winner: int, source: Source, base: float) -> float:
        """Of about so many basic points."""
        worths: list[float] = self.guessed_wins[winner, source]
        below = min(max(int(base / BASES[0]).bit_length() - 1, 0), len(BASES) - 2)
        return worths[below] + (worths[below + 1] - worths[below]) * (base / BASES[below] - 1)

    def exact_win(self, base: int, source: Source) -> float:
        return float(self._after_wins(np.array([base], float), 0)[self._deal.wins.index((self._seat, source)), 0])

    def abort(self) -> float:
        return float(self._worth(self._scores, self._repeats and self._rules.abort_repeats, 0))

    def paying(self, points: int) -> float:
        """As a loss."""
        both = np.array([self._scores, self._scores])
        both[1, self._seat] -= points
        before, after = self._worth(both, False, _MID_HAND)
        return max(float(before - after), 0.3 * points)

    def _worth(self, scores: Floats, repeats: np.ndarray | bool, blur: float) -> Floats:
        return (self.places.worth(scores, repeats, hypot(blur, self._unplayed)) - self.level) * self.scale

    def _after_wins(self, bases: Floats, blur: float, wins: slice = slice(None)) -> Floats:
        """By win and base."""
        deal = self._deal
        winners = np.array([[winner] for winner, _ in deal.wins[wins]])
        fixed = self._scores + deal.fixed[wins] + self._pot * (winners == np.arange(self._rules.seats))
        scores = fixed[:, None, :] + deal.for_each_point[wins, None, :] * bases[:, None]
        return self._worth(scores, self._repeats & (winners == deal.table.round.dealer), blur)

    def _own_wins(self) -> dict[bool, dict[int, float]]:
        """By whether it is a tsumo, and by its basic points."""
        bases = _every_base(self._rules)
        own = [index for index, (winner, _) in enumerate(self._deal.wins) if winner == self._seat]
        worths = self._after_wins(np.array(bases, float), 0, slice(own[0], own[-1] + 1))
        by_tsumo = worths[0]
        by_ron = worths[1:].mean(axis=0)
        return {
            False: dict(zip(bases, by_ron.tolist(), strict=True)),
            True: dict(zip(bases, by_tsumo.tolist(), strict=True)),
        }

    def _after_draws(self) -> list[float]:
        """By who is ready, as the bits of the index: the seat itself is the highest, then the others, nearest first."""
        seats = (self._seat, *self._others)
        changes, dealer_is_ready = _draw_payments(self._rules, seats, self._deal.table.round.dealer)
        repeats = self._repeats and self._rules.repeat is Repeat.READY
        worths: list[float] = self._worth(self._scores + changes, repeats & dealer_is_ready, 0).tolist()
        return worths


_payoffs = lru_cache(1 << 9)(Payoffs)


@lru_cache(1 << 9)
def _draw_payments(rules: Rules, seats: tuple[int, ...], dealer: int) -> tuple[Floats, np.ndarray]:
    """For each way that the seats may be ready or not: how the scores change, and whether the dealer is ready."""
    changes = np.zeros((2 ** len(seats), rules.seats))
    dealer_is_ready = []
    for change, readiness in zip(changes, product((False, True), repeat=len(seats)), strict=True):
        payees = [seat for seat, is_ready in zip(seats, readiness, strict=True) if is_ready]
        pairs = each_to_each([seat for seat in seats if seat not in payees], payees)
        dealer_is_ready.append(dealer in payees)
        for payer, payee in pairs:
            stake: float = rules.ready_stake if rules.plays_on else rules.ready_pool / len(pairs)
            if style_of(rules).scores_patterns:
                stake = _OWN_READY_HAND if payee == seats[0] else _ANOTHERS_READY_HAND
            change[payer] -= stake
            change[payee] += stake
    return changes, np.array(dealer_is_ready)


@lru_cache(1 << 12)
def base_of(rules: Rules, han: int, fu: int) -> int:
    if style_of(rules).scores_patterns:
        return 500 << min(han, 6)
    if han >= YAKUMAN_HAN:
        return YAKUMAN
    base, _ = basic_points(han, fu, kiriage=rules.kiriage, counted_yakuman=rules.counted_yakuman)
    return ceil(base / 25) * 25  # as a ron is rounded


@lru_cache(1 << 8)
def _every_base(rules: Rules) -> list[int]:
    hans = (*range(14), YAKUMAN_HAN)
    return sorted({base_of(rules, han, fu) for han in hans for fu in (25, *range(20, 180, 10))})


@lru_cache(1 << 8)
def _poisson(mean: float) -> list[float]:
    """The chance of each number from 0, with the tail on the last."""
    chances = [exp(-mean) * mean**number / factorial(number) for number in range(2 + round(1.5 * mean))]
    return [*chances, 1 - sum(chances)]
