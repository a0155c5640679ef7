"""Each player's own settings."""

from bot.features.preferences import commands
from bot.play.app import App


def setup(app: App) -> None:
    app.routes.include(commands.routes)
    app.offers.personal.insert(0, commands.settings_entry)
