"""Stops the clock of a player whose turn it is but who has no panel, while a ping leads them to their hand."""

from collections.abc import Mapping

from bot.base.clock import Alarm, Clock
from bot.play.panel.presenter import PanelPresenter
from bot.tables.table import Table
from engine.play.moves import PASS

LONGEST_WAIT = 120.0  # seconds, each time that a panel goes missing


class MissingPanels:
    """Never for a claim: a ping, or so long a wait, would give it away."""

    def __init__(self, clock: Clock, table: Table, panels: Mapping[int, PanelPresenter]) -> None:
        self._clock = clock
        self._table = table
        self._panels = panels
        self._awaited_until: dict[int, float] = {}  # by user; it stays until they have a panel again
        self._alarm = Alarm(clock, self.notice)

    def notice_panel(self, panel: PanelPresenter) -> None:
        """It may have come or gone."""
        if panel.user_id in self._awaited_until or not panel.is_live:
            self.notice()

    def notice(self) -> None:
        snapshot = self._table.snapshot
        now = self._clock.now()
        on_turn = [
            snapshot.state.people[seat].user_id for seat, moves in snapshot.deciding.items() if PASS not in moves
        ]
        for user_id in {*on_turn, *self._awaited_until}:
            cause = (self, user_id)
            if user_id in self._panels and self._panels[user_id].is_live:
                self._awaited_until.pop(user_id, None)
                self._table.can_see(cause)
            elif user_id in on_turn and now < self._awaited_until.setdefault(user_id, now + LONGEST_WAIT):
                self._table.cannot_see(cause, [user_id], now)
            else:
                self._table.can_see(cause)
        self._alarm.set(min((moment for moment in self._awaited_until.values() if moment > now), default=None))
