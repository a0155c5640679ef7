"""What one player's river and melds show."""

from collections.abc import Sequence
from enum import IntEnum

from engine.melds import MeldType
from engine.play.events import Discarded, Melded, RiichiStood
from engine.play.table import View
from engine.players.tiles import valued_honours
from engine.tiles import EAST, HIDDEN, HONOUR_SUIT, KINDS, ORPHANS, Kind, is_red, kind_of, suit_of


class Mark(IntEnum):
    """How a player came to let a kind go."""

    NONE = 0
    GONE_BY = 1  # another discarded it, and the hand has not changed since
    PASSED = 2
    OPENING = 3
    EARLY = 4
    LATE_DRAWN = 5
    LATE_HELD = 6
    LAST_HELD = 7


class MeldStyle(IntEnum):
    QUIET = 0
    RIICHI = 1
    VALUED_TRIPLETS = 2
    TRIPLETS = 3
    VALUED = 4
    OUTSIDE = 5
    SIMPLE = 6


_MARK_BY_TURN = (Mark.OPENING,) * 3 + (Mark.EARLY,) * 3


def in_riichi(view: View, seat: int) -> bool:
    return bool(view.players[seat].riichi or (view.declaring and view.turn == seat))


class History:
    """What the order of the discards says about each seat."""

    def __init__(self, view: View) -> None:
        seats = view.rules.seats
        self.changes_since_call = [0] * seats
        # Against the first riichi: unsafe discards, and safe ones from the hand
        self.pushes = [0] * seats
        self.retreats = [0] * seats
        self._shown: list[Kind] = []
        self._shown_at_last_change = [0] * seats
        self._reached: list[int] = []
        self._safe: list[set[Kind]] = [set() for _ in range(seats)]
        for event in view.log:
            if type(event) is Discarded:
                self._note(event)
            elif type(event) is RiichiStood:
                self._reached.append(event.seat)
            elif type(event) is Melded:
                self.changes_since_call[event.seat] = 0

    def gone_by(self, seat: int) -> list[Kind]:
        """What anyone has discarded since the seat's hand last changed."""
        return self._shown[self._shown_at_last_change[seat] :]

    def _note(self, discard: Discarded) -> None:
        seat = discard.seat
        kind = kind_of(discard.tile)
        if self._reached:
            safe = self._safe[self._reached[0]]
            if seat not in self._reached:
                self.pushes[seat] += kind not in safe and kind < EAST
                self.retreats[seat] += kind in safe and not discard.drawn
            safe.add(kind)
        self._safe[seat].add(kind)
        if not discard.face_down:
            self._shown.append(kind)
        if not discard.drawn:
            self._shown_at_last_change[seat] = len(self._shown)
            self.changes_since_call[seat] += 1


class Conduct:
    def __init__(self, view: View, seat: int, history: History, dora: Sequence[int]) -> None:
        """`dora` holds the han of each kind."""
        player = view.players[seat]
        self.seat = seat
        self.player = player
        self.riichi = in_riichi(view, seat)
        self.river = [lying for lying in player.river if lying.tile != HIDDEN]
        self.gone_by = history.gone_by(seat)
        self.calls = sum([meld.is_open for meld in player.melds])
        self.stance = 0 if self.riichi else 1 + min(self.calls, 2)
        self.valued = valued_honours(view, seat)
        self.honour_han = sum([self.valued.count(meld.kind) for meld in player.melds])
        laid = [tile for meld in player.melds for tile in meld.tiles] + list(player.pulled)
        self.shown_dora = len(player.pulled) + sum([dora[kind_of(tile)] + is_red(tile) for tile in laid])
        # The discards that came from the hand, latest first
        self.changes = [kind_of(lying.tile) for lying in reversed(self.river) if not lying.drawn]
        self.discards_by_suit = self._discards_by_suit()
        self.style = self._meld_style()

        # The kinds that cannot deal in
        self.safe = player.discarded | player.passed if view.rules.furiten else set()
        if player.void is not None:
            self.safe.update(KINDS[9 * player.void : 9 * player.void + 9])

    def marks(self) -> list[int]:
        """By kind. A later line here overrules an earlier one."""
        marks = [int(Mark.NONE)] * len(KINDS)
        if not self.riichi:
            for kind in self.gone_by:
                marks[kind] = Mark.GONE_BY
        for kind in self.player.passed:
            marks[kind] = Mark.PASSED
        for kind, mark in reversed(self._river_marks()):
            marks[kind] = mark
        if self.changes:
            marks[self.changes[0]] = Mark.LAST_HELD
        return marks

    def flush_fits(self) -> list[int]:
        """By suit, whether the calls would suit a flush: there are none, they would not, one would, several would."""
        if not self.calls:
            return [0] * 4
        suits = {suit_of(meld.kind) for meld in self.player.melds} - {HONOUR_SUIT}
        fits = [1 + min(self.calls, 2) if suits <= {suit} else 1 for suit in range(HONOUR_SUIT)]
        return [*fits, max(fits)]

    def _river_marks(self) -> list[tuple[Kind, Mark]]:
        marks = []
        is_locked = False
        for turn, lying in enumerate(self.river):
            if is_locked:
                mark = Mark.PASSED
            elif turn < len(_MARK_BY_TURN):
                mark = _MARK_BY_TURN[turn]
            else:
                mark = Mark.LATE_DRAWN if lying.drawn else Mark.LATE_HELD
            marks.append((kind_of(lying.tile), mark))
            is_locked |= lying.riichi
        return marks

    def _discards_by_suit(self) -> list[int]:
        """Among the first ten, up to any riichi. In the honours' place stands the fewest of any suit."""
        numbers = [0] * 4
        for lying in self.river[:10]:
            numbers[suit_of(kind_of(lying.tile))] += 1
            if lying.riichi:
                break
        numbers[HONOUR_SUIT] = min(numbers[:HONOUR_SUIT])
        return [min(number, 4) for number in numbers]

    def _meld_style(self) -> MeldStyle:
        if not self.calls:
            return MeldStyle.RIICHI if self.riichi else MeldStyle.QUIET
        melds = self.player.melds
        if self.calls > 1 and all(meld.type is not MeldType.CHI for meld in melds):
            return MeldStyle.VALUED_TRIPLETS if self.honour_han else MeldStyle.TRIPLETS
        if self.honour_han:
            return MeldStyle.VALUED
        is_simple = ORPHANS.isdisjoint(kind_of(tile) for meld in melds for tile in meld.tiles)
        return MeldStyle.SIMPLE if is_simple else MeldStyle.OUTSIDE
