"""The server's rankings."""

from dataclasses import dataclass, replace
from typing import get_args

from discord import ButtonStyle, app_commands

from bot.base import calendar
from bot.base.catalogue import Words
from bot.base.errors import RefusalError
from bot.chat.message import Button, Menu, Option, Picture, Screen, timestamp
from bot.chat.routing import Routes
from bot.chat.translation import choices
from bot.features.ranks import lookup
from bot.features.ranks.buttons import OpenRanking, Period, TurnRanking
from bot.features.ranks.screens import leaderboard_part
from bot.features.ranks.store import rankings
from bot.features.ranks.store.careers import Club
from bot.features.ranks.store.rankings import ALL_TIME, CATEGORIES, GAMES_FOR_MEAN_PLACE, SEATS, Ranking
from bot.features.ranks.wording import how_to_rank
from bot.play.call import Call
from bot.play.sharing import share

PERIODS: tuple[Period, ...] = get_args(Period)

routes = Routes()


@dataclass(frozen=True)
class Leaf:
    """Which page of which ranking."""

    category: str
    period: Period
    seats: int
    page: int = 0

    def id(self, action: str) -> TurnRanking:
        return TurnRanking(self.category, self.period, self.seats, self.page, action)

    def ranking(self, call: Call) -> Ranking:
        month = calendar.month_of(call.at, call.server.time_zone)
        period = {"month": month, "last": calendar.month_after(month, -1), "all": ALL_TIME}[self.period]
        return Ranking(Club(call.guild_id, self.seats), period, self.category)


@app_commands.choices(
    category=choices("club.category", *CATEGORIES),
    period=choices("club.period", *PERIODS),
    seats=choices("club.seats", *map(str, SEATS)),
)
@routes.command("ranking")
async def ranking(
    call: Call, category: str = CATEGORIES[0], period: str | None = None, seats: str | None = None
) -> None:
    await _open(call, category, period, seats)


@routes.pressed(OpenRanking)
async def open_ranking(call: Call, button: OpenRanking) -> None:
    await _open(call, CATEGORIES[0], None, None)


async def _open(call: Call, category: str, period: str | None, seats: str | None) -> None:
    """Of what is not chosen, it opens on the first that has games."""
    wanted = [period] if period else ["month", "all"]
    leaves = [
        Leaf(category, each, count)
        for each in PERIODS
        if each in wanted
        for count in ([int(seats)] if seats else SEATS)
    ]
    played = [leaf for leaf in leaves if await leaf.ranking(call).has_games(call.services.database)]
    await call.reply(await _screen(call, (played or leaves)[0]))


@routes.pressed(TurnRanking)
async def turn_ranking(call: Call, button: TurnRanking) -> None:
    leaf = Leaf(call.choice if button.action == "pick" else button.category, button.period, button.seats, button.page)
    if leaf.category not in CATEGORIES or button.seats not in SEATS:
        raise RefusalError("unknown_button")
    if button.action == "share":
        leaf = replace(leaf, page=min(button.page, await _last_page(call, leaf)))
        await share(call, await _part(call, leaf, call.say_publicly, private=False))
    else:
        await call.update(await _screen(call, leaf))


async def _last_page(call: Call, leaf: Leaf) -> int:
    return max(0, await leaf.ranking(call).size(call.services.database) - 1) // lookup.PAGE


async def _screen(call: Call, leaf: Leaf) -> Screen:
    say = call.say
    last = await _last_page(call, leaf)
    leaf = replace(leaf, page=min(leaf.page, last))
    first = replace(leaf, page=0)
    options = tuple(
        Option(
            category,
            say(f"club.category.{category}"),
            say(f"ranking.about.{category}", games=GAMES_FOR_MEAN_PLACE),
            category == leaf.category,
        )
        for category in CATEGORIES
    )
    periods = [
        Button(
            replace(first, period=period).id("period"),
            say(f"club.period.{period}"),
            ButtonStyle.primary if period == leaf.period else ButtonStyle.secondary,
        )
        for period in PERIODS
    ]
    others = [
        Button(replace(first, seats=seats).id("seats"), say(f"club.seats.{seats}"))
        for seats in SEATS
        if seats != leaf.seats
    ]
    pages = [
        Button(replace(leaf, page=max(0, leaf.page - 1)).id("up"), say("ranking.higher"), enabled=leaf.page > 0),
        Button(replace(leaf, page=leaf.page + 1).id("down"), say("ranking.lower"), enabled=leaf.page < last),
    ]
    return Screen(
        await _part(call, leaf, say, private=True),
        await _timetable(call, leaf),
        Menu(first.id("pick"), options),
        periods,
        [*others, Button(leaf.id("share"), say("club.share"))],
        pages if last else None,
    )


async def _part(call: Call, leaf: Leaf, say: Words, *, private: bool) -> Picture | str:
    database = call.services.database
    ranked = leaf.ranking(call)
    board = await lookup.ranking_page(database, ranked, leaf.page, call.user_id if private else 0, say)
    if not board.lines:
        claim = say(f"ranking.claim.{leaf.category}", games=GAMES_FOR_MEAN_PLACE)
        waiting = await rankings.games_waiting(database, ranked.club)
        advice = claim, say("ranking.on_the_hour") if waiting else how_to_rank(call.server, leaf.seats, say)
        board = replace(board, advice=(say("ranking.nobody"),) if leaf.period == "last" else advice)
    text_only = private and call.preferences.text_only
    return await call.study(leaderboard_part, "ranking", board, say, text_only=text_only)


async def _timetable(call: Call, leaf: Leaf) -> str:
    say = call.say
    zone = call.server.time_zone
    ranked = leaf.ranking(call)
    if leaf.period == "last":
        return ""
    lines = [say("ranking.refresh", when=timestamp(calendar.last_hour(call.at, zone) + calendar.HOUR))]
    if waiting := await rankings.games_waiting(call.services.database, ranked.club):
        lines.append(say("ranking.waiting", count=waiting))
    if leaf.period == "month":
        lines.append(say("ranking.contest_ends", when=timestamp(calendar.end_of(ranked.period, zone))))
    return "\n".join(f"-# {line}" for line in lines)
