"""Leagues, games on real tiles, and spreadsheets."""

from functools import partial

from bot.features.leagues.commands import disputes, files, guests, record, rulings, standings, terms
from bot.features.leagues.erasure import LeagueEraser
from bot.features.leagues.games import count_game, league_terms
from bot.features.leagues.lobbies import Desk, require_would_count, rules_under
from bot.features.leagues.options import complete_league, league_named
from bot.features.leagues.posted_standings import LeagueStandings
from bot.features.leagues.score_pings import ScorePings
from bot.features.leagues.screens.log import card_text
from bot.features.leagues.screens.scorecard import real_game_heading
from bot.features.leagues.store import club_players, leagues, scorecards
from bot.features.leagues.store.scorecards import Scorecard
from bot.features.leagues.unconfirmed import drop_lapsed
from bot.features.leagues.uploads import Uploads
from bot.features.leagues.watchers import LeagueWatchers
from bot.play.app import App

__all__ = [
    "LeagueWatchers",
    "Scorecard",
    "card_text",
    "club_players",
    "complete_league",
    "league_named",
    "league_terms",
    "leagues",
    "real_game_heading",
    "require_would_count",
    "rules_under",
    "scorecards",
    "setup",
]


def setup(app: App) -> None:
    services = app.services
    posted = LeagueStandings(services, app.announcer, app.owns)
    pings = ScorePings(services, app.announcer, app.owns)
    uploads = app.keep(Uploads(services.clock))
    app.keep(LeagueWatchers()).add(posted.wake, pings.wake)
    app.routes.include(*(each.routes for each in (standings, record, disputes, terms, rulings, guests, files)))
    app.league_desk = Desk()
    app.tables.hooks.on_finish += count_game, posted.game_finished
    app.on_start.append(posted.start)
    app.chores.add(partial(drop_lapsed, services.database, app.tables, app.owns), pings.sweep)
    app.erasers.append(LeagueEraser(uploads, app.for_own_servers(posted.wake)))
