"""The table as one decision meets it: what can be drawn or called, what each discard risks, how much time is left."""

from collections.abc import Iterable
from functools import cached_property

from engine.play.table import View
from engine.play.waits import unseen
from engine.players.danger import in_riichi, is_suji, threat
from engine.players.pace import Race, draw_chance, ripening
from engine.players.stakes import Stakes
from engine.players.tiles import SORT
from engine.players.weights import LET_GO, WINS_A_TURN
from engine.scoring.dora import dora_kinds
from engine.tiles import EAST, KINDS, Kind, Tile, is_red, suit_of

_IN_THE_WALL = (0.95, 1.0, 1.05, 1.08)  # by sort: the others' hands hold more than their share of middle tiles
_CLEARED_EARLY = (-0.2, 0.0, 0.3, 0.6)  # by sort: players begin by letting their lone outer tiles go
_ENDS_HAND = (0.0, 1.0, 0.6, 0.35)  # what another's win takes from a hand that plays on, by the others still in
_FOLDING = (0.6, 0.4, 0.25, 0.12)  # the chance that a fold needs the next safest tile, and the next
_COMING = 0.9  # of a turn's ripening: the chance that one player gets ready while a tile is kept
_LOCKED_IN = 0.013  # each turn in riichi, the chance of dealing in to a hand that is not yet ready


class Field:
    def __init__(self, view: View, stakes: type[Stakes] = Stakes) -> None:
        self.view, self.rules, self.left = view, view.rules, unseen(view)
        self.pool = max(sum(self.left), 1)
        self.threats = [threat(view, seat, self.left) for seat in view.others(view.seat)]
        self.reached = [read.seat for read in self.threats if in_riichi(view, read.seat)]
        doras = dora_kinds(view.rules, view.indicators)
        self.dora = [doras.count(kind) for kind in KINDS]
        self.stakes = stakes(view, self.threats, draw_chance(self.race()))
        self.drawn = [_IN_THE_WALL[SORT[kind]] / self.pool for kind in KINDS]  # the rate of each unseen copy
        self._weigh_discards()

    def race(self, head_start: int = 0) -> Race:
        """With a head start of so many seats over a player who has just discarded."""
        view, others = self.view, len(self.threats)
        hazard = round(sum(read.ready for read in self.threats) * WINS_A_TURN * 50) / 50
        draws = (view.live + head_start) // (others + 1)
        ends_hand = _ENDS_HAND[others] if view.rules.plays_on else 1.0
        return Race(draws, min(len(view.me.river) + 1, 9), hazard, ends_hand, 1 - head_start / (others + 1))

    def _weigh_discards(self) -> None:
        self.danger, self.risk, self.later = [0.0] * 34, [0.0] * 34, [0.0] * 34  # a chance; points now; points later
        coming, self.locked_in = _COMING * ripening(len(self.view.me.river) + 1), 0.0
        for read in self.threats:
            losses = self.stakes.deal_in(read), self.stakes.deal_in(read, 1)
            soon = read.ready + (1 - read.ready) * coming * (0.5 if self.reached else 1)
            self.locked_in += (1 - read.ready) * losses[0] * _LOCKED_IN / 3 * (0.5 if self.reached else 1)
            for kind, wait in enumerate(read.waits):
                if wait:
                    loss = wait * losses[self.dora[kind] > 0]
                    self.danger[kind] += wait * read.ready * (1 - self.danger[kind])
                    self.risk[kind] += loss * read.ready
                    self.later[kind] += loss * soon
        self.drawn_risk = sum([risk * left for risk, left in zip(self.risk, self.left, strict=True)]) / self.pool

    def risk_of(self, tile: Tile) -> float:
        return self.risk[tile >> 2] * (1.35 if is_red(tile) else 1)

    def fold_cost(self, tiles: Iterable[Tile], gone: Kind | None = None) -> float:
        """The risk left in folding with these tiles. A second copy is safe once the first has passed."""
        risks, passed = [], {gone}
        for tile in tiles:
            risks.append(0.3 * self.later[tile >> 2] if tile >> 2 in passed else self.later[tile >> 2])
            passed.add(tile >> 2)
        turns = self.view.live // (len(self.threats) + 1)
        return sum([need * risk for need, risk in zip(_FOLDING[:turns], sorted(risks), strict=False)])

    @cached_property
    def offered(self) -> list[float]:
        """By kind: the rate at which the others discard each unseen copy, to a player who seems harmless."""
        rates = [self._let_go(read.seat) for read in self.threats]
        return [sum(each) for each in zip(*rates, strict=True)]

    @cached_property
    def for_a_pon(self) -> list[float]:
        early = max(1 - len(self.view.me.river) / 7, 0)
        return [rate * (1 + early * _CLEARED_EARLY[SORT[kind]]) for kind, rate in enumerate(self.offered)]

    @cached_property
    def from_the_left(self) -> list[float]:
        seat = (self.view.seat - 1) % self.rules.seats
        callable_ = self.rules.chi and not self.view.players[seat].out
        return [*self._let_go(seat)[:EAST], *[0.0] * 7] if callable_ else [0.0] * 34

    @cached_property
    def offered_in_riichi(self) -> list[float]:
        mine, wary, rates = self.view.me.discarded, len(self.threats) - len(self.reached), []
        for kind in KINDS:
            looks = (1.35 if kind < EAST and is_suji(kind, mine) else 1) * (0.6 if self.dora[kind] else 1)
            rates.append((len(self.reached) + wary * LET_GO["riichi"][SORT[kind]] * looks * self._sight) / self.pool)
        return rates

    def _let_go(self, seat: int) -> list[float]:
        if seat in self.reached:
            return [1 / self.pool] * 34
        players, rates = self.view.players, []
        for kind in KINDS:
            rate = LET_GO["quiet"][SORT[kind]] * (0.55 if self.dora[kind] else 1) * self._sight
            if self.reached:
                rate *= 1.2 if kind in players[self.reached[0]].discarded else 0.55
            rates.append((1.0 if suit_of(kind) == players[seat].void else rate) / self.pool)
        return rates

    @cached_property
    def _sight(self) -> float:
        return 0.45 if self.rules.has_glass else 1.0
