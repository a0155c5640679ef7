"""What a panel shows about saving its game, and about a private game's score."""

from typing import NamedTuple

from bot.tables import saving
from bot.tables.snapshot import Snapshot
from engine.duplicate.comparison import points_won


class SavingShown(NamedTuple):
    saves_alone: bool = False
    can_adjourn: bool = False
    votes: int = 0  # to adjourn
    voters: int = 0
    lapses_at: int | None = None  # while it is saved


def saving_shown(snapshot: Snapshot) -> SavingShown:
    state = snapshot.state
    people = state.people.values()
    return SavingShown(
        saves_alone=saving.saves_alone(snapshot.setup, state),
        can_adjourn=saving.can_adjourn(state),
        votes=sum(person.adjourns for person in people),
        voters=len(people),
        lapses_at=int(saving.lapses_at(state)) if state.is_saved else None,
    )


def private_total(snapshot: Snapshot) -> int | None:
    """The points won so far in a private game, once a hand has ended."""
    script = snapshot.setup.script
    if not script or snapshot.questions:
        return None
    return points_won(snapshot.events, script.seat)
