"""What a ready hand is worth in the race against the wall and the other players."""

from engine.players.appraisal import appraise
from engine.players.hand import Hand
from engine.players.pace import TYPICAL_RATES, Pace, draw_chance, pace
from engine.players.progress import Mask, kinds_in
from engine.shanten import Counts, copies
from engine.tiles import KINDS, Kind

CONVENIENT = 0.25  # the share of its worth that a hand keeps if it goes on only while that is safe
_RESPECT = 0.85  # a riichi slows the others
_CHOICE = 0.8  # of a drawn tile's risk: a hand that is not locked can often let a safer one go
_SIDEWAYS = 0.02  # a narrow hand mends its shape while it waits: as a rate, for each step
_DRIVEN_OFF = 0.5  # the chance that a quiet hand has to fold before a far draw
_WATCHED = 0.85  # others let less go to an open hand
_OUT_OF_THE_QUESTION = -1e9


class RacingHand(Hand):
    def __init__(self, hand: Hand) -> None:
        field = hand.field
        super().__init__(field, hand.tiles, hand.melds, hand.head_start, pulling=hand.pulling)
        self.copies = [copies(self.counts, kind) for kind in KINDS]
        self.sideways = _SIDEWAYS * min(self.race.draws / 12, 1.0)
        # The chance that it is still being played at an exhaustive draw
        self.may_last = draw_chance(self.race) ** 0.6 * (1 - _DRIVEN_OFF * min(self.race.draws / 10, 1))
        self.fold_cost = field.fold_cost(self.tiles)
        self.waiting_cost = max(_CHOICE * field.drawn_risk - self.fold_cost / 5, 0.0)  # each turn, beyond folding

    def ready(self, counts: Counts, waits: Mask, opened: bool, tempo: Pace) -> tuple[float, float]:
        """The worth of a ready hand if it stays quiet, and in riichi."""
        live, can_ron = self._live_waits(counts, waits)
        closed = self.frame.closed and not opened
        if closed and self.field.style.needs_yaku:
            return self._ready_closed(counts, live, can_ron, tempo)
        return self._ready_open(counts, live, can_ron, closed, tempo), _OUT_OF_THE_QUESTION

    def _live_waits(self, counts: Counts, waits: Mask) -> tuple[list[tuple[Kind, int]], bool]:
        """Each wait with its unseen copies, and whether ron is open, after the draws and discards that lead there."""
        furiten = bool(waits & self.spent)
        live = []
        for kind in kinds_in(waits):
            number = self.field.left[kind]
            gained = copies(counts, kind) - self.copies[kind]
            if gained < 0:
                furiten = True
            else:
                number -= gained
            if number > 0:
                live.append((kind, number))
        return live, not (furiten and self.field.rules.furiten)

    def _ready_closed(
        self, counts: Counts, live: list[tuple[Kind, int]], can_ron: bool, tempo: Pace
    ) -> tuple[float, float]:
        field = self.field
        win = field.stakes.win
        held_dora, reds = self.bonus(counts)
        han_a_dora_in_riichi = field.rules.riichi_dora_han.get("dora", 1)
        least = field.rules.min_han
        quiet_gain = quiet_rate = riichi_gain = riichi_rate = 0.0
        for kind, number in live:
            value = appraise(self.frame, counts, kind)
            yaku_han = value.closed
            dora = held_dora + field.dora[kind]
            drawn = number * field.drawn[kind]

            han = yaku_han + dora + reds
            if yaku_han + 1 >= least:
                quiet_gain += drawn * win(han + 1, value.tsumo_fu, tsumo=True)
                quiet_rate += drawn
            if yaku_han >= least and can_ron and self.may_ron_quietly:
                fed = number * field.offers.to_a_quiet_hand[kind]
                quiet_gain += fed * win(han, value.closed_fu, tsumo=False)
                quiet_rate += fed
            if not self.may_riichi:
                continue

            yaku_han += self.riichi_han
            han = yaku_han + dora * han_a_dora_in_riichi + reds
            if yaku_han + 1 >= least:
                riichi_gain += drawn * win(han + 1, value.tsumo_fu, tsumo=True, riichi=True)
                riichi_rate += drawn
            if yaku_han >= least and can_ron:
                fed = number * field.offers.to_a_riichi[kind]
                riichi_gain += fed * win(han, value.closed_fu, tsumo=False, riichi=True)
                riichi_rate += fed
        quiet = self.quietly(quiet_gain, quiet_rate, tempo)
        if not self.may_riichi:
            return quiet, _OUT_OF_THE_QUESTION
        return quiet, self.in_riichi(riichi_gain, riichi_rate, tempo)

    def _ready_open(
        self, counts: Counts, live: list[tuple[Kind, int]], can_ron: bool, closed: bool, tempo: Pace
    ) -> float:
        """Also for a closed hand, where the rules give it nothing for that."""
        field = self.field
        win = field.stakes.win
        bonus = sum(self.bonus(counts))
        gain = rate = tsumo_gain = tsumo_rate = 0.0
        for kind, number in live:
            value = appraise(self.frame, counts, kind)
            yaku_han = value.closed if closed else value.open
            if yaku_han < field.rules.min_han:
                continue
            han = yaku_han + bonus + field.dora[kind]
            drawn = number * field.drawn[kind]
            fed = number * field.offers.to_a_quiet_hand[kind] * _WATCHED if can_ron else 0.0
            by_tsumo = drawn * win(han, value.open_fu, tsumo=True)
            gain += by_tsumo + fed * win(han, value.open_fu, tsumo=False)
            rate += drawn + fed
            tsumo_gain += by_tsumo
            tsumo_rate += drawn
        worth = self.quietly(gain, rate, tempo)
        if tsumo_rate and not field.rules.furiten:  # it can let a cheap ron go by
            return max(worth, self.quietly(tsumo_gain, tsumo_rate, tempo))
        return worth

    def quietly(self, gain: float, rate: float, tempo: Pace) -> float:
        """`gain` is the worth of each way to win, times its rate."""
        field = self.field
        scale, drag = tempo.stages[0]
        turns = scale / (rate + drag)
        reaches_the_draw = min(turns * tempo.expiry, self.may_last)
        worth = turns * gain + reaches_the_draw * field.stakes.being_ready
        cost = turns * (self.waiting_cost + 0.3 * field.locked_in)
        return max(worth - cost, CONVENIENT * worth)

    def in_riichi(self, gain: float, rate: float, tempo: Pace) -> float:
        field = self.field
        scale, drag = tempo.stages[0]
        if not field.reached:
            drag *= _RESPECT
        stick = 0.0 if field.view.me.riichi else field.stakes.stick
        gain += rate * stick + tempo.expiry * field.stakes.being_ready
        gain -= field.drawn_risk + field.locked_in - self.fold_cost / 5
        return scale * gain / (rate + drag) - stick

    def climb(self, ready: float, speed: float, steps: int) -> float:
        """The worth of a hand so many steps from one worth `ready`, if it is `speed` times as quick as most."""
        stages = pace(self.race, steps).stages
        cost = self.waiting_cost
        worth = ready
        for stage in range(1, steps + 1):
            scale, drag = stages[stage]
            rate = TYPICAL_RATES[stage] * speed
            gain = rate * max(worth - 1.2 * cost, CONVENIENT * worth)
            worth = scale / (rate + drag) * max(gain - cost, CONVENIENT * gain)
        return worth
