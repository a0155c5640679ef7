"""A rule set: the values, lists and policies that the referee consults. Defaults are the rules that most sets share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from engine.scoring.yaku import YAKU, Yaku
from engine.scoring.yakuman import YAKUMAN
from engine.tiles import GLASS, PLAIN, Kind, Tile, finish_of, full_set, kind_of, tile_of

if TYPE_CHECKING:
    from engine.melds import Meld
    from engine.play.events import Event
    from engine.play.moves import Answers, Move, Questions
    from engine.play.outcomes import Ending, Round, Transfer, Win
    from engine.play.table import State, Table
    from engine.scoring.score import Score
    from engine.scoring.winning_hand import WinningHand


class Length(StrEnum):
    HAND = "hand"
    EAST = "east"
    SOUTH = "south"


class Nagashi(StrEnum):
    NONE = "none"
    WIN = "win"
    DRAW = "draw"


class Repeat(StrEnum):
    """When the dealer keeps the deal."""

    READY = "ready"  # on a win, or when ready at an exhaustive draw
    WIN = "win"
    NEVER = "never"


class Phase(NamedTuple):
    """One kind of question. Each event that `decide` yields is applied before it goes on."""

    ask: Callable[[Table], Questions]
    decide: Callable[[State, Answers], Iterator[Event]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules:
    # What was chosen. With these three, `variants.compose` makes the same rule set again.
    name: str = ""
    length: Length = Length.EAST
    cards: tuple[str, ...] = ()

    # The table
    lengths: tuple[Length, ...] = tuple(Length)
    seats: int = 4
    tiles: tuple[Tile, ...] = full_set()
    dead_wall: int = 14
    decks: Mapping[str, Mapping[str, Callable[[Rules], Rules]]] = field(default_factory=dict)  # a card from each

    # The game
    start: int = 25_000
    target: int = 30_000
    extension: bool = True  # M16, M17: the game wants someone at the target
    agari_yame: bool = True  # M16: a leading dealer ends the last hand instead of repeating it
    bust: bool = True  # M3: a score under `least_score` ends the game
    least_score: int = 0
    uma: tuple[int, ...] = (20_000, 10_000, -10_000, -20_000)
    oka: bool = True  # M18: results are counted from the target, and first place takes the difference
    shared_ties: bool = False  # P2: tied seats share the uma and oka of their places
    first_takes_pot: bool = True  # C11, P8: else what is left at the end is nobody's
    repeat: Repeat = Repeat.READY  # C9
    abort_repeats: bool = True  # M5
    any_win_repeats: bool = True  # M8: else only the nearest winner's counts
    repeat_honba: int = 1

    # Moves
    chi: bool = True
    swap_calling: bool = False
    furiten: bool = True
    riichi: bool = True
    riichi_cost: int = 1000
    riichi_reserve: int = 0  # M4: the least that must be left after the stick
    late_riichi: bool = False  # P1: one tile in the live wall is enough
    strict_riichi_kan: bool = False  # M20
    pulls_north: bool = False  # N2
    most_kans: int | None = 4
    kokushi_robs_closed_kan: bool = True  # M14
    head_bump: bool = False  # only the nearest wins on a discard
    aborts: frozenset[str] = frozenset({"nine-terminals", "four-winds", "four-kans"})

    # Hands
    yaku: tuple[Yaku, ...] = YAKU
    yakuman: tuple[Yaku, ...] = YAKUMAN
    mangan_yaku: tuple[Yaku, ...] = ()  # P6: each is a mangan alone, unless the hand is worth more without it
    needs_yaku: bool = True  # C2: else any complete hand wins, and is valued by patterns
    min_han: int = 1  # of yaku, without dora
    counted_yakuman: bool = True  # else 13 han is a sanbaiman
    yakuman_add_up: bool = True  # P5: else only the greatest counts
    quad_pairs: bool = False  # four alike may be two of seven pairs
    melds_use_up_waits: bool = False  # M22
    ippatsu_rounds: int = 1
    kiriage: bool = False  # M2
    double_wind_fu: int = 4  # M10

    # Dora
    opening_indicators: int = 1
    most_indicators: int = 5
    ura_dora: bool = True
    kan_dora: bool = True
    kan_indicator_at_once: bool = False  # M1
    robbed_kan_indicator: bool = True  # M1, P1: one that is turned at once counts for whoever robs the kan
    indicator_steps: tuple[int, ...] = (1,)
    standing_dora: Mapping[str, Kind] = field(default_factory=dict)  # by the name under which a score lists it
    riichi_dora_han: Mapping[str, int] = field(default_factory=dict)  # for each tile of a source, where it is not 1

    # Payments
    honba: int = 300
    pays_each_winner: bool = False  # P4: each of several has the honba and their own stick, not only the nearest
    tsumo_loss: bool = True  # S3: with three seats, the missing seat's share is not paid
    ready_stake: int = 1000  # a draw's payments scale with it
    stakes_in_pool: int = 3  # C8, N1
    nagashi: Nagashi = Nagashi.DRAW  # M11
    liable_for: tuple[str, ...] = ("daisangen", "daisuushii")  # M12
    liable_for_whole_hand: bool = False
    liable_for_ron_honba: bool = True
    chips: bool = False  # M23
    plays_on: bool = False  # a hand can hold several wins in turn, and all tiles are shown at its end

    # Lists that variants add to
    opening: tuple[str, ...] = ()  # phases between the deal and the dealer's turn
    bars: tuple[Callable[[Table, int, Move], bool], ...] = ()
    fees: tuple[Callable[[Table, int, Move], Transfer | None], ...] = ()
    adjustments: tuple[Callable[[Table, Win, list[Transfer]], list[Transfer]], ...] = ()  # more transfers for a win
    after_deal: tuple[Callable[[State], Iterator[Event]], ...] = ()
    after_meld: tuple[Callable[[State, Meld], Iterator[Event]], ...] = ()  # as it is laid down
    after_kan: tuple[Callable[[State, Meld], Iterator[Event]], ...] = ()  # once it has escaped robbing
    after_draw: tuple[Callable[[State], Iterator[Event]], ...] = ()  # an exhaustive draw

    # Policies
    phases: Mapping[str, Phase]
    value: Callable[[Rules, WinningHand], Score | None]
    win_payments: Callable[[Table, Win], list[Transfer]]
    draw_payments: Callable[[Table, Sequence[int]], list[Transfer]]  # given the ready seats
    after_wins: Callable[[State, Sequence[Win]], Iterator[Event]]
    next_round: Callable[[Table, Ending, Sequence[int]], Round]

    @cached_property
    def kinds(self) -> frozenset[Kind]:
        return frozenset(map(kind_of, self.tiles))

    @cached_property
    def distinct_tiles(self) -> frozenset[Tile]:
        return frozenset(self.tiles)

    @cached_property
    def has_glass(self) -> bool:
        return any(finish_of(tile) == GLASS for tile in self.tiles)

    @property
    def ready_pool(self) -> int:
        """What passes from the not-ready to the ready at an exhaustive draw (C8)."""
        return self.stakes_in_pool * self.ready_stake

    def yaku_named(self, name: str) -> Yaku | None:
        """With its worth under these rules, if they have it."""
        return next((yaku for yaku in (*self.yakuman, *self.mangan_yaku, *self.yaku) if yaku.name == name), None)

    def affords_riichi(self, score: int) -> bool:
        """Where nobody can go bust, riichi needs no points (M4, P1)."""
        return not self.bust or score >= self.riichi_cost + self.riichi_reserve

    def tiles_for_riichi(self, players: int) -> int:
        """The least that the live wall must hold, with so many players in the hand (C6, P1)."""
        return 1 if self.late_riichi else players

    def own(self, tile: Tile) -> Tile:
        """The tile of this set that a written one stands for: glass has no mark of its own."""
        return tile_of(kind_of(tile), GLASS) if self.has_glass and finish_of(tile) == PLAIN else tile
