"""The front door: a menu of all that the other features offer, and a game in one tap."""

from bot.features.menu import commands
from bot.features.menu.public import public_menu
from bot.play.app import App

__all__ = ["public_menu", "setup"]


def setup(app: App) -> None:
    app.routes.include(commands.routes)
