"""What a table publishes after each change. Nothing outside the core reads anything else."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.tables.state import TableState
from bot.tables.store.games import Setup
from engine.play.apply import show
from engine.play.events import Event
from engine.play.moves import Move
from engine.play.table import View
from engine.play.unseen import shown_to_onlookers
from engine.rules import Rules
from engine.tiles import Tile


class Views:
    """Each viewer's latest view, so that the next is built from the new events alone."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._latest: dict[int | None, tuple[View, int]] = {}

    def after(self, events: Sequence[Event], count: int, viewer: int | None) -> View:
        """A view that was handed out is never changed, so other threads can read it."""
        view, seen = self._latest.get(viewer) or (None, 0)
        if view and seen == count:
            return view
        if view and seen < count:
            view = view.snapshot()
        else:
            view = View(self._rules, viewer=viewer)
            seen = 0
        for event in events[seen:count]:
            show(view, event.seen_by(viewer))
        self._latest[viewer] = view, count
        return view


@dataclass(frozen=True, eq=False)
class Snapshot:
    """It holds nothing that is not committed."""

    setup: Setup
    state: TableState
    events: tuple[Event, ...] = field(repr=False)
    questions: Mapping[int, tuple[Move, ...]] = field(repr=False)  # all that the referee is asking
    deciding: Mapping[int, tuple[Move, ...]] = field(repr=False)  # those that wait for a person's press
    due: Mapping[int, float]  # by seat: a running clock's deadline, or between hands the next deal
    stopped: frozenset[int]  # the seats whose clocks stand, because they cannot see
    views: Views

    @property
    def number(self) -> int:
        """Names the open question."""
        return len(self.events)

    def number_for(self, viewer: int | None) -> int:
        """How many events the viewer is shown."""
        return self.number if viewer in self.deciding else self._onlookers_number

    def view(self, viewer: int | None) -> View:
        """What a seat, or with None a spectator, is shown."""
        view = self.views.after(self.events, self.number_for(viewer), viewer)
        return self.setup.script.with_own_sequel(view) if self.setup.script else view

    def whole_view(self, viewer: int | None) -> View:
        """All that the rules let the viewer know, for a computer player to decide on."""
        return self.views.after(self.events, self.number, viewer)

    @cached_property
    def _onlookers_number(self) -> int:
        return shown_to_onlookers(self.events)


def arranged(view: View, order: tuple[Tile, ...]) -> list[Tile]:
    """Tiles keep the player's order, and new ones join at the right."""
    left = Counter(view.me.standing)
    tiles = []
    for tile in order:
        if left[tile]:
            left[tile] -= 1
            tiles.append(tile)
    return [*tiles, *left.elements()]
