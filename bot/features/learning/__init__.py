"""Lessons, the tutorial, the glossary, the list of yaku and the calculator."""

from bot.features.learning.commands import help, score, tutorial, words, yaku
from bot.features.learning.screens.lessons import (
    calculator_entry,
    course_entry,
    help_button,
    reference_entry,
    tutorial_button,
)
from bot.features.learning.screens.yaku import yaku_button
from bot.play.app import App


def setup(app: App) -> None:
    app.routes.include(help.routes, tutorial.routes, words.routes, yaku.routes, score.routes)
    app.offers.beside_start.append(help_button)
    app.offers.rulebook.append(yaku_button)
    app.offers.first_steps.append(tutorial_button)
    app.offers.learn += course_entry, reference_entry, calculator_entry
