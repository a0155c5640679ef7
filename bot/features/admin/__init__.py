"""A server's settings, its saved rule sets, and ending a table."""

from bot.features.admin import commands, end_commands, rule_set_commands
from bot.features.admin.group import ADMIN, TextChannelId, require_manager, save_settings
from bot.play.app import App

__all__ = ["ADMIN", "TextChannelId", "require_manager", "save_settings", "setup"]


def setup(app: App) -> None:
    app.routes.include(commands.routes, rule_set_commands.routes, end_commands.routes)
