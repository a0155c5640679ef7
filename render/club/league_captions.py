"""What a league's picture and its alt text both say."""

from dataclasses import dataclass

from render.captions import Plate

MOST_CURVES = 5


@dataclass(frozen=True)
class LeagueLine:
    plate: Plate
    place: int | None  # None with too few games to be listed
    score: float
    games: str  # already worded
    climb: int = 0  # places gained, or below 0 lost
    is_new: bool = False
    finalist: bool = False
    champion: bool = False
    is_guest: bool = False  # said only of one who has a member's name
    mine: bool = False
    curve: tuple[float, ...] = ()  # the score at even steps through the season


@dataclass(frozen=True)
class LeagueChart:
    title: str
    subtitle: str
    lines: tuple[LeagueLine, ...]
    advice: tuple[str, ...] = ()  # for when there are no lines
    span: tuple[str, str] = ("", "")  # the days at the ends of the graph
    final_from: float | None = None  # how far along the graph a final begins, from 0 to 1
    festive: bool = False
    page: int = 0
    last_page: int = 0
