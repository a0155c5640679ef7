"""A set time that repeats. Each week is a table of its own, which is posted as the one before it ends."""

from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.base.clock import by_own_clock, by_system_clock
from bot.base.services import Services
from bot.base.store.write_turns import Statement as Statement
from bot.features.finding import store
from bot.features.finding.store import Gathering, GatheringStage
from bot.features.leagues import league_terms

MOST_IDLE_WEEKS = 4  # with nobody signed up; then it stops


async def end_week(
    services: Services, table: Gathering, stage: GatheringStage, *, is_idle: bool = False
) -> list[Statement]:
    """For any set time. One that repeats goes on, unless its league would not count the next game."""
    ended = [store.set_stage(table, stage)]
    idle_weeks = table.idle_weeks + 1 if is_idle else 0
    if not table.weekly_in or table.starts_at is None or idle_weeks >= MOST_IDLE_WEEKS:
        return ended
    starts = datetime.fromtimestamp(table.starts_at, ZoneInfo(table.weekly_in)) + timedelta(weeks=1)
    while starts.timestamp() <= by_system_clock(services.clock.now()):
        starts += timedelta(weeks=1)
    if table.league_id:
        zone = (await services.choices.server(table.guild_id)).time_zone
        terms = await league_terms(
            services.database, table.guild_id, table.league_id, by_own_clock(starts.timestamp()), zone
        )
        if not terms or terms.out_of_season:
            return ended
    following = replace(
        table,
        id=table.id + (1 << 22),  # as if it had been asked for a millisecond later
        starts_at=starts.timestamp(),
        stage=GatheringStage.OPEN,
        message_id=None,
        revision=1,
        told=0,
        idle_weeks=idle_weeks,
    )
    return [*ended, store.add(following), store.pass_on_organiser(table, following)]
