"""Removing a person or a server from the database. Where a server is None, it means all of them."""

import contextlib
import sqlite3

from bot.base.store.database import Database, Transaction
from bot.base.store.schema import server_tables

GAMES_AT_ONCE = 10  # whose moves are deleted in one transaction
_IN_SERVER = "guild_id = coalesce(:server, guild_id)"
_OF_GAME = f"EXISTS (SELECT * FROM games WHERE id = game_id AND {_IN_SERVER})"
_OPEN_TABLE_VALUES = "open_tables CROSS JOIN games ON games.id = game_id, json_tree(sitting) AS part"


async def servers_seating(database: Database, user_id: int) -> set[int]:
    """Those with an open table that names the person, whichever process runs it."""
    query = f"SELECT guild_id FROM {_OPEN_TABLE_VALUES} WHERE instr(sitting, ?) AND atom = ?"
    return {row[0] for row in await database.read(query, str(user_id), user_id)}


async def servers_knowing(database: Database, user_id: int) -> set[int]:
    """Those that have any row of theirs."""
    async with database.transaction() as transaction:
        with_users = [table for table in await server_tables(transaction) if "user_id" in table.columns]
    query = " UNION ".join(f"SELECT {table.server} FROM {table.name} WHERE user_id = ?1" for table in with_users)
    return {row[0] for row in await database.read(query, user_id)}


async def everyone(transaction: Transaction) -> set[tuple[int, int]]:
    """Each server with each user whom it may know. Any whole number at an open table is taken for one."""
    queries = [f"SELECT guild_id, atom FROM {_OPEN_TABLE_VALUES} WHERE part.type = 'integer' AND atom > 0"]
    for table in await server_tables(transaction):
        if "user_id" in table.columns:
            queries.append(f"SELECT {table.server}, user_id FROM {table.name} WHERE user_id IS NOT NULL")
    return {(row[0], row[1]) for row in await transaction.execute_fetchall(" UNION ".join(queries))}


async def every_server(transaction: Transaction) -> set[int]:
    queries = [f"SELECT guild_id FROM {table.name}" for table in await server_tables(transaction) if not table.link]
    return {row[0] for row in await transaction.execute_fetchall(" UNION ".join(queries))}


async def erase_person(transaction: Transaction, user_id: int, guild_id: int | None) -> None:
    """Their seats become anonymous. Every other table with a `user_id` column loses their rows, so none is missed."""
    values = {"user": user_id, "server": guild_id}
    await transaction.execute(
        f"UPDATE seats SET user_id = NULL, name = '', username = '' WHERE user_id = :user AND {_OF_GAME}", values
    )
    for table in await server_tables(transaction):
        if "user_id" in table.columns:
            where = f"user_id = :user AND (:server IS NULL OR {table.server} = :server)"
            await transaction.execute(f"DELETE FROM {table.name} WHERE {where}", values)


async def erase_server(transaction: Transaction, guild_id: int) -> None:
    """Its games and their moves name nobody, and are too many for one transaction: `sweep` deletes those."""
    values = {"server": guild_id}
    for table in await server_tables(transaction):
        if table.name == "games":
            discard = "UPDATE games SET stage = 'discarded', guild_id = 0, channel_id = 0, saved_as = ''"
            await transaction.execute(f"{discard} WHERE {table.of_server}", values)
        elif table.name != "steps":
            await transaction.execute(f"DELETE FROM {table.name} WHERE {table.of_server}", values)


async def sweep(database: Database) -> None:
    """A few games at a time, so that no table waits long for its turn to write."""
    query = "SELECT id FROM games WHERE stage = 'discarded' LIMIT ?"
    while rows := await database.read(query, GAMES_AT_ONCE):
        deletions = "DELETE FROM steps WHERE game_id = ?", "DELETE FROM games WHERE id = ?"
        await database.commit([(deletion, (row[0],)) for row in rows for deletion in deletions])


async def purge_log(database: Database) -> None:
    """Empties the write-ahead log, which still holds the pages as they were."""
    with contextlib.suppress(sqlite3.DatabaseError):  # it is overwritten in time anyway
        async with database.transaction() as transaction:  # for its turn only: a pragma begins no transaction
            await transaction.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
