"""What a broadcast shows next. It is told only of hands that have ended, and of the live hand's count of tiles."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.features.watching.store import Airing
from engine.watching.moments import Happening, Moment


class BroadcastStep(Enum):
    WAIT = auto()  # for a hand to end
    LINGER = auto()  # on the moment that is shown
    OPEN_PLACE = auto()
    BEGIN_HAND = auto()  # in a new message
    NEXT_MOMENT = auto()
    CUT_TO_END = auto()  # of the hand that is shown, because another has ended
    DONE = auto()


class Cue(NamedTuple):
    step: BroadcastStep
    hand: int = 0
    moment: int = 0


class LiveTable(NamedTuple):
    hands_ended: int
    tiles_left: int | None  # in the hand in play, if there is one
    is_over: bool


def behind_board(table: LiveTable, result_cards: int, airing: Airing) -> LiveTable:
    """The table for a broadcast whose board has more to post.

    A hand is played back after its result card. Once the game is over, the last hand also waits for the standings.
    """
    ended = table.hands_ended - 1 if table.is_over else table.hands_ended
    begun = airing.hand + 1
    return LiveTable(max(min(ended, result_cards), begun), table.tiles_left, is_over=False)


def next_cue(airing: Airing, moments: Sequence[Moment], table: LiveTable, *, has_lingered: bool) -> Cue:
    """`moments` are those of the hand that is shown."""
    latest = table.hands_ended - 1
    last_moment = len(moments) - 1
    is_midway = airing.moment < last_moment
    if airing.hand == latest and not is_midway:
        return Cue(BroadcastStep.DONE if table.is_over else BroadcastStep.WAIT)
    if airing.place_id is None:
        return Cue(BroadcastStep.OPEN_PLACE)
    if airing.hand < latest:
        if is_midway and airing.message_id:
            return Cue(BroadcastStep.CUT_TO_END, airing.hand, last_moment)
        return Cue(BroadcastStep.BEGIN_HAND, latest)
    if not has_lingered:
        return Cue(BroadcastStep.LINGER)
    return Cue(BroadcastStep.NEXT_MOMENT, airing.hand, _following(airing.moment, moments, table.tiles_left))


def _following(shown: int, moments: Sequence[Moment], tiles_left: int | None) -> int:
    """Where the live hand is further through its wall than the playback, quiet moments are dropped to catch up."""
    following = shown + 1
    while tiles_left is not None and moments[following].happening is Happening.QUIET:
        if moments[following].live <= tiles_left:
            break
        following += 1
    return following
