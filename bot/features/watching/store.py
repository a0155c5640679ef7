"""What spectators have picked, and what a game still owes them: its broadcast and its recap."""

from dataclasses import dataclass

from bot.base.store.database import Database, Row
from bot.base.store.json_text import from_json, to_json
from bot.base.store.write_turns import Statement as Statement


@dataclass(frozen=True)
class Airing:
    """How far a broadcast has got. It is stored as JSON, so a new field needs a default."""

    place_id: int | None = None  # its thread, or else the table's channel
    hand: int = -1  # the latest that has been begun
    moment: int = 0  # of that hand, the one that is shown
    message_id: int | None = None  # that hand's
    losses: int = 0  # of a message or a place, which keeps each nonce fresh


async def load_airing(database: Database, game_id: int) -> Airing:
    rows = await database.read("SELECT airing FROM broadcasts WHERE game_id = ?", game_id)
    return from_json(Airing, rows[0][0]) if rows else Airing()


async def save_airing(database: Database, game_id: int, airing: Airing, *, done: bool = False) -> None:
    await database.write("REPLACE INTO broadcasts VALUES (?, ?, ?)", game_id, to_json(airing), done)


def owe_broadcast(game_id: int) -> Statement:
    return "INSERT OR IGNORE INTO broadcasts (game_id) VALUES (?)", (game_id,)


async def unfinished_broadcasts(database: Database) -> list[Row]:
    """Rows of `games`, of those that have ended. A saved game's goes on when it wakes."""
    query = "SELECT games.* FROM broadcasts CROSS JOIN games ON id = game_id WHERE NOT done AND stage != 'playing'"
    return await database.read(query)


def owe_recap(game_id: int) -> Statement:
    return "INSERT INTO recaps_due VALUES (?)", (game_id,)


async def recaps_due(database: Database) -> list[Row]:
    """Rows of `games`."""
    return await database.read("SELECT games.* FROM recaps_due CROSS JOIN games ON id = game_id")


async def settle_recap(database: Database, game_id: int) -> None:
    await database.write("DELETE FROM recaps_due WHERE game_id = ?", game_id)


async def save_pick(database: Database, game_id: int, user_id: int, seat: int) -> None:
    await database.write("REPLACE INTO picks VALUES (?, ?, ?)", game_id, user_id, seat)


async def pick_of(database: Database, game_id: int, user_id: int) -> int | None:
    rows = await database.read("SELECT seat FROM picks WHERE game_id = ? AND user_id = ?", game_id, user_id)
    return int(rows[0][0]) if rows else None


async def tally(database: Database, game_id: int, seats: int) -> list[int]:
    """By seat."""
    rows = await database.read("SELECT seat, count(*) FROM picks WHERE game_id = ? GROUP BY 1", game_id)
    counts = {row[0]: row[1] for row in rows}
    return [counts.get(seat, 0) for seat in range(seats)]
