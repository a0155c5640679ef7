"""The chore that warns a saved game's people, and later lets it lapse."""

import logging
from functools import partial

from bot.base.errors import RefusalError
from bot.base.hindrance import Hindrance, UntoldError
from bot.chat.announcer import as_hindrances
from bot.features.saved.screens import warning_screen
from bot.play.app import App
from bot.tables import saved_tables
from bot.tables.store import saved_games
from bot.tables.stored_tables import StoredTable

log = logging.getLogger(__name__)


async def attend_to_those_due(app: App, now: float) -> None:
    for guild_id, game_id in await saved_games.due(app.services.database, now):
        if app.owns(guild_id):
            await app.chores.attempt(_attend(app, guild_id, game_id))


async def _attend(app: App, guild_id: int, game_id: int) -> None:
    erasures = await app.announcer.erasures()
    if table := await saved_tables.owed_a_warning(app.services, guild_id, game_id):
        await _warn(app, table, erasures)
        async with app.tables.seating_lock(guild_id):
            await saved_tables.note_warned(app.services, guild_id, game_id)
        return
    try:
        async with app.tables.seating_lock(guild_id):
            await saved_tables.lapse_if_due(app.services, app.tables, guild_id, game_id)
    except RefusalError as refusal:
        log.warning("saved game %d will lapse later: %s", game_id, refusal.cause)


async def _warn(app: App, table: StoredTable, erasures: int) -> None:
    """If its channel is closed for good, only their list of saved games tells them."""
    setup, state = table
    key = f"{setup.id}/{setup.opened_at}/lapse/{state.paused_at}"
    try:
        with as_hindrances():
            await app.announcer.post(setup.channel_id, partial(warning_screen, table), key, erasures=erasures)
    except UntoldError as error:
        if error.hindrance is Hindrance.PASSING:
            raise
        log.info("the people of saved game %d cannot be warned: %s", setup.id, error)
