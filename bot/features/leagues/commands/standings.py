"""Looking at a league: its standings, teams, games and log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from discord import ButtonStyle, app_commands

from bot.base.catalogue import Words
from bot.base.errors import RefusalError
from bot.chat.message import Button, Menu, Option, Part, Picture, Screen, plain
from bot.chat.routing import Routes
from bot.features.leagues.buttons import LeagueView, ListDisputed, OpenLeague, OpenNewestLeague, TurnLeague
from bot.features.leagues.chart import no_league_chart
from bot.features.leagues.options import MOST_CHOICES, complete_league, league_among
from bot.features.leagues.screens import log as league_log
from bot.features.leagues.screens.notices import own_games_button
from bot.features.leagues.screens.standings import chart_part, standings_part, terms_lines
from bot.features.leagues.season import load_season
from bot.features.leagues.store import club_players, leagues, scorecards
from bot.features.leagues.store.leagues import League
from bot.play.call import Call
from bot.play.offers import Entry
from bot.play.options import ShortName
from bot.play.sharing import share
from render.captions import Say

VIEWS: tuple[LeagueView, ...] = get_args(LeagueView)
PICTURED = ("players", "teams")

routes = Routes()


@dataclass(frozen=True)
class LeaguePage:
    league: League
    view: LeagueView = "players"
    number: int = 0

    def id(self, action: str) -> TurnLeague:
        return TurnLeague(self.league.id, self.view, self.number, action)


@app_commands.autocomplete(name=complete_league)
@routes.command("league")
async def show_league(call: Call, name: ShortName | None = None) -> None:
    await _open(call, name)


def league_entry(say: Say) -> Entry:
    return Entry(say("league.entry"), [Button(OpenNewestLeague(), say("league.open")), own_games_button(say)])


@routes.pressed(OpenNewestLeague)
async def open_newest(call: Call, button: OpenNewestLeague) -> None:
    await _open(call, None)


async def _open(call: Call, name: str | None) -> None:
    """With no name, the newest that is open."""
    known = await leagues.in_server(call.services.database, call.guild_id)
    if not known:
        chart = no_league_chart(call.say)
        await call.reply(Screen(await call.study(chart_part, chart, call.say, text_only=call.preferences.text_only)))
        return
    await call.reply(await _screen(call, LeaguePage(league_among(known, name) if name else known[0])))


@routes.pressed(OpenLeague)
async def open_league(call: Call, button: OpenLeague) -> None:
    await call.reply(await _screen(call, LeaguePage(await _find(call, button.league_id))))


@routes.pressed(TurnLeague)
async def turn_league(call: Call, button: TurnLeague) -> None:
    if button.action == "share" and button.view not in PICTURED:
        raise RefusalError("unknown_button")
    league_id = call.chosen_number if button.action == "pick" else button.league_id
    page = LeaguePage(await _find(call, league_id), button.view, button.number)
    if button.action == "share":
        picture, _ = await _picture(call, page, call.say_publicly, private=False)
        await share(call, picture)
    else:
        await call.update(await _screen(call, page))


async def _find(call: Call, league_id: int) -> League:
    if not (league := await leagues.find(call.services.database, call.guild_id, league_id)):
        raise RefusalError("unknown_button")
    return league


async def _screen(call: Call, page: LeaguePage) -> Screen:
    say = call.say
    league = page.league
    parts: Sequence[Part]
    if page.view in PICTURED:
        picture, last = await _picture(call, page, say, private=True)
        parts = [picture, f"-# {' · '.join(terms_lines(league, say))}"]
    else:
        parts, last = await _list(call, page)
    page = replace(page, number=min(page.number, last))
    has_teams = bool(await leagues.teams_of(call.services.database, league.id))
    views = [
        Button(
            LeaguePage(league, view).id("view"),
            say(f"league.view.{view}"),
            ButtonStyle.primary if view == page.view else ButtonStyle.secondary,
        )
        for view in VIEWS
        if has_teams or view != "teams"
    ]
    actions = _turning(page, last, say) if last else []
    if page.view in PICTURED:
        actions.append(Button(page.id("share"), say("club.share")))
    if page.view == "games":
        actions.append(own_games_button(say))
    disputed = await scorecards.disputed(call.services.database, call.guild_id)
    if count := sum(card.league_id == league.id for card in disputed):
        parts = [*parts, say("league.disputes", count=count)]
        actions.append(Button(ListDisputed(0), say("league.see_disputes")))
    return Screen(*parts, await _other_leagues(call, league), views, actions)


def _turning(page: LeaguePage, last: int, say: Words) -> list[Button]:
    back = say("ranking.higher" if page.view in PICTURED else "history.newer")
    forward = say("ranking.lower" if page.view in PICTURED else "history.older")
    return [
        Button(replace(page, number=max(page.number - 1, 0)).id("back"), back, enabled=page.number > 0),
        Button(replace(page, number=page.number + 1).id("forward"), forward, enabled=page.number < last),
    ]


async def _other_leagues(call: Call, shown: League) -> Menu | None:
    known = await leagues.in_server(call.services.database, call.guild_id)
    options = tuple(
        Option(str(each.id), each.name, "" if each.is_open else call.say("league.stage.closed"), each.id == shown.id)
        for each in known[:MOST_CHOICES]
    )
    return Menu(LeaguePage(shown).id("pick"), options) if len(options) > 1 else None


async def _picture(call: Call, page: LeaguePage, say: Words, *, private: bool) -> tuple[Picture | str, int]:
    """With the number of the last page."""
    async with call.study_turn() as worker:
        return await worker(
            standings_part,
            await load_season(call.services.database, page.league, call.server.time_zone),
            say,
            teams=page.view == "teams",
            page=page.number,
            viewer=call.user_id if private else 0,
            text_only=private and call.preferences.text_only,
        )


async def _list(call: Call, page: LeaguePage) -> tuple[list[str], int]:
    """The games or the log, with the number of the last page."""
    database = call.services.database
    league = page.league
    log = await leagues.log_of(database, league.id)
    count = len(log) if page.view == "log" else await scorecards.count_of(database, league.id)
    last = max(count - 1, 0) // league_log.PAGE
    number = min(page.number, last)
    players = await club_players.in_server(database, call.guild_id)
    if page.view == "log":
        texts = league_log.log_page(log, number, players, call.say)
    else:
        cards = await scorecards.latest(database, league.id, league_log.PAGE, number * league_log.PAGE)
        texts = league_log.games_page(cards, log, players, call.say)
    return [f"## {plain(league.name)}", *texts], last
