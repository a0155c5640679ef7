"""How long a player may think."""

from typing import NamedTuple


class TimeLimit(NamedTuple):
    move: int  # seconds
    bank: int  # more seconds, for each hand


CLOCKS = {"fast": TimeLimit(10, 20), "normal": TimeLimit(20, 40), "relaxed": TimeLimit(120, 300)}
NO_CLOCK = "none"
IDLE = TimeLimit(30 * 60, 0)  # with no clock, someone who does nothing for this long has gone
LEAST = TimeLimit(5, 0)
MOST = TimeLimit(600, 1800)
SHORTEST_CLAIM = 5
LONGEST_CLAIM = 20


def time_limit(clock: str) -> TimeLimit:
    """A clock is one of `CLOCKS`, `NO_CLOCK`, or seconds as in `15+60`."""
    if clock == NO_CLOCK:
        return IDLE
    if clock in CLOCKS:
        return CLOCKS[clock]
    move, bank = clock.split("+")
    return TimeLimit(int(move), int(bank))


def claim_seconds(clock: str) -> int:
    """For a call or a win on another's tile. It is short because decoys must be as long, and it has no bank."""
    return min(max(time_limit(clock).move * 2 // 5, SHORTEST_CLAIM), LONGEST_CLAIM)


def custom_clock(limit: TimeLimit) -> str:
    return next((name for name, known in CLOCKS.items() if known == limit), f"{limit.move}+{limit.bank}")
