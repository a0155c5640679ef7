"""For those without a seat: the broadcast, the recap, picks, and the list of tables."""

from functools import partial

from bot.features.watching import commands
from bot.features.watching.describe.commentary import broadcast_text, commentary, focus_of
from bot.features.watching.screens.broadcast import open_picture, seconds_on
from bot.features.watching.screens.spectating import broadcast_switch, spectator_buttons, watch_button
from bot.features.watching.spectators import Spectators
from bot.play.app import App

__all__ = ["broadcast_text", "commentary", "focus_of", "open_picture", "seconds_on", "setup"]


def setup(app: App) -> None:
    spectators = Spectators(app.services, app.tables, app.presenters, app.announcer, app.client)
    app.routes.include(commands.routes)
    app.offers.lobby.append(broadcast_switch)
    app.offers.spectators.append(spectator_buttons)
    app.offers.company.append(watch_button)
    app.on_start.append(partial(spectators.resume, app.owns))
