"""Finished games: the history, replays, downloads and the coach's review."""

from bot.features.records.attached_games import AttachedGames
from bot.features.records.buttons import OpenReplay
from bot.features.records.commands import history, replay, review, review_file
from bot.features.records.screens.history import standings_buttons
from bot.play.app import App

__all__ = ["OpenReplay", "setup"]


def setup(app: App) -> None:
    app.routes.include(history.routes, replay.routes, review.routes, review_file.routes)
    app.offers.standings.append(standings_buttons)
    app.erasers.append(app.keep(AttachedGames(app.services.clock)))
