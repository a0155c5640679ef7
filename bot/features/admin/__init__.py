"""A server's settings, its saved rule sets, and ending a table."""

from bot.features.admin import commands, end_commands, rule_set_commands
from bot.features.admin.buttons import AboutSettings
from bot.features.admin.page import require_manager, save_settings, show_settings
from bot.play.app import App

__all__ = ["AboutSettings", "require_manager", "save_settings", "setup", "show_settings"]


def setup(app: App) -> None:
    app.routes.include(commands.routes, rule_set_commands.routes, end_commands.routes)
