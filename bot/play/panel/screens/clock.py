"""The time that a player has: first the move's own, then the hand's bank."""

from typing import NamedTuple

from bot.chat.message import timestamp
from bot.tables.deadlines import is_on_claim_clock
from bot.tables.snapshot import Snapshot
from render.captions import Say


class ShownClock(NamedTuple):
    due: int  # when the time that is now running ends
    bank: int = 0  # seconds that follow it
    on_bank: bool = False


def shown_clock(snapshot: Snapshot, seat: int, *, on_bank: bool = False) -> ShownClock | None:
    """Between hands, it runs until the next deal."""
    if (due := snapshot.due.get(seat)) is None:
        return None
    if on_bank:
        return ShownClock(int(due), on_bank=True)
    moves = snapshot.deciding.get(seat)
    if not moves or is_on_claim_clock(snapshot.state, moves):
        return ShownClock(int(due))
    bank = snapshot.state.people[seat].bank
    return ShownClock(int(due - bank), int(bank))


def is_on_bank(snapshot: Snapshot, user_id: int, now: float) -> bool:
    seat = snapshot.state.seat_of(user_id)
    clock = None if seat is None else shown_clock(snapshot, seat)
    return bool(clock and clock.bank and now >= clock.due)


def clock_text(clock: ShownClock, say: Say) -> str:
    when = timestamp(clock.due)
    if clock.on_bank:
        return say("panel.bank_ends", when=when)
    if clock.bank:
        return say("panel.time_and_bank", when=when, seconds=clock.bank)
    return say("panel.time", when=when)
