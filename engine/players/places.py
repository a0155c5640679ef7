"""What a set of scores is worth to one seat, by the place that it is likely to end in.

The chance of finishing above a rival is a logistic curve in the gap between the two scores. Ranks go by place alone
and results by uma and oka, so each place is worth mostly the same as the next, and partly what it pays.
"""

import numpy as np

from engine.play.ending import hands_to_go
from engine.play.table import Table
from engine.players.network import Floats, logistic
from engine.players.style import style_of
from engine.rules import Length, Rules

# Fitted to self-play. By the hands left: the gap in points that makes the odds of finishing above a rival e to 1.
SPREADS = (100, 5025, 7313, 9257, 10480, 11587, 12794, 13809, 14231)
_DEAL = 700  # what a turn as dealer that is still to come adds to a score

_USUAL_STEP = 20_000  # between places
_BY_RESULT = 1 / 3  # the share of a step that follows the uma and oka
_POINT = 0.1  # against a point of uma
_TIE_BREAK = 50  # half of the least gap between two scores


class Places:
    def __init__(self, table: Table, seat: int) -> None:
        rules = table.rules
        self._rules = rules
        self._seat = seat
        self._dealer = table.round.dealer
        self._to_go = hands_to_go(table)
        self._rivals = [other for other in range(rules.seats) if other != seat]
        self._steps = _steps(rules)
        self.least_slope = 1.0 if any(self._steps) else _POINT  # of one more point, however settled the places are

        # Three futures: the game ends, the deal passes, or the dealer keeps it.
        hands = [min(max(self._to_go + repeats, 1), len(SPREADS) - 1) for repeats in (0, 1)]
        self._spreads = np.array([SPREADS[0], SPREADS[hands[0]], SPREADS[hands[1]]])
        self._leads = np.array(
            [self._lead(0, self._dealer), self._lead(hands[0], self._dealer + 1), self._lead(hands[1], self._dealer)]
        )

    def worth(self, scores: Floats, repeats: np.ndarray | bool = False, blur: float = 0) -> Floats:
        """Once this hand has ended. The last axis is the seat. `blur` is for scores that are only a guess."""
        future = np.where(self._is_last(scores, repeats), 0, 1 + repeats)
        mine = scores[..., self._seat]
        gaps = mine[..., None] - scores[..., self._rivals] + self._leads[future]
        above = logistic(gaps / np.hypot(self._spreads, blur)[future][..., None])

        # The chance of finishing above at least so many. Each rival is taken to be passed, or not, on their own.
        at_least = [np.ones_like(mine)] + [np.zeros_like(mine)] * len(self._rivals)
        for rival in range(len(self._rivals)):
            for number in range(rival + 1, 0, -1):
                at_least[number] = at_least[number] + (at_least[number - 1] - at_least[number]) * above[..., rival]
        return _POINT * mine + sum(step * chance for step, chance in zip(self._steps, at_least[1:], strict=True))

    def _lead(self, hands: int, next_dealer: int) -> list[int]:
        """What the seat has over each rival, in ties and in turns as dealer."""
        dealers = [(next_dealer + hand) % self._rules.seats for hand in range(hands)]
        return [
            self._tie_break(rival) + _DEAL * (dealers.count(self._seat) - dealers.count(rival))
            for rival in self._rivals
        ]

    def _tie_break(self, rival: int) -> int:
        """A tie is shared (P2), or goes to the seat nearer the first dealer (C11)."""
        if self._rules.shared_ties:
            return 0
        return _TIE_BREAK if self._seat < rival else -_TIE_BREAK

    def _is_last(self, scores: Floats, repeats: np.ndarray | bool) -> np.ndarray:
        """A bust, or the last hand, unless the target is unmet or the dealer plays on (M3, M16, M17)."""
        rules = self._rules
        is_bust: np.ndarray = rules.bust & (scores.min(axis=-1) < rules.least_score)
        if rules.length is Length.HAND:
            return np.ones_like(is_bust)
        if self._to_go > 0:
            return is_bust
        top = scores.max(axis=-1)
        extended = rules.extension & (top < rules.target)
        dealer_stops = rules.agari_yame & (scores[..., self._dealer] == top)
        goes_on: np.ndarray = extended | (repeats & ~dealer_stops)
        return np.where(goes_on, is_bust, True)


def _steps(rules: Rules) -> list[float]:
    """What each place is worth over the one below it, from the bottom up. With no uma and no oka, only points count."""
    paid = style_of(rules).place_steps
    mean = sum(paid) / len(paid)
    if not mean:
        return [0.0] * len(paid)
    return [_USUAL_STEP * (1 - _BY_RESULT + _BY_RESULT * step / mean) for step in paid]
