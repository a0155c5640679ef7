"""Which rules a day has, and its walls."""

from datetime import date

from bot.base.services import Services
from bot.features.daily.store import deals
from bot.features.daily.store.deals import SERVER_RULES, TURNS, Deal, DealSettings
from engine.duplicate.script import duplicate_rules, once_in_each_seat
from engine.variants.mix import with_cards_drawn

EVENT_MODES = ("dorara", "asura", "clairvoyance", "bloodshed", "darkness", "dreamland")
EVENT_DAYS = (1, 5)  # Tuesday and Saturday


def rules_for(day: date, settings: DealSettings, default: str) -> str:
    if settings.deal_rules != TURNS:
        return default if settings.deal_rules == SERVER_RULES else settings.deal_rules
    if day.weekday() not in EVENT_DAYS:
        return default
    week = (day.toordinal() - 1) // 7  # the first day of the calendar is a Monday
    turn = week * len(EVENT_DAYS) + EVENT_DAYS.index(day.weekday())
    return EVENT_MODES[turn % len(EVENT_MODES)]


async def todays_deal(services: Services, guild_id: int, today: date) -> Deal:
    """It follows the server's settings until someone begins it. Hold the seating lock.

    The walls are shuffled for this server alone, with the system's own chance, and kept secret in the database. No
    seed or formula leads to them, so they cannot be worked out from other days or other servers.
    """
    database = services.database
    settings = await services.choices.of_server(guild_id, DealSettings)
    name = rules_for(today, settings, (await services.choices.server(guild_id)).rules)
    deal = await deals.current(database, guild_id, today)
    if not deal or (deal.rules_name != name and not deal.is_begun):
        rules = with_cards_drawn(duplicate_rules(name), services.chance)
        await deals.propose(database, guild_id, today, name, rules, once_in_each_seat(rules, services.chance))
        deal = await deals.current(database, guild_id, today)
    assert deal
    return deal
