"""Saved games: a person's list of them, a moderator's pause, and their lapsing."""

from functools import partial

from bot.features.saved import commands, lapsing, screens
from bot.play.app import App


def setup(app: App) -> None:
    app.routes.include(commands.routes)
    app.offers.own_games.append(screens.list_button)
    app.offers.moderation.append(screens.moderation_button)
    app.chores.add(partial(lapsing.attend_to_those_due, app))
