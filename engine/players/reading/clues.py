"""The inputs of the two networks that read the other players."""

from collections.abc import Sequence

import numpy as np

from engine.play.table import View
from engine.players.network import ABSENT, Integers, Layout
from engine.players.reading.conduct import Conduct, History, Mark, MeldStyle
from engine.players.style import Play, style_of
from engine.players.tiles import DEPTH, SORT, inward
from engine.tiles import EAST, HONOUR_SUIT, KINDS, suit_of

READINESS_INPUTS = Layout()
_TURN = READINESS_INPUTS.block(calls=4, discards=19)
_ALL_LAID = READINESS_INPUTS.block(four_melds=2)
_STREAK = READINESS_INPUTS.block(drawn_tiles_let_go_in_a_row=7)
_MIDDLE_CHANGES = READINESS_INPUTS.block(middle_tiles_from_the_hand=7)
_SINCE_CALL = READINESS_INPUTS.block(changes=7)
_LAST_CHANGES = READINESS_INPUTS.block(how_far_back=3, sort_or_none=5)
_STYLE = READINESS_INPUTS.block(style=len(MeldStyle))
_DORA_LAID = READINESS_INPUTS.block(han=4)
_DEALER = READINESS_INPUTS.block(deals=2)
_DORA_LET_GO = READINESS_INPUTS.block(any=2)
_RIICHI_ABOUT = READINESS_INPUTS.block(any=2)
_NERVE = READINESS_INPUTS.block(pushes=5, retreats=5)
_WALL = READINESS_INPUTS.block(eights_left=9)
_HOARDING = READINESS_INPUTS.block(fewest_discards_of_a_suit=4)
_TURN_BY_SEATS = READINESS_INPUTS.block(three_seats=2, stance=4, threes_of_discards=6)
_TURN_BY_PLAY = READINESS_INPUTS.block(play=len(Play), stance=4, threes_of_discards=6)
_PAST_THE_VOID = READINESS_INPUTS.block(last_change_was_void=2, changes_in_other_suits=6)
_DARK_DISCARDS = READINESS_INPUTS.block(face_down=3)
_TABLE = READINESS_INPUTS.block(glass=2, needs_more_han=2)

TILE_INPUTS = Layout()
# Of the player, for every tile alike
_STANCE = TILE_INPUTS.block(stance=4, threes_of_discards=6)
_CALLS = TILE_INPUTS.block(calls=5)
_IPPATSU = TILE_INPUTS.block(open=2)
_SHOWN_DORA = TILE_INPUTS.block(han=6)
_SHOWN_HONOURS = TILE_INPUTS.block(han=4)
_MORE_DORA = TILE_INPUTS.block(kinds_past_the_first=6)
_UNSEEN_DORA = TILE_INPUTS.block(han=16)
_REDS = TILE_INPUTS.block(any=2)
_FEWEST = TILE_INPUTS.block(fewest_discards_of_a_suit=4)
_MODE = TILE_INPUTS.block(three_seats=2, play=len(Play), stance=4)
_HOUSE = TILE_INPUTS.block(glass=2, needs_more_han=2)
_KANS = TILE_INPUTS.block(play=len(Play), kans=3)
# Of the tile
_BY_STYLE = TILE_INPUTS.block(depth=6, style=len(MeldStyle))
_UNSEEN = TILE_INPUTS.block(depth=6, unseen=5)
_PASSING = TILE_INPUTS.block(riichi_or_fresh_or_gone_by=3, sort=4)
_IS_DORA = TILE_INPUTS.block(depth=6, dora=2)
_OWN_MARK = TILE_INPUTS.block(play=len(Play), mark=len(Mark))
_SUIT = TILE_INPUTS.block(honour=2, flush_fit=4, discards_of_the_suit=5)
_HONOUR = TILE_INPUTS.block(han=3, unseen=5)
_TWO_SIDED = TILE_INPUTS.block(stance=4, fortieths=10)
_DEPTH_BY_MODE = TILE_INPUTS.block(three_seats=2, play=len(Play), depth=6)
# Of its neighbours, up to three ranks away on each side
_NEAR_MARK = TILE_INPUTS.block(side=6, depth=6, mark=len(Mark))
_NEAR_UNSEEN = TILE_INPUTS.block(side=4, depth=6, unseen=5)
_NEAR_DORA = TILE_INPUTS.block(side=4, depth=6, dora=2)
_VOID = TILE_INPUTS.block(other_suit_or_being_shed_or_shed=3)

