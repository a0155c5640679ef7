"""Everything about a table that is not mahjong: who sits where, their clocks, and answers gathered so far.

These are stored as JSON, so a new field needs a default.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import PlainSerializer, PlainValidator

from bot.base.store.choices import Preferences
from bot.tables.decoys import Waits
from bot.tables.league_terms import LeagueTerms
from engine.play.outcomes import Round
from engine.play.wall import Wall
from engine.records.codec import decode_wall, encode_wall
from engine.tiles import Tile

FORGOTTEN = 0  # the user id of an anonymous seat
DEFAULT_LEVEL = "strong"
EASY_LEVEL = "easy"
PROGRAM_LEVEL = "mjai"  # the host's own program, with the default level to stand in for it
SEAT_SWITCHES = ("auto_win", "no_calls", "quick_pace", "auto_pull")  # settings of which a seat has its own copy
SeatSwitch = Literal["auto_win", "no_calls", "quick_pace", "auto_pull", "auto_discard", "slam"]
Reaction = Literal["nice", "wow", "ouch", "thinking", "thanks"]
StoredWall = Annotated[Wall, PlainSerializer(encode_wall), PlainValidator(decode_wall)]  # written as in a record


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"  # without a result


class Pause(StrEnum):
    AWAY = "away"
    ACCESS = "access"
    LOCKED = "locked"
    # The game is saved:
    ALONE = "alone"  # its only person stepped away
    ADJOURNED = "adjourned"
    MODERATOR = "moderator"


class Closing(StrEnum):
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    LEFT = "left"
    ABANDONED = "abandoned"
    MODERATOR = "moderator"
    GONE = "gone"
    BROKEN = "broken"
    LAPSED = "lapsed"  # it was saved, and nobody came back
    RESTORED = "restored"  # a private game came out of a backup, so its walls may have been seen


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
    credit: float = 0  # seconds added to the open question, for the time in which they could not see it
    quick_pace: bool = False
    auto_pull: bool = False
    accepted: tuple[str, ...] = ()  # in a lobby, the keys of the terms that they will play under
    turns_played: int = 0
    turns_missed: int = 0  # played for them, by a timeout, the substitute, or auto-discard outside riichi
    came_late: bool = False  # they took over a computer player's seat
    adjourns: bool = False  # they agree to save the game
    back_at: float = 0  # when they last asked to resume it
    reaction: Reaction | None = None
    reaction_left: int = 0  # discards for which it shows; with none, it has yet to be shown

    def switched_as(self, chosen: Preferences) -> Self:
        return replace(self, **{name: getattr(chosen, name) for name in SEAT_SWITCHES})


@dataclass(frozen=True)
class SeatRequest:
    """For a computer player's seat, from the next hand. It stays once settled, so that nobody asks twice."""

    person: Person
    agreed: tuple[int, ...] = ()  # the users who have
    status: Literal["asked", "granted", "declined", "withdrawn"] = "asked"
    unposted: bool = False  # the players have yet to be asked


@dataclass(frozen=True)
class Saving:
    """How long a saved game is kept, and where it stood."""

    until: float
    warned: bool = False  # its people have been told that it is about to lapse
    round: Round = field(default_factory=Round)
    scores: tuple[int, ...] = ()


@dataclass(frozen=True)
class TableState:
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
    next_wall: StoredWall | None = field(default=None, repr=False)  # shuffled early: its commitment precedes the deal
    pauses: bool = True  # claims have a short clock, and decoys hide them
    decoy: float = 0  # seconds after `since` for which play cannot go past the offered tile
    held: bool = False  # nobody could claim that tile, so the referee has gone on, and its question is kept back
    waits: Waits = field(default_factory=Waits)
    invited: tuple[int, ...] = ()
    league: LeagueTerms | None = None
    invited_only: bool = False
    role_id: int = 0  # if only its members and the invited may join
    gathering_id: int = 0  # of the queue or the set time that opened the lobby
    parent_id: int = 0  # the channel in which Kawa opened the table's thread
    requests: tuple[SeatRequest, ...] = ()
    taken_over: bool = False  # a person has taken a computer player's seat
    requests_made: int = 0
    first_terms: str = ""  # the key of those that the lobby opened with
    ranked_people: int = 2  # how many the server asked for when the game started
    restored: bool = False  # this is a backup's copy, whose walls may have been seen since
    redealt: int = 0  # the hand, from 1, that was given a new wall for that reason
    saving: Saving | None = None  # of the latest time that it was saved

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.LOBBY, Stage.PLAYING)

    @property
    def is_saved(self) -> bool:
        """It holds no seat or channel, and waits for its people."""
        return self.pause in (Pause.ALONE, Pause.ADJOURNED, Pause.MODERATOR)

    @property
    def people(self) -> dict[int, Person]:
        """By seat, without those who left."""
        return {seat: person for seat, person in enumerate(self.seats) if person and not person.left}

    @property
    def is_quick(self) -> bool:
        """Computer players need not pause: everyone has left, or someone alone with them has asked them not to."""
        if not self.people:
            return True
        seated = [person for person in self.seats if person]
        return len(seated) == 1 and seated[0].quick_pace and not seated[0].away

    @property
    def hides_claims(self) -> bool:
        """Someone alone with computer players has nobody to hide a claim from."""
        return self.pauses and len(self.people) > 1

    def seat_of(self, user_id: int) -> int | None:
        for seat, person in enumerate(self.seats):
            if person and person.user_id == user_id and not person.left:
                return seat
        return None

    def request_of(self, user_id: int) -> SeatRequest | None:
        return next((request for request in self.requests if request.person.user_id == user_id), None)

    def has_answered(self, seat: int) -> bool:
        return any(seat == answered for answered, _ in self.answers)

    def delayed(self, seconds: float) -> Self:
        """With the clocks as they would stand had they stopped for that long."""
        return replace(self, since=self.since + seconds, paused_at=self.paused_at + seconds)
