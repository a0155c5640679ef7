"""Finished games: the history, replays, downloads and the coach's review."""

from bot.features.records.attached_games import AttachedGames
from bot.features.records.buttons import OpenReplay
from bot.features.records.commands import history, recorded_log, replay, review, review_file
from bot.features.records.screens.history import history_entry, standings_buttons
from bot.play.app import App

__all__ = ["OpenReplay", "setup"]


def setup(app: App) -> None:
    app.routes.include(history.routes, recorded_log.routes, replay.routes, review.routes, review_file.routes)
    app.offers.standings.append(standings_buttons)
    app.offers.club.append(history_entry)
    app.erasers.append(app.keep(AttachedGames(app.services.clock)))
