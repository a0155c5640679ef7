"""Which games are ranked (L1), and what a place does to flags (L2) and power (L3)."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from engine.rules import Length, Rules

# Ranks count from 0, which is 20 kyu.
FIRST_TO_FALL = 10
FIRST_DAN = 20
THRESHOLDS = tuple(accumulate([30] * 10 + [100] * 10 + [200] * 9, initial=0))  # the least power of each rank

_FLAGS = {4: (3, 1, -2, -3), 3: (3, 0, -3)}
_GAINS = {4: (60, 20, 0, 0), 3: (60, 0, 0)}
# Losses grow with the rank while gains do not, so a player settles at the rank where the two balance.
_LOSSES_A_RANK = {4: (0, 0, 2, 6), 3: (0, 0, 6)}
_GREATEST_UPSET = 10


def why_unranked(
    rules: Rules,
    *,
    hints: bool,
    people: int,
    wanted: int,
    saved: bool = False,
    has_clock: bool = True,
    easy_computers: bool = False,
) -> str | None:
    """None for a ranked game. A full table is always enough people, and a server's `saved` rule set is no mix (H3)."""
    causes = {
        "hand": rules.length is Length.HAND,
        "mix": "+" in rules.name and not saved,
        "hints": hints,
        "clock": not has_clock,
        "people": people < min(wanted, rules.seats),
        "easy": easy_computers,
    }
    return next((cause for cause, holds in causes.items() if holds), None)


def rank_of(power: int) -> int:
    return bisect_right(THRESHOLDS, power) - 1


def next_threshold(power: int) -> int | None:
    """None at the top rank."""
    return next((least for least in THRESHOLDS if least > power), None)


def flags_after(flags: int, place: int, rules: Rules) -> int:
    return max(0, flags + _FLAGS[rules.seats][place - 1] * _weight(rules))


def power_after(power: int, place: int, rules: Rules, beaten: Iterable[int]) -> int:
    """`beaten` is the power that each person who finished lower had before the game."""
    rank = rank_of(power)
    loss = _LOSSES_A_RANK[rules.seats][place - 1] * max(0, rank - FIRST_TO_FALL + 1)
    upsets = sum(min(_GREATEST_UPSET, max(0, rank_of(other) - rank)) for other in beaten)
    return max(0, power + (_GAINS[rules.seats][place - 1] - loss + upsets) * _weight(rules))


def _weight(rules: Rules) -> int:
    return 2 if rules.length is Length.SOUTH else 1
