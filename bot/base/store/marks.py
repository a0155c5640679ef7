"""Keyed hashes. A mark recognises someone who is already known, and holds no name or id."""

import hmac

from bot.base.store.database import Database, Transaction

_KEY = "SELECT key FROM mark_key"


def mark_of(key: str, subject: str) -> str:
    return hmac.digest(key.encode(), subject.encode(), "sha256")[:16].hex()


async def key_of(database: Database) -> str:
    return str((await database.read(_KEY))[0][0])


async def key_within(transaction: Transaction) -> str:
    (row,) = await transaction.execute_fetchall(_KEY)
    return str(row[0])
