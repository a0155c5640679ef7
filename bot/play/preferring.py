"""Changing a player's own settings, at a table or away from it."""

from dataclasses import replace
from typing import Any

from bot.play.call import Call
from bot.tables.state import SEAT_SWITCHES
from bot.tables.table import Table


async def save_preferences(call: Call, **changes: Any) -> None:
    chosen = replace(call.preferences, **changes)
    await call.services.choices.set_preferences(call.guild_id, call.user_id, chosen)
    call.preferences = chosen
    for table in (
        call.tables.seating(call.guild_id, call.user_id),
        call.tables.private_game(call.guild_id, call.user_id),
    ):
        if table:
            await _follow(call, table, changes)


async def _follow(call: Call, table: Table, changes: dict[str, Any]) -> None:
    panel = call.panel(table)
    for name, value in changes.items():
        if name in SEAT_SWITCHES:
            await table.follow_setting(call.user_id, name, on=value)
        elif name in ("auto_sort", "tap_twice"):  # picked tiles are kept by their places, which now change
            page = "" if panel.draft.page == "arrange" else panel.draft.page
            panel.draft = replace(panel.draft, picked=(), page=page)
