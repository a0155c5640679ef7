"""Every game of one member's, wherever it was played."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from engine.club.career import RECENT, Career

SAVED = ":"  # begins the key of a rule set that the server has saved


class Source(StrEnum):
    """The first two only choose among the others, of which a game has one."""

    ALL = "all"
    ONLINE = "online"  # in Discord, ranked or not
    RANKED = "ranked"
    UNRANKED = "unranked"
    TABLE = "table"
    LOG = "log"
    IMPORT = "import"

    def includes(self, other: "Source") -> bool:
        return self in (Source.ALL, other) or (self is Source.ONLINE and other in (Source.RANKED, Source.UNRANKED))


class Rival(NamedTuple):
    user_id: int | None  # None for a guest
    name: str
    username: str = ""
    is_namesake: bool = False  # a guest who has a member's name


class Opponent(NamedTuple):
    rival: Rival
    place: int
    result: int


class PlayedGame(NamedTuple):
    at: float
    source: Source
    rule_set: str
    seats: int
    place: int
    result: int
    opponents: Sequence[Opponent]  # those who have a name


@dataclass
class Rivalry:
    rival: Rival
    games: int = 0
    above: int = 0  # games finished above the rival
    below: int = 0
    lead: int = 0  # the member's results less the rival's


def rule_set_key(name: str, saved_as: str) -> str:
    return SAVED + saved_as if saved_as else name


def unranked_career(games: Sequence[PlayedGame]) -> Career:
    """The places and results of those that are not ranked, but the latest places of all. They come oldest first."""
    unranked = [game for game in games if game.source is not Source.RANKED]
    return Career(
        result=sum(game.result for game in unranked),
        places=tuple(sum(game.place == place for game in unranked) for place in (1, 2, 3, 4)),
        recent=tuple(game.place for game in games[-RECENT:]),
    )


def joined(ranked: Career, unranked: Career) -> Career:
    if not unranked.games:
        return ranked
    places = tuple(own + other for own, other in zip(ranked.places, unranked.places, strict=True))
    return replace(ranked, result=ranked.result + unranked.result, places=places, recent=unranked.recent)


def rivalries(games: Iterable[PlayedGame], first_id: int) -> list[Rivalry]:
    """The one with the user `first_id`, and then those who were met most. Each has the name of their latest game."""
    found: dict[int | str, Rivalry] = {}
    for game in games:
        for rival, place, result in game.opponents:
            rivalry = found.setdefault(rival.user_id or rival.name, Rivalry(rival))
            rivalry.rival = rival
            rivalry.games += 1
            rivalry.above += game.place < place
            rivalry.below += game.place > place
            rivalry.lead += game.result - result
    return sorted(
        found.values(), key=lambda each: (each.rival.user_id != first_id, -each.games, each.rival.user_id or 0)
    )
