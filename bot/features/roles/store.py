"""The roles that a server lets Kawa hand out, and whom Kawa has given them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.base.store.database import Database
from bot.base.store.json_text import to_json

CALL = "call"
BELT = "belt"  # any other purpose is a rank, as a number

GrantState = Literal["giving", "given", "theirs", "absent"]
KAWAS_OWN = ("giving", "given")


@dataclass(frozen=True)
class RoleSettings:
    call_minutes: int = 30  # between calls of the server's role


class Grant(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int


async def of_server(database: Database, guild_id: int) -> dict[str, int]:
    """By purpose."""
    rows = await database.read("SELECT purpose, role_id FROM club_roles WHERE guild_id = ?", guild_id)
    return {row["purpose"]: row["role_id"] for row in rows}


async def set_role(database: Database, guild_id: int, purpose: str, role_id: int | None) -> None:
    if role_id:
        await database.write("REPLACE INTO club_roles VALUES (?, ?, ?)", guild_id, purpose, role_id)
    else:
        await database.write("DELETE FROM club_roles WHERE guild_id = ? AND purpose = ?", guild_id, purpose)


async def servers(database: Database) -> list[int]:
    query = "SELECT guild_id FROM club_roles UNION SELECT guild_id FROM role_grants"
    return [row[0] for row in await database.read(query)]


# Calls


async def last_call(database: Database, guild_id: int) -> float:
    rows = await database.read("SELECT called_at FROM role_calls WHERE guild_id = ?", guild_id)
    return float(rows[0][0]) if rows else 0


async def set_last_call(database: Database, guild_id: int, moment: float) -> None:
    await database.write("REPLACE INTO role_calls VALUES (?, ?)", guild_id, moment)


# Who has earned what


async def best_powers(database: Database, guild_id: int) -> dict[int, int]:
    """By user: the higher of their powers with four seats and with three."""
    query = (
        "SELECT user_id, max(json_extract(career, '$.power')) AS power FROM careers"
        " WHERE guild_id = ? AND EXISTS (SELECT 1 FROM results WHERE user_id = careers.user_id"
        " AND guild_id = careers.guild_id) GROUP BY user_id"
    )
    return {row["user_id"]: row["power"] for row in await database.read(query, guild_id)}


async def belt_holders(database: Database, guild_id: int) -> list[int]:
    query = "SELECT DISTINCT user_id FROM honours WHERE guild_id = ? AND kind IN ('ranking', 'tournament')"
    return [row[0] for row in await database.read(query, guild_id)]


# Grants


async def grants_in(database: Database, guild_id: int) -> dict[Grant, GrantState]:
    rows = await database.read("SELECT * FROM role_grants WHERE guild_id = ?", guild_id)
    return {Grant(*row[:3]): row["state"] for row in rows}


async def given_to(database: Database, user_id: int, guild_id: int | None) -> list[Grant]:
    """What Kawa itself gave, in one server or with None in all."""
    query = "SELECT * FROM role_grants WHERE user_id = ? AND guild_id = coalesce(?, guild_id)"
    return [Grant(*row[:3]) for row in await database.read(query, user_id, guild_id) if row["state"] in KAWAS_OWN]


async def note_grant(database: Database, grant: Grant, state: GrantState) -> None:
    await database.write("REPLACE INTO role_grants VALUES (?, ?, ?, ?)", *grant, state)


async def drop_grant(database: Database, grant: Grant) -> None:
    await database.write("DELETE FROM role_grants WHERE (guild_id, user_id, role_id) = (?, ?, ?)", *grant)


async def note_present(database: Database, guild_id: int, user_ids: Iterable[int]) -> None:
    statement = (
        "DELETE FROM role_grants WHERE guild_id = ? AND user_id IN (SELECT value FROM json_each(?))"
        " AND state = 'absent'"
    )
    await database.write(statement, guild_id, to_json(list(user_ids)))
