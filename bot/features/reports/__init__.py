"""Reporting a player to the server's moderators."""

from functools import partial

from bot.features.reports import commands
from bot.play.app import App


def setup(app: App) -> None:
    app.routes.include(commands.routes)
    app.offers.settings.append(partial(commands.setting_line, app.services.choices))
    app.offers.admin_pages.append(commands.reports_button)
    app.offers.personal.append(commands.report_entry)
