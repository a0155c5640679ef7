"""Wins that were made together, on one tile."""

from collections.abc import Iterable

from engine.play.events import Discarded, Drew, Event, Won
from engine.play.outcomes import Win


def wins_by_tile(events: Iterable[Event]) -> list[list[Win]]:
    """In the order paid. A double ron is one list, and where play goes on after a win, a hand can hold several."""
    groups: list[list[Win]] = []
    is_new_tile = True
    for event in events:
        if isinstance(event, Discarded | Drew):
            is_new_tile = True
        elif isinstance(event, Won):
            if is_new_tile:
                groups.append([])
            groups[-1].append(event.win)
            is_new_tile = False
    return groups
