"""What the viewer stands to gain and lose. Every figure is counted from letting the others play the hand out."""

from collections.abc import Sequence

import numpy as np

from engine.play.table import View
from engine.players.network import Floats
from engine.players.payoffs import BASES, Source, payoffs_of
from engine.players.reading.rivals import Rival

_WITHOUT_RED = 0.75  # of a hand's worth, when it keeps a plain five instead
_CAUTION = 0.1  # for each basic point of a deal-in, which costs something however settled the places are
_TSUMO = 0.45  # of wins
_RON_ON_ANOTHER = 0.44
_RON_ON_THE_VIEWER = 0.12  # by a hand that is not ready yet, and so cannot be read
_WINS_LATER = 0.7  # where play goes on after a win, the chance that any one player does
_GONE_BY_THEN = 0.6  # where play goes on after a win, the share of the others who will be out before a far draw


class Stakes:
    def __init__(self, view: View, rivals: Sequence[Rival], draw_chance: float) -> None:
        self._view = view
        self._rivals = rivals
        self._goes_on = view.rules.plays_on and len(rivals) > 1  # after the next win
        self.payoffs = payoffs_of(view)
        self.stick = self.payoffs.stick  # as a loss

        # By rival: what their usual tsumo does to the viewer, as `Payoffs` counts
        self.tsumos = [self.payoffs.their_win(rival.seat, None, rival.usual_base) for rival in rivals]
        self.unready_at_draw, ready_at_draw = self._at_a_draw()
        self.being_ready = ready_at_draw - self.unready_at_draw
        self.bystanding = self._bystanding(draw_chance)  # as `Payoffs` counts

    def win(self, han: int, fu: int, *, tsumo: bool, riichi: bool = False) -> float:
        """`han` holds the riichi, if any, but not the luck that comes with it."""
        return self.payoffs.win(han, fu, tsumo, riichi) - self.bystanding if han else 0.0

    def exact_win(self, base: int, source: Source) -> float:
        return self.payoffs.exact_win(base, source) - self.bystanding

    def abort(self) -> float:
        return self.payoffs.abort() - self.bystanding

    def without_red(self, worth: float) -> float:
        """What is left of a hand's worth once it lets a red five go and keeps a plain one."""
        return worth - ((1 - _WITHOUT_RED) * abs(worth) + 1)

    def deal_in(self, index: int, bases: Floats) -> Floats:
        """As a loss, to the rival at this index."""
        worths = np.interp(bases, BASES, self.payoffs.guessed_wins[self._rivals[index].seat, self._view.seat])
        losses: Floats = np.maximum(self._instead(index) - worths, 0) + _CAUTION * bases
        return losses

    def usual_deal_in(self, index: int) -> float:
        rival = self._rivals[index]
        worth = self.payoffs.their_win(rival.seat, self._view.seat, rival.usual_base)
        return max(self._instead(index) - worth, 0) + _CAUTION * rival.usual_base

    def _instead(self, index: int) -> float:
        """Of dealing in. Where play goes on, all that this saves is the winner's chance of a tsumo."""
        return _WINS_LATER * _TSUMO * self.tsumos[index] if self._goes_on else self.bystanding

    def _bystanding(self, draw_chance: float) -> float:
        total = 0.0
        weights = 0.0
        their_win = self.payoffs.their_win
        for rival, tsumo in zip(self._rivals, self.tsumos, strict=True):
            weight = rival.ready + 0.3
            others = [other.seat for other in self._rivals if other is not rival]
            shares = {other: _RON_ON_ANOTHER / len(others) for other in others}
            shares[self._view.seat] = _RON_ON_THE_VIEWER * (1 - rival.ready)
            rons = sum([share * their_win(rival.seat, source, rival.usual_base) for source, share in shares.items()])
            total += weight * (_TSUMO * tsumo + rons)
            weights += weight * (_TSUMO + sum(shares.values()))
        wins = 1 - draw_chance
        if self._goes_on:  # there may be several
            wins = _WINS_LATER * len(self._rivals) * min(self._view.live / 25, 1)
        return wins * total / weights + draw_chance * self.unready_at_draw

    def _at_a_draw(self) -> list[float]:
        """If the viewer is not ready, and if they are, over each way that the others may be."""
        far_off = min(self._view.live / 40, 1)
        worths = self.payoffs.draws
        for rival in reversed(self._rivals):
            ready = rival.ready + (1 - rival.ready) * (0.15 + 0.2 * far_off)
            worths = [low + (high - low) * ready for low, high in zip(worths[::2], worths[1::2], strict=True)]
        share = 1 - _GONE_BY_THEN * far_off if self._view.rules.plays_on else 1
        return [share * worth for worth in worths]


class WinningsOnly(Stakes):
    """Nothing counts but the viewer's own wins, so that a hand's worth is what it can expect from them."""

    def __init__(self, view: View, rivals: Sequence[Rival], draw_chance: float) -> None:
        super().__init__(view, rivals, draw_chance)
        self.stick = 0.0
        self.being_ready = 0.0

    def deal_in(self, index: int, bases: Floats) -> Floats:
        return 0 * bases

    def usual_deal_in(self, index: int) -> float:
        return 0.0


class WinsOnly(WinningsOnly):
    """Any win is worth one, so that a hand's worth is its chance of winning."""

    def win(self, han: int, fu: int, *, tsumo: bool, riichi: bool = False) -> float:
        return 1.0 if han else 0.0

    def without_red(self, worth: float) -> float:
        return worth
