"""Names for periods, honours and the values in a ranking."""

from bot.base.calendar import year_and_number
from bot.base.store.choices import ServerSettings
from bot.features.ranks.store.honours import Honour
from bot.features.ranks.store.rankings import ALL_TIME
from render.captions import Say
from render.wording import game_result, points


def period_name(period: str, say: Say) -> str:
    if period == ALL_TIME:
        return say("club.period.all")
    year, number = year_and_number(period)
    return say("club.month", year=year, name=say(f"club.months.{number}"))


def honour_name(honour: Honour, say: Say) -> str:
    if honour.kind == "league":
        return f"{honour.category} · {period_name(honour.period, say)}"
    what = say(f"club.category.{honour.category}") if honour.category else say("profile.tournament")
    return f"{what} · {period_name(honour.period, say)}"


def ranked_value(category: str, value: float) -> tuple[str, int]:
    """As written, and its sign if it is a gain or a loss."""
    match category:
        case "result":
            return game_result(int(value)), int(value)
        case "chips":
            return points(int(value), signed=True), int(value)
        case "place":
            return f"{value:.2f}", 0
    return points(int(value)), 0


def how_to_rank(server: ServerSettings, seats: int, say: Say) -> str:
    people = min(server.ranked_people, seats)
    return say("club.how_to_rank", people=people) if people > 1 else say("club.how_to_rank_alone")
