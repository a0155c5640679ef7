"""The table as one decision meets it: what can be drawn or called, what each discard risks, how much time is left."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from engine.play.table import View
from engine.play.waits import unseen
from engine.players.network import Floats
from engine.players.offers import Offers
from engine.players.pace import Race, draw_chance, ripening
from engine.players.progress import Mask, kinds_in, mask_of
from engine.players.reading.rivals import read_rivals
from engine.players.stakes import Stakes
from engine.players.style import style_of
from engine.players.tiles import dora_han
from engine.tiles import KINDS, Kind, Tile, is_red, kind_of

_WINS_A_TURN = 0.11  # the chance that a ready player wins in one go-round
_ENDS_HAND = (0.0, 1.0, 0.6, 0.35)  # what another's win takes from a hand that plays on, by the others still in
_FOLDING = (0.6, 0.4, 0.25, 0.12)  # the chance that a fold needs the next safest tile, and the next
_COMING = 0.9  # of a turn's ripening: the chance that one player gets ready while a tile is kept
_LOCKED_IN = 0.013  # each turn in riichi, the chance of dealing in to a hand that is not yet ready
_RED_RISK = 1.25  # against a plain five
_SECOND_COPY = 0.3  # of the first one's risk


class Field:
    def __init__(self, view: View, stakes: type[Stakes] = Stakes) -> None:
        self.view = view
        self.rules = view.rules
        self.style = style_of(view.rules)
        self.left = unseen(view)
        self.pool = max(sum(self.left), 1)
        self.dora = dora_han(view)
        self.dora_kinds = mask_of([kind for kind in KINDS if self.dora[kind]])
        self.rivals = read_rivals(view, self.left, self.dora)
        self.reached = [rival.seat for rival in self.rivals if rival.riichi]  # the seats in riichi
        self.stakes = stakes(view, self.rivals, draw_chance(self.race()))

        # By kind
        left = np.array(self.left, float)
        in_wall = np.maximum(1 - sum(rival.held for rival in self.rivals), 0.05)
        drawn = in_wall / (in_wall @ left or 1)
        self.drawn: list[float] = drawn.tolist()  # the rate at which each unseen copy is drawn
        self.supply: list[float] = (drawn * left * self.pool).tolist()  # the unseen copies, weighted by that rate
        self._supplies: dict[Mask, float] = {}

        self.losses: list[Floats] = []  # by rival: what each discard risks if they are ready
        danger = np.zeros(len(KINDS))
        for index, rival in enumerate(self.rivals):
            loss = rival.waits * self.stakes.deal_in(index, rival.bases)
            if self.rules.head_bump:  # rivals come nearest first, and a nearer ron would shut this one out
                loss *= 1 - danger
            danger += rival.ready * rival.waits * (1 - danger)
            self.losses.append(loss)
        ready = np.array([rival.ready for rival in self.rivals])
        coming = _COMING * ripening(len(view.me.river) + 1) * self._pressing_on
        risk, later = np.array([ready, ready + (1 - ready) * coming]) @ self.losses
        self.danger: list[float] = danger.tolist()  # the chance that a discard deals in
        self.risk: list[float] = risk.tolist()  # what that costs now, in points
        self.later: list[float] = later.tolist()  # and a turn from now
        self.usual_losses = [self.stakes.usual_deal_in(index) for index in range(len(self.rivals))]
        self.drawn_risk = float(risk @ left) / self.pool

    @cached_property
    def offers(self) -> Offers:
        return Offers(self.view, self.left, self.dora, self.reached)

    @cached_property
    def locked_in(self) -> float:
        """What a turn in riichi costs, against hands that are not yet ready."""
        unready = sum((1 - rival.ready) * loss for rival, loss in zip(self.rivals, self.usual_losses, strict=True))
        return unready * _LOCKED_IN / 3 * self._pressing_on

    @property
    def _pressing_on(self) -> float:
        """Against a riichi, the others often fold."""
        return 0.5 if self.reached else 1

    def race(self, head_start: int = 0) -> Race:
        """With a head start of so many seats over a player who has just discarded."""
        view = self.view
        others = len(self.rivals)
        hazard = round(sum([rival.ready for rival in self.rivals]) * _WINS_A_TURN * 50) / 50  # coarse, for the caches
        draws = (view.live + head_start) // (others + 1)
        ends_hand = _ENDS_HAND[others] if view.rules.plays_on else 1.0
        return Race(draws, min(len(view.me.river) + 1, 9), hazard, ends_hand, 1 - head_start / (others + 1))

    def supply_of(self, kinds: Mask) -> float:
        if (found := self._supplies.get(kinds)) is None:
            found = sum(map(self.supply.__getitem__, kinds_in(kinds)), 0.0)
            self._supplies[kinds] = found
        return found

    def risk_of(self, tile: Tile) -> float:
        risk = self.risk[kind_of(tile)]
        return risk * _RED_RISK if is_red(tile) else risk

    def fold_cost(self, tiles: Iterable[Tile], gone: Kind | None = None) -> float:
        """The risk left in folding with these tiles. A second copy is safe once the first has passed."""
        risks = []
        passed = {gone}
        for kind in map(kind_of, tiles):
            risks.append(_SECOND_COPY * self.later[kind] if kind in passed else self.later[kind])
            passed.add(kind)
        turns = self.view.live // (len(self.rivals) + 1)
        return sum([need * risk for need, risk in zip(_FOLDING[:turns], sorted(risks), strict=False)])
