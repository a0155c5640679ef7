"""What one seat made of a hand, and where two plays of the same hand parted."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from engine.play.apply import show
from engine.play.events import Dealt, Event, HandEnded, Paid
from engine.play.moves import PASS, Move
from engine.play.outcomes import Reason
from engine.play.table import View
from engine.records.record import Step
from engine.rules import Rules

Fate = Literal["tsumo", "ron", "won", "dealt_in", "outrun", "ready", "not_ready", "aborted"]


class Parting(NamedTuple):
    view: View  # the seat's, just before
    first: Move | None  # both are None if it was another seat that played differently
    second: Move | None

    @property
    def turn(self) -> int:
        return len(self.view.me.river) + 1


def by_hand(steps: Iterable[Step]) -> list[list[Step]]:
    hands: list[list[Step]] = []
    for step in steps:
        if step.events and isinstance(step.events[0], Dealt):
            hands.append([])
        hands[-1].append(step)
    return hands


def events_of(steps: Iterable[Step]) -> list[Event]:
    return [event for step in steps for event in step.events]


def points_won(events: Iterable[Event], seat: int) -> int:
    """Below 0 if lost. Sticks that are left on the table are lost, even to whoever takes them as the game ends."""
    points = 0
    for event in events:
        if isinstance(event, Paid):
            transfers = [each for each in event.transfers if each.reason is not Reason.FINAL_POT]
            points += sum(each.amount for each in transfers if each.payee == seat)
            points -= sum(each.amount for each in transfers if each.payer == seat)
    return points


def fate_of(hand: Sequence[Step], seat: int) -> Fate:
    ended = next(event for event in hand[-1].events if isinstance(event, HandEnded))
    if own := next((win for win in ended.wins if win.seat == seat), None):
        if own.tile is None:
            return "won"
        return "tsumo" if own.source is None else "ron"
    if any(win.source == seat for win in ended.wins):
        return "dealt_in"
    if ended.wins:
        return "outrun"
    if ended.ending.is_abort:
        return "aborted"
    return "ready" if seat in ended.ready else "not_ready"


def first_parting(rules: Rules, first: Sequence[Step], second: Sequence[Step], seat: int) -> Parting | None:
    """None if the hand went alike. An answer that changed nothing, such as a call that lost to a ron, is no parting."""
    view = View(rules, viewer=seat)
    for one, other in zip(first, second, strict=False):
        if one.answers and _in_hand(one) != _in_hand(other):
            own = one.answers.get(seat, PASS)
            theirs = other.answers.get(seat, PASS)
            return Parting(view, None, None) if own == theirs else Parting(view, own, theirs)
        for event in one.events:
            show(view, event.seen_by(seat))
    return None


def _in_hand(step: Step) -> list[Event]:
    """Its events before the end of the hand, which depends on the game around it."""
    end = next((at for at, event in enumerate(step.events) if isinstance(event, HandEnded)), len(step.events))
    return step.events[:end]
