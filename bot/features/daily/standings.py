"""A day's results, the week's standings, and streaks."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from bot.features.daily.par import Pars
from bot.features.daily.store import deals, tries
from bot.features.daily.store.deals import Deal
from bot.features.daily.store.tries import Try
from bot.play.app import App

ONE_DAY = timedelta(days=1)
SHOWN_OF_DAY = 8
SHOWN_OF_WEEK = 5


class Placed(NamedTuple):
    place: int  # equal scores share one
    user_id: int
    name: str
    username: str
    score: int


@dataclass(frozen=True)
class Standings:
    """They hold totals alone, so anyone may see them. The lists have the leaders, and the reader wherever they are."""

    day: date
    rules_name: str
    hands: int
    par: int | None
    finished: int
    of_day: list[Placed]
    of_week: list[Placed]  # from its Monday to this day
    streaks: dict[int, int]  # by user, for those in `of_week`
    reader: int


def placed(latest: Iterable[Try], scores: dict[int, int]) -> list[Placed]:
    """`latest` has each person's names, and `scores` are by user."""
    rising = sorted(scores.values())
    lines = {}
    for each in latest:
        score = scores[each.user_id]
        place = len(rising) - bisect_right(rising, score) + 1
        lines[each.user_id] = Placed(place, each.user_id, each.name, each.username, score)
    return sorted(lines.values(), key=lambda line: line.place)


def of_day(all_tries: Iterable[Try], deal_id: int) -> list[Placed]:
    finished = [each for each in all_tries if each.deal_id == deal_id and each.points is not None]
    return placed(finished, {each.user_id: each.points or 0 for each in finished})


def of_week(all_tries: Iterable[Try]) -> list[Placed]:
    """A day gives a star for finishing, one for making par, and one for each person beaten.

    No day takes any away, so nobody gains by leaving a bad one unfinished.
    """
    finished = [each for each in all_tries if each.points is not None]
    fields: defaultdict[int, list[int]] = defaultdict(list)  # by deal, the points in rising order
    for each in sorted(finished, key=lambda each: each.points or 0):
        fields[each.deal_id].append(each.points or 0)
    stars: Counter[int] = Counter()
    for each in finished:
        points = each.points or 0
        made_par = each.par is not None and points >= each.par
        stars[each.user_id] += 1 + made_par + bisect_left(fields[each.deal_id], points)
    return placed(finished, stars)


def streak(days: Collection[date], until: date) -> int:
    """Days in a row. It lives through a day that has yet to be played."""
    day = until if until in days else until - ONE_DAY
    length = 0
    while day in days:
        length += 1
        day -= ONE_DAY
    return length


async def load_standings(app: App, deal: Deal, reader: int) -> Standings:
    database = app.services.database
    monday = deal.day - deal.day.weekday() * ONE_DAY
    for each in await deals.lacking_par(database, deal.guild_id, monday, deal.day):
        await app.get(Pars).settle(each)
    week = await tries.between(database, deal.guild_id, monday, deal.day)
    results = of_day(week, deal.id)
    leaders = _shown(of_week(week), SHOWN_OF_WEEK, reader)
    streaks = {}
    for user_id in {reader, *(line.user_id for line in leaders)}:
        streaks[user_id] = streak(await tries.days_finished(database, deal.guild_id, user_id), deal.day)
    return Standings(
        day=deal.day,
        rules_name=deal.rules_name,
        hands=len(deal.script.hands),
        par=next((each.par for each in week if each.deal_id == deal.id), None) if results else None,
        finished=len(results),
        of_day=_shown(results, SHOWN_OF_DAY, reader),
        of_week=leaders,
        streaks=streaks,
        reader=reader,
    )


def _shown(lines: list[Placed], count: int, reader: int) -> list[Placed]:
    return [line for at, line in enumerate(lines) if at < count or line.user_id == reader]
