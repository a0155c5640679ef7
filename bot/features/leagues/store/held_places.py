"""A forgotten player's place in each open league, kept under a mark so that erasing it is no fresh start.

Triggers give it back once something of theirs counts in that league again, and drop the mark when the league closes.
"""

from bot.base.store import marks
from bot.base.store.database import Database, Transaction
from engine.club.names import folded


def identity(guild_id: int, user_id: int | None, name: str) -> str:
    """A guest is known by name alone."""
    if user_id:
        return f"place/{guild_id}/member/{user_id}"
    return f"place/{guild_id}/guest/{folded(name)}"


async def hold(transaction: Transaction, guild_id: int, player_id: int, who: str) -> None:
    """In each open league that names the player."""
    named = (
        "SELECT value FROM scorecards, json_each(players) WHERE league_id = leagues.id",
        "SELECT value FROM league_log, json_each(players) WHERE league_id = leagues.id",
        "SELECT player_id FROM league_teams WHERE league_id = leagues.id",
        "SELECT player_id FROM held_seats WHERE league_id = leagues.id",
    )
    await transaction.execute("UPDATE held_places SET returned_as = NULL WHERE returned_as = ?", (player_id,))
    await transaction.execute(
        "INSERT OR IGNORE INTO held_places (league_id, player_id, mark) SELECT id, ?2, ?3 FROM leagues"
        f" WHERE guild_id = ?1 AND is_open AND ?2 IN ({' UNION ALL '.join(named)})",
        (guild_id, player_id, marks.mark_of(await marks.key_within(transaction), who)),
    )


async def note_return(transaction: Transaction, player_id: int, who: str) -> None:
    mark = marks.mark_of(await marks.key_within(transaction), who)
    await transaction.execute("UPDATE held_places SET returned_as = ? WHERE mark = ?", (player_id, mark))


async def held_for(database: Database, who: str) -> set[int]:
    """The anonymous players that are waiting for them."""
    mark = marks.mark_of(await marks.key_of(database), who)
    return {row[0] for row in await database.read("SELECT player_id FROM held_places WHERE mark = ?", mark)}


async def hold_seat(transaction: Transaction, game_id: int, seat: int, league_id: int, player_id: int) -> None:
    await transaction.execute("INSERT INTO held_seats VALUES (?, ?, ?, ?)", (game_id, seat, league_id, player_id))


async def held_seats(transaction: Transaction, game_id: int) -> dict[int, int]:
    """By seat, the player who gets its result."""
    query = "SELECT seat, player_id FROM held_seats WHERE game_id = ?"
    return {row[0]: row[1] for row in await transaction.execute_fetchall(query, (game_id,))}
