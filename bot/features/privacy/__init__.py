"""Forget-me, and deleting the data of a server that has removed Kawa."""

from functools import partial

from bot.features.privacy import commands, forgetting
from bot.features.privacy.departures import Departures
from bot.features.privacy.forgetting import make_lasting, person_subject
from bot.play.app import App

__all__ = ["make_lasting", "person_subject", "setup"]


def setup(app: App) -> None:
    departures = app.keep(Departures(app))
    app.routes.include(commands.routes)
    app.offers.personal.append(commands.forget_entry)
    app.before_tables.append(partial(forgetting.erase_again, app.services, app.erasers))
    app.chores.add(departures.delete_overdue, forgetting.FollowUp(app.services))
    app.on_server_seen.append(departures.joined)
    app.on_server_lost.append(departures.removed)
    app.on_stray_call.append(departures.start_over)
