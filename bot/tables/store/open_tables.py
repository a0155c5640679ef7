"""What a restart needs to take up a table where it stood."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.base.store.database import Database, Row
from bot.base.store.json_text import from_json, to_json
from bot.base.store.write_turns import Statement as Statement


@dataclass(frozen=True)
class PostedCall:
    """A message that calls people to a lobby."""

    channel_id: int
    message_id: int
    terms_key: str  # of those that it shows


@dataclass(frozen=True)
class Postings:
    """How far a table's public messages have got. It is stored as JSON, so a new field needs a default."""

    message_id: int | None = None  # the lobby, and then the present hand's table
    hand: int = 0  # how many result cards are posted
    cards: bool = False
    moves: int = 0  # how often the table has been posted again, which keeps each nonce fresh
    ping_id: int | None = None
    table_ended: bool = False  # the present hand's table is shown as it ended, and its result card is next
    replaced_id: int | None = None  # a table that was posted again further down, and is yet to be deleted
    standings: bool = False
    saved: bool = False  # the message says that the game is saved
    calls: tuple[PostedCall, ...] = ()  # those that still offer the lobby's seats


@dataclass(frozen=True)
class PanelLink:
    """The way to a private panel."""

    message_id: int
    token: str
    issued_at: float

    def __repr__(self) -> str:
        return f"PanelLink({self.message_id})"


def save_state(game_id: int, state_json: str, now: float) -> Statement:
    return (
        "INSERT INTO open_tables (game_id, sitting, alive_at) VALUES (?, ?, ?)"
        " ON CONFLICT (game_id) DO UPDATE SET sitting = excluded.sitting, alive_at = excluded.alive_at",
        (game_id, state_json, now),
    )


async def mark_alive(database: Database, game_ids: Iterable[int], now: float) -> None:
    query = "UPDATE open_tables SET alive_at = ? WHERE game_id IN (SELECT value FROM json_each(?))"
    await database.write(query, now, to_json(list(game_ids)))


async def remove(database: Database, game_id: int) -> None:
    await database.write("DELETE FROM open_tables WHERE game_id = ?", game_id)


async def load_rows(database: Database, *, asleep_too: bool = False) -> list[Row]:
    """Each joined with its row of `games`."""
    query = "SELECT * FROM open_tables CROSS JOIN games ON id = game_id"
    return await database.read(query if asleep_too else f"{query} WHERE due_at IS NULL")


async def save_postings(database: Database, game_id: int, postings: Postings) -> None:
    await database.write("UPDATE open_tables SET postings = ? WHERE game_id = ?", to_json(postings), game_id)


def post_table_anew(game_id: int) -> Statement:
    moves = "coalesce(json_extract(postings, '$.moves'), 0) + 1"
    postings = f"json_set(postings, '$.message_id', NULL, '$.moves', {moves})"
    return f"UPDATE open_tables SET postings = {postings} WHERE game_id = ?", (game_id,)


def postings_from(row: Row) -> Postings:
    return from_json(Postings, row["postings"])


async def save_links(
    database: Database, game_id: int, user_id: int, present: PanelLink | None, spare: Sequence[PanelLink]
) -> None:
    """In place of all that the player had at the table. None is kept once the table has forgotten them."""
    statements: list[Statement] = []
    for table, links in ("panels", [present] if present else []), ("spare_panels", spare):
        statements.append((f"DELETE FROM {table} WHERE game_id = ? AND user_id = ?", (game_id, user_id)))
        for link in links:
            values = user_id, link.message_id, link.token, link.issued_at, game_id, str(user_id)
            source = "open_tables WHERE game_id = ? AND instr(sitting, ?)"
            statements.append((f"INSERT INTO {table} SELECT game_id, ?, ?, ?, ? FROM {source}", values))
    await database.commit(statements)


async def load_links(database: Database, game_id: int) -> dict[int, PanelLink]:
    """Each player's present one."""
    rows = await database.read("SELECT user_id, message_id, token, issued_at FROM panels WHERE game_id = ?", game_id)
    return {row[0]: PanelLink(*row[1:]) for row in rows}


async def load_spare_links(database: Database, game_id: int) -> dict[int, list[PanelLink]]:
    found: dict[int, list[PanelLink]] = {}
    query = "SELECT user_id, message_id, token, issued_at FROM spare_panels WHERE game_id = ?"
    for row in await database.read(query, game_id):
        found.setdefault(row[0], []).append(PanelLink(*row[1:]))
    return found