_DEPTHS = np.array(DEPTH)
_SORTS = np.array(SORT)
_SUITS = np.array([suit_of(kind) for kind in KINDS])
_IS_HONOUR = (_SUITS == HONOUR_SUIT).astype(int)
_NO_VOID = np.full(len(KINDS), ABSENT)
_LOWER_OF_TWO = np.array([kind for kind in range(EAST) if 1 <= kind % 9 <= 6])  # of each two-sided shape
_WAITS_OF_TWO = np.eye(len(KINDS), dtype=int)[_LOWER_OF_TWO - 1] + np.eye(len(KINDS), dtype=int)[_LOWER_OF_TWO + 2]


class _Neighbours:
    """One block's inputs for the kinds that lie so many ranks inward of each kind."""

    def __init__(self, inputs: Integers, ranks: Sequence[int]) -> None:
        found = [[inward(kind, each) for kind in KINDS] for each in ranks]
        exists = np.array([[other is not None for other in side] for side in found])
        self._kinds = np.array([[other or 0 for other in side] for side in found])
        self._firsts = inputs[:, _DEPTHS, 0] * exists
        self._exists = exists

    def of(self, by_kind: Integers) -> Integers:
        """With an axis for the side before that of the kinds."""
        inputs: Integers = self._firsts + by_kind.take(self._kinds, axis=-1) * self._exists
        return inputs


_MARKS_AROUND = _Neighbours(_NEAR_MARK.inputs, (-3, -2, -1, 1, 2, 3))
_UNSEEN_AROUND = _Neighbours(_NEAR_UNSEEN.inputs, (-2, -1, 1, 2))
_DORA_AROUND = _Neighbours(_NEAR_DORA.inputs, (-2, -1, 1, 2))


