"""What the club's pictures and their alt text both say, so that they cannot disagree."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.club.career import Career
from engine.club.ladder import next_threshold
from engine.club.performance import PaidWin
from render.captions import Plate, Say
from render.wording import game_result, han_and_fu, limit_name, points, score_lines

MOST_HONOURS = 6


@dataclass(frozen=True)
class Profile:
    plate: Plate
    seats: int
    career: Career
    next_rank: str = ""  # already worded, as is all that follows
    honours: tuple[tuple[str, str], ...] = ()  # "belt" or "trophy", and what for
    advice: tuple[str, ...] = ()  # for a newcomer
    indices: bool = True
    narrowed_to: str = ""  # if the career holds only some of their games
    unranked_games: int = 0  # of the career's; only their places and results are in it

    @property
    def ranked_games(self) -> int:
        return self.career.games - self.unranked_games


@dataclass(frozen=True)
class Line:
    plate: Plate
    position: int
    value: str
    detail: str = ""
    sign: int = 0  # of a value that is a gain or a loss
    crest: Literal["", "king", "trophy"] = ""  # shown in place of the position
    mine: bool = False


@dataclass(frozen=True)
class Leaderboard:
    title: str
    subtitle: str
    lines: tuple[Line, ...]
    advice: tuple[str, ...] = ()  # for when there are no lines
    festive: bool = False


@dataclass(frozen=True)
class Bar:
    plate: Plate  # a person, or only a name
    value: str
    share: float  # of the bar that is filled
    detail: str = ""
    against: bool = False  # the rest of the bar is the other side's


@dataclass(frozen=True)
class BarChart:
    """A page of a profile that lists rivals or yaku."""

    plate: Plate
    subtitle: str
    bars: tuple[Bar, ...]
    vacant: str  # said when there are none


@dataclass(frozen=True)
class RankGraph:
    plate: Plate
    subtitle: str
    points: tuple[tuple[int, int], ...]  # games played, and the power after them
    rank_names: tuple[str, ...]
    figures: tuple["Figure", ...]


class Figure(NamedTuple):
    label: str
    value: str
    amount: float = 0  # a share from 0 to 1, or a gain or a loss


def games_played(count: int, say: Say) -> str:
    return say("club.games", count=count)


def byline(profile: Profile, say: Say) -> str:
    return f"{profile.narrowed_to or say(f'club.seats.{profile.seats}')} · {games_played(profile.career.games, say)}"


def progress(profile: Profile, say: Say) -> tuple[str, str]:
    """The power, and what is left to climb."""
    power = profile.career.power
    goal = next_threshold(profile.career.power)
    left = say("profile.to_next", power=points(goal - power), rank=profile.next_rank) if goal else say("profile.top")
    return say("profile.power", power=points(power)), left


def ranked_note(profile: Profile, say: Say) -> str:
    """Where some games are not ranked, which figures they are missing from."""
    if not profile.unranked_games:
        return ""
    if not profile.ranked_games:
        return say("profile.none_ranked")
    return say("profile.ranked_only", games=games_played(profile.ranked_games, say))


def totals(profile: Profile, say: Say) -> list[Figure]:
    """Those of every game, and then those of ranked games, if there are any."""
    career = profile.career
    figures = [
        Figure(say("club.category.result"), game_result(career.result), career.result),
        Figure(say("club.category.place"), f"{career.mean_place:.2f}"),
        Figure(say("profile.flags"), points(career.flags)),
        Figure(say("club.category.chips"), points(career.chips, signed=True), career.chips),
        Figure(say("club.category.comebacks"), points(career.comebacks)),
        Figure(say("club.category.yakuman"), points(career.yakuman)),
    ]
    return figures if profile.ranked_games else figures[:2]


def places(profile: Profile, say: Say) -> list[Figure]:
    career = profile.career
    return [
        Figure(say(f"picture.place.{place}"), f"{count / career.games:.0%}", count / career.games)
        for place, count in enumerate(career.places[: profile.seats], 1)
    ]


def rates(career: Career, say: Say) -> list[Figure]:
    counts = {"win": career.wins, "deal_in": career.deal_ins, "riichi": career.riichi, "call": career.calls}
    hands = career.hands or 1  # none, if the moves of every game were lost
    return [
        Figure(say(f"profile.rate.{name}"), f"{count / hands:.1%}", count / hands) for name, count in counts.items()
    ]


def best_hand(best: PaidWin, say: Say) -> tuple[str, list[str]]:
    """Its worth, and its yaku."""
    score = best.win.score
    assert score, "a finished game holds its wins whole"
    worth = f"{limit_name(score, say) or han_and_fu(score, say)} · {say('profile.points', points=points(best.points))}"
    return worth, [name for name, _ in score_lines(score, say)]


def shown_honours(profile: Profile, say: Say) -> list[tuple[str, str]]:
    """When there are too many, the last has no look and counts the rest."""
    held = list(profile.honours)
    if len(held) <= MOST_HONOURS:
        return held
    return [*held[: MOST_HONOURS - 1], ("", say("profile.more", count=len(held) - MOST_HONOURS + 1))]
