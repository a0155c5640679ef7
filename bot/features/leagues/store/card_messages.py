"""The messages that show a scorecard in a channel. Triggers mark those that have fallen behind."""

from typing import NamedTuple

from bot.base.store.database import Database
from bot.base.store.write_turns import Statement as Statement


class CardMessage(NamedTuple):
    message_id: int
    channel_id: int
    card_id: int | None  # None once the game is withdrawn
    language: str
    revision: int = 0


def add(guild_id: int, message: CardMessage) -> Statement:
    """Its card may have gone meanwhile."""
    card = "(SELECT id FROM scorecards WHERE id = ?4)"
    return f"INSERT OR IGNORE INTO card_messages VALUES (?2, ?1, ?3, {card}, ?5, ?6, 0)", (guild_id, *message)


def mark_told(message: CardMessage) -> Statement:
    return "UPDATE card_messages SET told = ? WHERE message_id = ?", (message.revision, message.message_id)


def mark_current(message_id: int) -> Statement:
    return "UPDATE card_messages SET told = revision WHERE message_id = ?", (message_id,)


def delete(message_id: int) -> Statement:
    return "DELETE FROM card_messages WHERE message_id = ?", (message_id,)


async def untold(database: Database, guild_id: int) -> list[CardMessage]:
    query = f"SELECT {', '.join(CardMessage._fields)} FROM card_messages WHERE guild_id = ? AND told < revision"
    return [CardMessage(*row) for row in await database.read(query, guild_id)]


async def servers_untold(database: Database) -> list[int]:
    return [row[0] for row in await database.read("SELECT DISTINCT guild_id FROM card_messages WHERE told < revision")]
