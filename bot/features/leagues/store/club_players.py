"""The members and guests whom a server's scorecards name."""

from typing import NamedTuple

from bot.base.store.database import Database, Transaction
from bot.base.store.write_turns import Statement as Statement
from bot.features.leagues.store import held_places

_FIELDS = "name, user_id, username, linked_to, id"
# In these, ?1 is a player.
_NAMES_PLAYER = "EXISTS (SELECT * FROM json_each(players) WHERE value = ?1)"
_IN_THEIR_SERVER = "guild_id = (SELECT guild_id FROM club_players WHERE id = ?1)"


class ClubPlayer(NamedTuple):
    name: str  # empty for someone who was forgotten
    user_id: int | None = None
    username: str = ""
    linked_to: int | None = None  # the member who was given this guest's games
    id: int = 0  # given by the database

    @property
    def is_guest(self) -> bool:
        return self.user_id is None and self.linked_to is None and bool(self.name)


async def in_server(database: Database, guild_id: int) -> dict[int, ClubPlayer]:
    query = f"SELECT {_FIELDS} FROM club_players WHERE guild_id = ?"
    return {row["id"]: ClubPlayer(*row) for row in await database.read(query, guild_id)}


async def with_careers(database: Database, guild_id: int) -> list[ClubPlayer]:
    """Everyone who has played a ranked game in the server. They come without ids."""
    query = "SELECT name, user_id, username FROM careers WHERE guild_id = ?"
    return [ClubPlayer(*row) for row in await database.read(query, guild_id)]


async def enrol(transaction: Transaction, guild_id: int, player: ClubPlayer) -> int:
    """Returns the player's id. One without an id is added, or if a known member, takes their present names."""
    if player.id:
        return player.id
    statement = (
        "INSERT INTO club_players (guild_id, user_id, name, username) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET name = excluded.name, username = excluded.username RETURNING id"
    )
    (row,) = await transaction.execute_fetchall(statement, (guild_id, player.user_id, player.name, player.username))
    await held_places.note_return(transaction, row[0], held_places.identity(guild_id, player.user_id, player.name))
    return int(row[0])


async def every_guest(transaction: Transaction) -> list[tuple[int, ClubPlayer]]:
    """Each with their server. Those who are linked to a member are among them."""
    query = f"SELECT guild_id, {_FIELDS} FROM club_players WHERE user_id IS NULL AND name != ''"
    return [(guild_id, ClubPlayer(*fields)) for guild_id, *fields in await transaction.execute_fetchall(query)]


async def linked_guests(transaction: Transaction, user_id: int, guild_id: int | None) -> list[tuple[int, ClubPlayer]]:
    """Those whose games the member was given, in one server or with None in all. Each comes with its server."""
    member = "SELECT guild_id, id FROM club_players WHERE user_id = ? AND guild_id = coalesce(?, guild_id)"
    query = f"SELECT guild_id, {_FIELDS} FROM club_players WHERE (guild_id, linked_to) IN ({member})"
    rows = await transaction.execute_fetchall(query, (user_id, guild_id))
    return [(server, ClubPlayer(*fields)) for server, *fields in rows]


async def have_met(database: Database, player_id: int, other_id: int) -> bool:
    query = (
        f"SELECT 1 FROM scorecards WHERE {_IN_THEIR_SERVER} AND state != 'withdrawn' AND {_NAMES_PLAYER}"
        " AND EXISTS (SELECT * FROM json_each(players) WHERE value = ?2) LIMIT 1"
    )
    return bool(await database.read(query, player_id, other_id))


def drop_unused(guild_id: int) -> Statement:
    """Those whom no game, ruling, team or link names any more, such as a guest who was mistyped."""
    used = (
        "SELECT value FROM scorecards, json_each(players) WHERE guild_id = ?1",
        "SELECT value FROM league_log, json_each(players) WHERE guild_id = ?1",
        "SELECT player_id FROM leagues JOIN league_teams ON league_id = id WHERE guild_id = ?1",
        "SELECT linked_to FROM club_players WHERE guild_id = ?1 AND linked_to IS NOT NULL",
        "SELECT player_id FROM held_seats",
    )
    unused = f"linked_to IS NULL AND id NOT IN ({' UNION '.join(used)})"
    return f"DELETE FROM club_players WHERE guild_id = ?1 AND {unused}", (guild_id,)


def anonymise(player_id: int) -> list[Statement]:
    """The scores stay, so that nobody else's standing moves. Reasons go, because they may name the player."""
    their_game = (
        "SELECT * FROM scorecards AS card, json_each(card.players) AS seat"
        " WHERE card.league_id = league_log.league_id AND card.number = league_log.game AND seat.value = ?1"
    )
    about_them = f"SELECT league_id, number FROM league_log WHERE {_NAMES_PLAYER} OR EXISTS ({their_game})"
    undoing = "(league_id, json_extract(details, '$.undoes'))"
    statements = (
        f"UPDATE league_log SET reason = '' WHERE {_IN_THEIR_SERVER}"
        f" AND ((league_id, number) IN ({about_them}) OR {undoing} IN ({about_them}))",
        f"UPDATE leagues SET revision = revision + 1 WHERE {_IN_THEIR_SERVER}",
        "DELETE FROM site_names WHERE player_id = ?1",
        f"DELETE FROM club_players WHERE {_IN_THEIR_SERVER} AND linked_to = ?1",
        "UPDATE club_players SET user_id = NULL, name = '', username = '' WHERE id = ?1",
    )
    return [(statement, (player_id,)) for statement in statements]
