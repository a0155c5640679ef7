"""The day's deal, and trying a hand of a replay. Both are private games of set hands."""

from functools import partial

from bot.features.daily import results
from bot.features.daily.commands import comparing, daily, settings, try_hand
from bot.features.daily.par import Pars
from bot.features.daily.posting import post_board
from bot.features.daily.screens.board import deal_button
from bot.features.daily.screens.comparison import try_button
from bot.features.daily.screens.settings import settings_button
from bot.play.app import App


def setup(app: App) -> None:
    app.keep(Pars(app.services))
    app.routes.include(daily.routes, comparing.routes, try_hand.routes, settings.routes)
    app.offers.pastimes.insert(0, deal_button)
    app.offers.replay.append(try_button)
    app.offers.admin_pages.append(settings_button)
    app.offers.settings.append(partial(settings.setting_line, app.services.choices))
    app.offers.daily_posts.append(partial(post_board, app))
    app.tables.hooks.on_private_finish.append(results.record)
    app.erasers.append(results.TryEraser(app.services.clock))
    app.chores.add(partial(results.drop_old_marks, app.services.database))
