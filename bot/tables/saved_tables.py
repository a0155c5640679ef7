"""What can be done with a saved game. Hold the server's seating lock for whatever changes one."""

from dataclasses import replace

from bot.base.errors import People, RefusalError
from bot.base.services import Services
from bot.base.store.database import Row
from bot.tables import saving, storage
from bot.tables.open_tables import OpenTables
from bot.tables.state import Closing
from bot.tables.store import saved_games
from bot.tables.stored_tables import StoredTable, put_off_in, readable
from bot.tables.table import Table


async def wake(tables: OpenTables, table: Table, channel_id: int) -> None:
    """Its people take their seats again, in that channel or in a thread of it. A private game needs neither."""
    setup = table.snapshot.setup
    state = table.snapshot.state
    if not state.is_saved:
        return
    if not setup.is_private:
        user_ids = [person.user_id for person in state.people.values()]
        if busy := [user_id for user_id in user_ids if not tables.is_free(setup.guild_id, user_id)]:
            raise RefusalError("others_seated", who=People(busy))
        setup, state = await tables.find_room(replace(setup, channel_id=channel_id), replace(state, parent_id=0))
    await table.wake(setup.channel_id, state.parent_id)


async def close_those_of_tournament(services: Services, tables: OpenTables, guild_id: int, tournament_id: int) -> None:
    for setup, _ in await put_off_in(services.database, guild_id):
        if setup.tournament_id == tournament_id:
            table = await tables.load(guild_id, setup.id)
            await table.close(Closing.MODERATOR)


async def owed_a_warning(services: Services, guild_id: int, game_id: int) -> StoredTable | None:
    """If its people are due a warning, the sleeping game as it will be once they have had it."""
    row = await _if_due(services, guild_id, game_id)
    for setup, state in readable([row] if row else []):
        if state.saving and saving.is_warning_owed(setup, state):
            until = max(state.saving.until, services.clock.now() + saving.LEAST_WARNING)
            return StoredTable(setup, replace(state, saving=replace(state.saving, until=until, warned=True)))
    return None


async def note_warned(services: Services, guild_id: int, game_id: int) -> None:
    """Unless it has been resumed meanwhile."""
    if warned := await owed_a_warning(services, guild_id, game_id):
        saved = storage.save_state(game_id, warned.state, services.clock.now())
        await services.database.commit([saved, *saved_games.put_to_sleep(game_id, saving.due_at(*warned))])


async def lapse_if_due(services: Services, tables: OpenTables, guild_id: int, game_id: int) -> None:
    if await _if_due(services, guild_id, game_id):
        table = await tables.load(guild_id, game_id)
        await table.lapse()


async def _if_due(services: Services, guild_id: int, game_id: int) -> Row | None:
    row = await saved_games.sleeping(services.database, guild_id, game_id)
    return row if row and row["due_at"] <= services.clock.now() else None
