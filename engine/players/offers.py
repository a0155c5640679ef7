"""How often the others let each tile go."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from engine.play.table import View
from engine.players.network import Floats
from engine.players.progress import kinds_in
from engine.players.reading.glass import GlassHand
from engine.players.tiles import SORT, is_suji
from engine.shanten import copies
from engine.tiles import EAST, KINDS

# By sort. As counted in self-play: how often a player discards an unseen tile, against how often one draws it.
_TO_A_QUIET_HAND = np.take((0.401, 0.588, 0.726, 0.823), SORT)
_TO_A_RIICHI = np.take((0.161, 0.284, 0.374, 0.372), SORT)
_CLEARED_EARLY = np.take((-0.2, 0.0, 0.3, 0.6), SORT)  # players begin by letting their lone outer tiles go
_SEEN_THROUGH = 0.45  # how much less the others let go to a wait whose glass tiles they can see
_SHED = 0.2  # each turn, the chance that a glass tile which its hand can spare is let go


class Offers:
    """Each list is by kind: the rate at which each unseen copy is offered, in one go-round."""

    def __init__(self, view: View, left: Sequence[int], dora: Sequence[int], reached: Sequence[int]) -> None:
        self._view = view
        self._left = left
        self._pool = max(sum(left), 1)
        self._is_dora = np.array(dora) > 0
        self._reached = reached
        self._others = view.others(view.seat)
        self._sight = _SEEN_THROUGH if view.rules.has_glass else 1.0

        self._usual = _TO_A_QUIET_HAND * np.where(self._is_dora, 0.55, 1)
        if reached:  # they turn to what is safe against the riichi
            wariness = np.full(len(KINDS), 0.55)
            wariness.put(list(view.players[reached[0]].discarded), 1.2)
            self._usual *= wariness

        for_calls = {seat: self._for_a_call(seat) for seat in self._others}
        early = max(1 - len(view.me.river) / 7, 0)
        self.for_a_pon: list[float] = (sum(for_calls.values()) * (1 + early * _CLEARED_EARLY)).tolist()
        self.for_a_chi = [0.0] * len(KINDS)
        on_the_left = (view.seat - 1) % view.rules.seats
        if view.rules.chi and on_the_left in for_calls:
            self.for_a_chi[:EAST] = for_calls[on_the_left][:EAST].tolist()

    @cached_property
    def to_a_quiet_hand(self) -> list[float]:
        rates: list[float] = np.sum([self._let_go(seat, self._sight) for seat in self._others], axis=0).tolist()
        return rates

    @cached_property
    def to_a_riichi(self) -> list[float]:
        locked = len(self._reached)
        wary = len(self._others) - locked
        suji = [kind < EAST and is_suji(kind, self._view.me.discarded) for kind in KINDS]
        looks_safe = np.where(suji, 1.35, 1) * np.where(self._is_dora, 0.6, 1)
        rates: list[float] = ((locked + wary * self._sight * _TO_A_RIICHI * looks_safe) / self._pool).tolist()
        return rates

    def _let_go(self, seat: int, sight: float = 1) -> Floats:
        if seat in self._reached:
            return np.full(len(KINDS), 1 / self._pool)
        rates: Floats = self._usual * (sight / self._pool)
        void = self._view.players[seat].void
        if void is not None:
            rates[9 * void : 9 * void + 9] = 1 / self._pool
        return rates

    def _for_a_call(self, seat: int) -> Floats:
        """Others keep clear of a wait that they can see, but not of a call; and glass shows what they can spare."""
        rates = self._let_go(seat)
        if self._view.rules.has_glass and seat not in self._reached:
            hand = GlassHand(self._view, seat)
            for kind in kinds_in(hand.spare):
                if self._left[kind] and copies(hand.glass, kind) == 1:
                    rates[kind] += _SHED / hand.spare.bit_count() / self._left[kind]
        return rates
