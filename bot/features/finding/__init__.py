"""Finding people to play with: queues, tables for a set time, and invitations."""

from functools import partial

from bot.base.store.eraser import Waker
from bot.features.finding.commands import gatherings, invitations
from bot.features.finding.matchmaker import Matchmaker
from bot.features.finding.news import GatheringNews
from bot.features.finding.screens.gatherings import find_button
from bot.features.finding.screens.invitations import guests_button
from bot.features.leagues import LeagueWatchers
from bot.play.app import App


def setup(app: App) -> None:
    matchmaker = app.keep(Matchmaker(app.services, app.tables, GatheringNews(app.announcer, app.presenters)))
    app.routes.include(gatherings.routes, invitations.routes)
    app.offers.lobby.append(guests_button)
    app.offers.company.append(find_button)
    app.on_start.append(partial(matchmaker.resume, app.owns))
    app.get(LeagueWatchers).add(matchmaker.wake)
    app.erasers.append(Waker(app.for_own_servers(matchmaker.wake)))