class Clues:
    """About every other player who is still in, nearest first."""

    def __init__(self, view: View, left: Sequence[int], dora: Sequence[int]) -> None:
        """By kind, `left` are the copies that the viewer cannot see and `dora` the han of each."""
        self._view = view
        self._left = np.array(left)
        self._dora = np.array(dora)
        self._history = History(view)
        self._style = style_of(view.rules)
        self._three_seats = int(view.rules.seats == 3)
        self.conducts = [Conduct(view, seat, self._history, dora) for seat in view.others(view.seat)]
        self.safe = self._flagged([conduct.safe for conduct in self.conducts])  # by player and kind

    def of_readiness(self) -> Integers:
        """By input and player."""
        return np.array([self._of_progress(conduct) for conduct in self.conducts]).T

    def of_tiles(self) -> tuple[Integers, ...]:
        """By input, player and kind, in three parts: those of a player, those of a kind, and those of both."""
        return self._of_players()[:, :, None], self._of_kinds()[:, None, :], self._of_each()

    def _of_progress(self, conduct: Conduct) -> list[int]:
        view = self._view
        history = self._history
        player = conduct.player
        seat = conduct.seat
        discards = len(player.river)
        streak = next((back for back, lying in enumerate(reversed(player.river)) if not lying.drawn), discards)
        sorts = [SORT[kind] for kind in conduct.changes]
        last_sorts = [*sorts, 4, 4, 4][:3]
        return [
            _TURN.at(conduct.calls, discards),
            _ALL_LAID.at(len(player.melds) == 4),
            _STREAK.at(streak),
            _MIDDLE_CHANGES.at(sorts.count(0)),
            _SINCE_CALL.at(history.changes_since_call[seat] if conduct.calls else 0),
            *map(_LAST_CHANGES.at, range(3), last_sorts),
            _STYLE.at(conduct.style),
            _DORA_LAID.at(conduct.shown_dora),
            _DEALER.at(seat == view.round.dealer),
            _DORA_LET_GO.at(any(self._dora[kind] for kind in player.discarded)),
            _RIICHI_ABOUT.at(any(each.riichi for each in view.players)),
            _NERVE.at(history.pushes[seat], history.retreats[seat]),
            _WALL.at(view.live // 8),
            _HOARDING.at(conduct.discards_by_suit[HONOUR_SUIT]),
            _TURN_BY_SEATS.at(self._three_seats, conduct.stance, discards // 3),
            _TURN_BY_PLAY.at(self._style.play, conduct.stance, discards // 3),
            _past_the_void(conduct),
            _DARK_DISCARDS.at(discards - len(conduct.river)),
            _TABLE.at(view.rules.has_glass, view.rules.min_han > 1),
        ]

    def _of_players(self) -> Integers:
        rules = self._view.rules
        play = self._style.play
        of_the_table = [
            _MORE_DORA.at(max(int(self._dora.sum()) - 1, 0)),
            _UNSEEN_DORA.at(int(self._dora @ self._left)),
            _REDS.at(self._style.red_fives),
            _HOUSE.at(rules.has_glass, rules.min_han > 1),
        ]
        rows = []
        for conduct in self.conducts:
            player = conduct.player
            is_uninterrupted = player.ippatsu or not player.riichi
            rows.append(
                [
                    *of_the_table,
                    _STANCE.at(conduct.stance, len(player.river) // 3),
                    _CALLS.at(conduct.calls),
                    _IPPATSU.at(conduct.riichi and is_uninterrupted and not player.discards_in_riichi),
                    _SHOWN_DORA.at(conduct.shown_dora),
                    _SHOWN_HONOURS.at(conduct.honour_han),
                    _FEWEST.at(conduct.discards_by_suit[HONOUR_SUIT]),
                    _MODE.at(self._three_seats, play, conduct.stance),
                    _KANS.at(play, sum([meld.is_kan for meld in player.melds])),
                ]
            )
        return np.array(rows).T

    def _of_kinds(self) -> Integers:
        """Those that are the same for every player."""
        is_dora = np.minimum(self._dora, 1)
        own = [
            _UNSEEN.inputs[_DEPTHS, self._left],
            _IS_DORA.inputs[_DEPTHS, is_dora],
            _DEPTH_BY_MODE.inputs[self._three_seats, self._style.play, _DEPTHS],
        ]
        return np.concatenate([own, _UNSEEN_AROUND.of(self._left), _DORA_AROUND.of(is_dora)])

    def _of_each(self) -> Integers:
        """Those of one player and one kind."""
        conducts = self.conducts
        marks = np.array([conduct.marks() for conduct in conducts], int)
        styles = np.array([[conduct.style] for conduct in conducts], int)
        stances = np.array([[conduct.stance] for conduct in conducts])
        passing = (1 + self._flagged([conduct.gone_by for conduct in conducts])) * (stances > 0)
        flush_fits = np.array([conduct.flush_fits() for conduct in conducts])
        discards = np.array([conduct.discards_by_suit for conduct in conducts])
        honour_han = np.array([np.bincount(conduct.valued, minlength=len(KINDS)) for conduct in conducts])
        as_honour = _HONOUR.inputs[honour_han, self._left]
        as_number = _TWO_SIDED.inputs[stances, self._two_sided_shares()]
        own = [
            _BY_STYLE.inputs[_DEPTHS, styles],
            _PASSING.inputs[passing, _SORTS],
            _OWN_MARK.inputs[self._style.play, marks],
            _SUIT.inputs[_IS_HONOUR, flush_fits.take(_SUITS, axis=1), discards.take(_SUITS, axis=1)],
            np.where(_IS_HONOUR, as_honour, as_number),
            np.array([_in_the_void(conduct) for conduct in conducts]),
        ]
        return np.concatenate([own, _MARKS_AROUND.of(marks).swapaxes(0, 1)])

    def _two_sided_shares(self) -> Integers:
        """By player and kind, in fortieths: its share of the ways left to hold a two-sided wait that is not safe."""
        is_possible = self.safe @ _WAITS_OF_TWO.T == 0
        ways = is_possible * (self._left[_LOWER_OF_TWO] * self._left[_LOWER_OF_TWO + 1])
        total = 1 + ways.sum(axis=1, keepdims=True)
        rounded_up = (40 * ways @ _WAITS_OF_TWO + total - 1) // total
        shares: Integers = np.minimum(rounded_up, 9)
        return shares

    @staticmethod
    def _flagged(kinds_by_player: Sequence[Sequence[int] | set[int]]) -> Integers:
        flags = np.zeros((len(kinds_by_player), len(KINDS)), int)
        for row, kinds in zip(flags, kinds_by_player, strict=True):
            row.put(list(kinds), 1)
        return flags


def _in_the_void(conduct: Conduct) -> Integers:
    """By kind."""
    void = conduct.player.void
    if void is None:
        return _NO_VOID
    is_shed = any(suit_of(kind) != void for kind in conduct.changes)
    inputs: Integers = _VOID.inputs[np.equal(_SUITS, void) * (1 + is_shed)]
    return inputs


def _past_the_void(conduct: Conduct) -> int:
    """A hand is not ready until it has shed its void suit."""
    if conduct.player.void is None:
        return ABSENT
    is_void = [suit_of(kind) == conduct.player.void for kind in conduct.changes]
    return _PAST_THE_VOID.at(any(is_void[:1]), is_void.count(False))
