"""Which application is in each server, and for how long it has been out of those that removed it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.base.store.database import Database
from bot.base.store.json_text import to_json
from bot.base.store.write_turns import Statement as Statement


class Application(NamedTuple):
    id: int
    made_at: float


async def servers_of(database: Database, application_id: int) -> dict[int, float]:
    """By server, the seconds for which it has been absent."""
    rows = await database.read("SELECT guild_id, absent_for FROM memberships WHERE application_id = ?", application_id)
    return {row[0]: row[1] for row in rows}


async def note_present(database: Database, application: Application, guild_ids: Iterable[int]) -> None:
    """An earlier version stored no application with its servers.

    They are taken to be this one's if it is in one of them, and is old enough to have dealt the first game.
    """
    servers = to_json(list(guild_ids))
    adopt = (
        "UPDATE memberships SET application_id = ?1 WHERE application_id IS NULL"
        " AND EXISTS (SELECT * FROM json_each(?2) JOIN memberships ON guild_id = value WHERE application_id IS NULL)"
        " AND ?3 <= coalesce((SELECT opened_at FROM games ORDER BY id LIMIT 1), ?3)"
    )
    reset = (
        "INSERT INTO memberships (guild_id, application_id) SELECT value, ?1 FROM json_each(?2) WHERE TRUE"
        " ON CONFLICT DO UPDATE SET application_id = ?1, absent_for = 0, absent_since = NULL"
        " WHERE application_id IS NOT ?1 OR absent_for > 0 OR absent_since IS NOT NULL"
    )
    await database.commit([(adopt, (application.id, servers, application.made_at)), (reset, (application.id, servers))])


def count_absences(seconds: Mapping[int, float], discord_time: float | None) -> list[Statement]:
    """Adds the seconds, by server. Discord's time also covers the days on which the bot did not run."""
    statement = (
        "UPDATE memberships SET absent_for = max(absent_for + ?2, coalesce(?3 - absent_since, 0)),"
        " absent_since = coalesce(absent_since, ?3) WHERE guild_id = ?1"
    )
    return [(statement, (guild_id, passed, discord_time)) for guild_id, passed in seconds.items()]
