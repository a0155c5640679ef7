"""Ranks, flags, profiles, rankings, belts and trophies."""

from functools import partial

from bot.features.ranks import ledger
from bot.features.ranks.archivist import Archivist
from bot.features.ranks.commands import profile, ranking
from bot.features.ranks.contests import Contests
from bot.features.ranks.describe import line_text
from bot.features.ranks.erasure import RanksEraser
from bot.features.ranks.ledger import give_belt
from bot.features.ranks.screens import leaderboard_part, ranks_entry
from bot.features.ranks.store import finishes
from bot.features.ranks.store.careers import Club, Member
from bot.play.app import App

__all__ = ["Club", "Member", "give_belt", "leaderboard_part", "line_text", "setup"]


def setup(app: App) -> None:
    services = app.services
    archivist = app.keep(Archivist(services))
    contests = Contests(app)
    app.routes.include(profile.routes, ranking.routes)
    app.tables.hooks.badges = partial(ledger.badges, services)
    app.tables.hooks.on_finish += partial(ledger.record, services), finishes.add
    app.tables.on_release.append(archivist.table_released)
    app.offers.gains = partial(ledger.gains, services)
    app.offers.club.insert(0, ranks_entry)
    app.on_start.append(partial(archivist.resume, app.owns))
    app.chores.add(contests.refresh_rankings, contests.close_ended)
    app.erasers.append(RanksEraser(services))
