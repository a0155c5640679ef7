"""Leagues, games on real tiles, and spreadsheets."""

from functools import partial

from bot.features.leagues.buttons import OpenLog
from bot.features.leagues.card_copies import CardCopies
from bot.features.leagues.commands import (
    confirm,
    disputes,
    files,
    guests,
    record,
    record_log,
    rulings,
    standings,
    terms,
)
from bot.features.leagues.commands.waiting_logs import WaitingLogs
from bot.features.leagues.erasure import LeagueEraser
from bot.features.leagues.games import count_game, league_terms, outside_the_final
from bot.features.leagues.lobbies import Desk, require_admitted_to, require_open_to, require_would_count, rules_under
from bot.features.leagues.options import complete_league, league_named
from bot.features.leagues.played_games import MembersCards, cards_of_member
from bot.features.leagues.posted_standings import LeagueStandings
from bot.features.leagues.score_pings import ScorePings
from bot.features.leagues.screens.log import card_text
from bot.features.leagues.screens.scorecard import card_heading, log_buttons
from bot.features.leagues.store import club_players, leagues, logged_games, scorecards
from bot.features.leagues.store.scorecards import Scorecard
from bot.features.leagues.unconfirmed import drop_lapsed
from bot.features.leagues.uploads import Uploads
from bot.features.leagues.watchers import LeagueWatchers
from bot.play.app import App

__all__ = [
    "LeagueWatchers",
    "MembersCards",
    "OpenLog",
    "Scorecard",
    "card_heading",
    "card_text",
    "cards_of_member",
    "club_players",
    "complete_league",
    "league_named",
    "league_terms",
    "leagues",
    "log_buttons",
    "logged_games",
    "outside_the_final",
    "require_admitted_to",
    "require_open_to",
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
    copies = app.keep(CardCopies(app))
    app.keep(LeagueWatchers()).add(posted.wake, pings.wake, copies.wake)
    modules = standings, record, record_log, confirm, disputes, terms, rulings, guests, files
    app.routes.include(*(each.routes for each in modules))
    app.offers.club.append(standings.league_entry)
    app.league_desk = Desk()
    app.tables.hooks.on_finish += count_game, posted.game_finished
    app.on_start.append(posted.start)
    app.chores.add(partial(drop_lapsed, services.database, app.tables, app.owns), pings.sweep, copies.sweep)
    app.erasers.append(LeagueEraser(uploads, app.for_own_servers(posted.wake)))
    app.erasers.append(app.keep(WaitingLogs(services.clock)))
