"""Tournaments of several rounds."""

from functools import partial

from bot.features.tournaments.commands import entries, tournament
from bot.features.tournaments.director import TournamentDirector
from bot.features.tournaments.news import TournamentNews
from bot.features.tournaments.results import TournamentEraser, score_game
from bot.play.app import App


def setup(app: App) -> None:
    news = TournamentNews(app.services.database, app.announcer)
    director = app.keep(TournamentDirector(app.services, app.tables, news))
    app.routes.include(tournament.routes, entries.routes)
    app.offers.club.append(tournament.tournament_entry)
    app.tables.hooks.on_finish.append(score_game)
    app.chores.add(partial(director.wake_unfinished, app.owns))
    app.erasers.append(TournamentEraser(app.for_own_servers(director.wake_server)))
