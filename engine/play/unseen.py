"""What a table holds back, so that nothing tells who could call.

A discard that nobody can claim is followed at once by the next draw, and one that somebody can is not. So those who are
not being asked see the game only as far as the tile that was offered, until the next player has acted.
"""

from collections.abc import Sequence

from engine.play.events import (
    Discarded,
    Drew,
    Event,
    IndicatorDeferred,
    IndicatorTurned,
    Locked,
    Melded,
    Paid,
    PhaseBegan,
    Pulled,
    Revealed,
    RiichiStood,
)

_FOLLOW_BY_THEMSELVES = (Drew, RiichiStood, Paid, IndicatorTurned, IndicatorDeferred, PhaseBegan)


def shown_to_onlookers(events: Sequence[Event]) -> int:
    """How many of the events."""
    return _before_what_follows(events) if ends_with_offer(events) else len(events)


def ends_with_offer(events: Sequence[Event]) -> bool:
    """Nothing has happened since a tile was offered, but for what follows by itself."""
    count = _before_what_follows(events)
    return count > 0 and _offers_a_tile(events[count - 1])


def _before_what_follows(events: Sequence[Event]) -> int:
    count = len(events)
    while count and isinstance(events[count - 1], _FOLLOW_BY_THEMSELVES):
        count -= 1
    return count


def _offers_a_tile(event: Event) -> bool:
    if isinstance(event, Melded):
        return event.meld.is_kan
    return isinstance(event, Discarded | Pulled | Revealed | Locked)
