"""The rule sets that a server has saved under names of its own (H3)."""

from typing import NamedTuple

from bot.base.store.database import Database
from engine.club.names import folded


class SavedRules(NamedTuple):
    name: str
    rules: str


async def of_server(database: Database, guild_id: int) -> list[SavedRules]:
    rows = await database.read("SELECT name, rules FROM saved_rules WHERE guild_id = ? ORDER BY folded", guild_id)
    return [SavedRules(*row) for row in rows]


def named(saved: list[SavedRules], name: str) -> SavedRules | None:
    return next((each for each in saved if folded(each.name) == folded(name)), None)


async def save(database: Database, guild_id: int, saved: SavedRules) -> None:
    await database.write("REPLACE INTO saved_rules VALUES (?, ?, ?, ?)", guild_id, folded(saved.name), *saved)


async def delete(database: Database, guild_id: int, name: str) -> None:
    await database.write("DELETE FROM saved_rules WHERE guild_id = ? AND folded = ?", guild_id, folded(name))
