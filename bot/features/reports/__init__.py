"""Reporting a player to the server's moderators."""

from functools import partial

from bot.features.reports import commands
from bot.play.app import App


def setup(app: App) -> None:
    app.routes.include(commands.routes)
    app.offers.settings.append(partial(commands.setting_line, app.services.choices))
