"""Fetching someone from wherever they are waiting."""

from bot.tables import admission
from bot.tables.open_tables import OpenTables
from bot.tables.state import Stage


async def vacate(tables: OpenTables, guild_id: int, user_id: int) -> bool:
    """Takes them out of any lobby, and drops their claim to a computer player's seat. False if they are in a game."""
    if runner := tables.awaiting(guild_id, user_id):
        async with runner.change() as change:
            change.state = admission.with_request_withdrawn(change.state, user_id)
    if runner := tables.seating(guild_id, user_id):
        async with runner.change() as change:
            if change.state.stage is Stage.LOBBY and (seat := change.state.seat_of(user_id)) is not None:
                change.leave(seat)
    return not tables.seating(guild_id, user_id)
