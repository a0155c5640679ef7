"""The board, posted after the day's puzzle where a manager has asked for it."""

from datetime import date
from functools import partial

from bot.base.catalogue import Words
from bot.chat.announcer import as_hindrances
from bot.features.daily.dealing import todays_deal
from bot.features.daily.screens.board import post_screen
from bot.features.daily.standings import ONE_DAY, load_standings
from bot.features.daily.store import deals
from bot.features.daily.store.deals import DealSettings
from bot.play.app import App

NOBODY = 0


async def post_board(app: App, guild_id: int, channel_id: int, today: date, say: Words) -> None:
    """Yesterday's if anyone finished it, or else today's. Either comes with an invitation to today's deal."""
    services = app.services
    if not (await services.choices.of_server(guild_id, DealSettings)).deal_posted:
        return
    async with app.tables.seating_lock(guild_id):
        deal = await todays_deal(services, guild_id, today)
    shown = deal
    if await deals.day_before(services.database, guild_id, today) == today - ONE_DAY:
        shown = await deals.shown_to(services.database, guild_id, today - ONE_DAY, NOBODY) or deal
    erasures = await app.announcer.erasures()
    draw = partial(post_screen, await load_standings(app, shown, NOBODY), deal.rules_name, say)
    with as_hindrances():
        await app.announcer.post(channel_id, draw, f"deal/{today}", erasures=erasures)
