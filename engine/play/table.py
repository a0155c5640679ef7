"""The position. `State` knows every tile; a `View` is built from masked events and nothing else."""

from dataclasses import dataclass, field, fields
from enum import Enum, auto
from functools import cache
from operator import attrgetter
from typing import NamedTuple, Self

from engine.melds import Meld
from engine.play.events import DiceRolled, Event, HandEnded
from engine.play.outcomes import Direction, Round, Standing, Transfer, Win
from engine.play.wall import Wall
from engine.rules import Rules
from engine.scoring.winning_hand import Riichi
from engine.shanten import Counts
from engine.tiles import EAST, Kind, Tile, kind_of, suit_of

# The phases of every rule set; variants add their own.
TURN = "turn"
CLAIM = "claim"
ROB = "rob"
BETWEEN_HANDS = "between-hands"
OVER = "over"


class Arrival(Enum):
    """How the turn came to its player."""

    DRAW = auto()
    REPLACEMENT = auto()  # for a kan, or for a pulled North
    CALL = auto()


class RiverTile(NamedTuple):
    tile: Tile
    drawn: bool = False
    riichi: bool = False
    face_down: bool = False
    called: bool = False  # it now lies in a meld
    won: bool = False


@dataclass(slots=True)
class Player:
    """One seat in one hand."""

    hand: list[Tile] = field(default_factory=list)  # sorted, the drawn tile among them
    counts: Counts = 0
    drawn: Tile | None = None
    melds: list[Meld] = field(default_factory=list)
    last_kan: Meld | None = None
    river: list[RiverTile] = field(default_factory=list)
    discarded: set[Kind] = field(default_factory=set)  # face up, in the river
    passed: set[Kind] = field(default_factory=set)  # let go since the last discard, or since riichi
    riichi: Riichi = Riichi.NONE
    ippatsu: bool = False  # nothing has interrupted the riichi
    discards_in_riichi: int = 0
    received: tuple[Tile, ...] = ()  # in the exchange
    void: int | None = None
    out: bool = False  # has won
    pulled: tuple[Tile, ...] = ()  # Norths laid aside

    @property
    def closed(self) -> bool:
        return not self.melds or not any(meld.is_open for meld in self.melds)

    @property
    def holds_void(self) -> bool:
        return self.void is not None and any(suit_of(kind_of(tile)) == self.void for tile in self.hand)

    @property
    def standing(self) -> list[Tile]:
        """The hand without the drawn tile."""
        tiles = self.hand.copy()
        if self.drawn is not None:
            tiles.remove(self.drawn)
        return tiles


_player_fields = attrgetter(*(each.name for each in fields(Player)))


@cache
def _seats_after(seat: int, seats: int) -> tuple[int, ...]:
    return *range(seat + 1, seats), *range(seat)


@dataclass
class Table:
    rules: Rules
    scores: list[int] = field(default_factory=list)
    chips: list[int] = field(default_factory=list)
    pot: int = 0
    hands_dealt: int = 0
    standings: tuple[Standing, ...] = ()
    phase: str = BETWEEN_HANDS

    # The present hand
    round: Round = field(default_factory=Round)
    commitment: str = ""
    players: list[Player] = field(default_factory=list)
    opening_scores: tuple[int, ...] = ()
    live: int = 0
    draws_made: int = 0  # replacements too
    replacements_made: int = 0
    indicators: list[Tile] = field(default_factory=list)
    indicators_due: int = 0
    broken_wall: DiceRolled | None = None
    direction: Direction | None = None  # of the exchange, once it is made
    interrupted: bool = False  # by a call, or a completed kan or pull
    wins: list[Win] = field(default_factory=list)
    payments: list[Transfer] = field(default_factory=list)
    chip_payments: list[Transfer] = field(default_factory=list)
    result: HandEnded | None = None

    # The present turn, which stays its player's while others may answer
    turn: int = 0
    arrival: Arrival = Arrival.DRAW
    offer: Tile | None = None  # the face-up discard, the tile of `kan`, or the North being pulled
    kan: Meld | None = None  # declared, and not yet complete
    kan_was_drawn: bool = False  # its added tile was not held from before
    declaring: Riichi = Riichi.NONE  # the discard on the table is a riichi that does not stand yet
    pulling: bool = field(default=False, kw_only=True)  # the offer is a North, whose replacement is yet to be drawn
    after_pull: bool = field(default=False, kw_only=True)  # the tile last drawn replaced a North

    @property
    def still_in(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.out]

    @property
    def first_go_round(self) -> bool:
        return not self.interrupted and not self.wins

    @property
    def kans(self) -> list[int]:
        """The owner of each."""
        return [seat for seat, player in enumerate(self.players) for meld in player.melds if meld.is_kan]

    def others(self, seat: int) -> list[int]:
        """The other seats still in, nearest first."""
        players = self.players
        return [other for other in _seats_after(seat, len(players)) if not players[other].out]

    def wind_of(self, seat: int) -> Kind:
        return EAST + (seat - self.round.dealer) % self.rules.seats

    def ranking(self) -> list[int]:
        """Seats by place; ties go to the one nearer the first dealer (C11)."""
        return sorted(range(self.rules.seats), key=lambda seat: -self.scores[seat])

    def snapshot(self) -> Self:
        """A copy that later events leave alone, for use in another thread."""
        twin = object.__new__(type(self))
        vars(twin).update({name: value.copy() if type(value) is list else value for name, value in vars(self).items()})
        twin.players = [Player(*_player_fields(player)) for player in self.players]
        for player in twin.players:
            player.hand = player.hand.copy()
            player.melds = player.melds.copy()
            player.river = player.river.copy()
            player.discarded = player.discarded.copy()
            player.passed = player.passed.copy()
        return twin


@dataclass
class State(Table):
    dealt_wall: Wall | None = None

    @property
    def wall(self) -> Wall:
        assert self.dealt_wall, "no hand has been dealt"
        return self.dealt_wall


@dataclass
class View(Table):
    """Tiles that the viewer cannot see are HIDDEN."""

    viewer: int | None = None  # None is a spectator
    log: list[Event] = field(default_factory=list)  # this hand's events, as the viewer saw them

    @property
    def seat(self) -> int:
        assert self.viewer is not None, "a spectator has no seat"
        return self.viewer

    @property
    def me(self) -> Player:
        return self.players[self.seat]
