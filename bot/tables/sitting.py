"""Everything about a table that is not mahjong: who sits where, their clocks, and answers gathered so far.

These are stored as JSON, so a new field needs a default.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal, NamedTuple, Self

from engine.play.wall import Wall
from engine.rules import Rules
from engine.tiles import Tile

DEFAULT_LEVEL = "strong"


class TimeLimit(NamedTuple):
    move: int  # seconds
    bank: int  # more seconds, for each hand


CLOCKS = {"fast": TimeLimit(10, 20), "normal": TimeLimit(20, 40), "relaxed": TimeLimit(120, 300)}


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"  # without a result


class Pause(StrEnum):
    AWAY = "away"
    ACCESS = "access"
    LOCKED = "locked"


class Closing(StrEnum):
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    LEFT = "left"
    ABANDONED = "abandoned"
    MODERATOR = "moderator"
    GONE = "gone"
    BROKEN = "broken"


@dataclass(frozen=True)
class Setup:
    """Fixed when the lobby opens."""

    guild_id: int
    channel_id: int
    rules: Rules
    clock: str
    language: str
    opened_at: float
    hints: bool = False
    tournament_id: int | None = None
    id: int = 0  # given by the database


@dataclass(frozen=True)
class Badge:
    """What the club shows on a plate (L8)."""

    rank: int | None = None
    flags: int | None = None
    honour: Literal["", "belt", "trophy"] = ""


@dataclass(frozen=True)
class Person:
    user_id: int
    name: str
    username: str
    locale: str = ""  # of their Discord client
    badge: Badge = Badge()
    away: bool = False  # the substitute plays
    left: bool = False  # and for good
    timeouts: int = 0  # in a row
    bank: float = 0
    auto_win: bool = False
    no_calls: bool = False
    auto_discard: bool = False
    slam: Literal["ready", "armed", "used"] = "ready"
    order: tuple[Tile, ...] = ()  # their own arrangement of the hand


@dataclass(frozen=True)
class Sitting:
    seats: tuple[Person | None, ...] = ()  # None is a computer player; a lobby lists its people as they came
    stage: Stage = Stage.LOBBY
    level: str = DEFAULT_LEVEL
    since: float = 0  # when the lobby opened, the question was asked or the hand ended
    answers: tuple[tuple[int, str], ...] = ()  # by seat; between hands, "" from those who are ready
    pause: Pause | None = None
    paused_at: float = 0
    closing: Closing | None = None
    slammed: int | None = None  # the seat that slammed the latest discard
    rematch_of: int | None = None
    next_wall: Wall | None = field(default=None, repr=False)  # shuffled early, so that its commitment precedes the deal

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.LOBBY, Stage.PLAYING)

    @property
    def people(self) -> dict[int, Person]:
        """By seat, without those who left."""
        return {seat: person for seat, person in enumerate(self.seats) if person and not person.left}

    def seat_of(self, user_id: int) -> int | None:
        return next((seat for seat, person in self.people.items() if person.user_id == user_id), None)

    def has_answered(self, seat: int) -> bool:
        return any(seat == answered for answered, _ in self.answers)

    def delayed(self, seconds: float) -> Self:
        """With the clocks as they would stand had they stopped for that long."""
        return replace(self, since=self.since + seconds, paused_at=self.paused_at + seconds)


@dataclass(frozen=True)
class Postings:
    """How far the public messages have got."""

    message_id: int | None = None  # the lobby, and then the present hand's table
    hand: int = 0  # how many result cards are posted
    cards: bool = False
    moves: int = 0  # how often the table has been posted again, which keeps each nonce fresh
    ping_id: int | None = None


@dataclass(frozen=True)
class Handle:
    """The way to a private panel."""

    message_id: int
    token: str
    issued_at: float

    def __repr__(self) -> str:
        return f"Handle({self.message_id})"
