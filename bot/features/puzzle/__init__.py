"""The day's puzzle, and drills."""

from functools import partial

from bot.features.puzzle.commands import drills, posting, puzzle
from bot.features.puzzle.daily import post_those_due
from bot.features.puzzle.screens.puzzle import drills_entry, puzzle_button
from bot.play.app import App


def setup(app: App) -> None:
    app.routes.include(puzzle.routes, drills.routes, posting.routes)
    app.offers.pastimes.append(puzzle_button)
    app.offers.learn.append(drills_entry)
    app.offers.admin_pages.append(posting.posting_button)
    app.offers.settings.append(partial(posting.setting_line, app.services.choices))
    app.chores.add(partial(post_those_due, app))
