"""Waits that mean nothing, so that a wait after a discard is no proof that somebody could call it.

A decoy is a claim by nobody. It takes as long as one of the table's real claims did, and its chance depends on nothing
that is hidden.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from typing import Self

NOTICEABLE = 0.25  # seconds; a shorter wait is lost in the network's own
REMEMBERED = 64  # real waits
BUDGET = 0.102  # of the table's playing time; a little less is spent, as some decoys overlap real waits
LEAST_RATIO = 0.55  # decoys for each real wait, whatever they cost
MOST_RATIO = 0.8
JITTER = 0.15  # so that no decoy is known for a repeat
LONGEST_STEP = 60.0  # seconds of one move that count as playing time

# What a new table is taken to have seen. About one discard in thirteen can be called by someone who is not next.
_ASSUMED_OFFERS = 20
_ASSUMED_WAITS = 1.5
_ASSUMED_SHARE_OF_CLOCK = 0.45  # the mean of `_assumed_wait`
_ASSUMED_MOVE = 1.0  # seconds; few tables are quicker


@dataclass(frozen=True)
class Waits:
    """The table's real waits, in seconds."""

    offers: float = 0  # tiles that were open to claims, whether or not anyone had one
    playing_time: float = 0
    by_others: tuple[float, ...] = ()  # the next player was kept from their draw
    by_next: tuple[float, ...] = ()  # they were the last to answer themselves, which only lengthens their turn

    def after_offer(self) -> Self:
        return replace(self, offers=self.offers + 1)

    def after_playing(self, seconds: float) -> Self:
        return replace(self, playing_time=round(self.playing_time + min(seconds, LONGEST_STEP), 1))

    def after_claim(self, seconds: float, *, by_next: bool) -> Self:
        if seconds < NOTICEABLE:
            return self
        if by_next:
            grown = replace(self, by_next=(*self.by_next, round(seconds, 1)))
        else:
            grown = replace(self, by_others=(*self.by_others, round(seconds, 1)))
        return grown._newer_half() if len(grown.by_next) + len(grown.by_others) > REMEMBERED else grown

    def _newer_half(self) -> Self:
        return replace(
            self,
            offers=self.offers / 2,
            playing_time=self.playing_time / 2,
            by_others=self.by_others[len(self.by_others) // 2 :],
            by_next=self.by_next[len(self.by_next) // 2 :],
        )


def draw_decoy(waits: Waits, claim_clock: float, chance: Random, *, pace: float, is_claimed: bool) -> float:
    """Seconds for which to hold up an offered tile; mostly 0.

    Only the waits of a table with no history follow the host's `pace`. A tile that `is_claimed` by a person gets decoys
    too, or else the next player, having answered, would know that any further wait was real.
    """
    assumed_clock = claim_clock * min(pace, 1)
    assumed_mean = _ASSUMED_SHARE_OF_CLOCK * assumed_clock
    real_count = len(waits.by_others) + _ASSUMED_WAITS
    real_time = sum(waits.by_others) + _ASSUMED_WAITS * assumed_mean
    unclaimed = max(1, waits.offers - len(waits.by_others) - len(waits.by_next)) + _ASSUMED_OFFERS
    budget = BUDGET * (waits.playing_time + _ASSUMED_OFFERS * _ASSUMED_MOVE)

    # The waits that the next player can time come first, and the others get the time that is left.
    ratio = min(MOST_RATIO, max(LEAST_RATIO, budget / real_time)) if real_time else MOST_RATIO
    time_left = max(0, budget - ratio * real_time)
    further = min(MOST_RATIO * len(waits.by_next), time_left / fmean(waits.by_next)) if waits.by_next else 0

    lot = chance.random() * unclaimed
    if lot < ratio * _ASSUMED_WAITS:
        return _assumed_wait(assumed_clock, chance)
    if lot < ratio * real_count:
        return _like_one_of(waits.by_others, claim_clock, chance)
    if lot < ratio * real_count + further and not is_claimed:
        return _like_one_of(waits.by_next, claim_clock, chance)
    return 0


def _assumed_wait(claim_clock: float, chance: Random) -> float:
    """Mostly short, and now and then a claim that nobody answers."""
    return claim_clock * min(1, 0.12 * 9.5 ** chance.random())


def _like_one_of(real: Sequence[float], claim_clock: float, chance: Random) -> float:
    seconds = chance.choice(real)
    if seconds >= claim_clock:  # its time ran out, which is always at about the same moment
        return seconds + chance.uniform(0, 0.1)
    return min(claim_clock, seconds * chance.uniform(1 - JITTER, 1 + JITTER))
