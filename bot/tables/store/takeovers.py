"""Seats that a computer player began, and a person took over."""

from bot.base.store.database import Database
from bot.base.store.write_turns import Statement as Statement


def add(game_id: int, seat: int, hand: int, user_id: int, name: str, username: str) -> list[Statement]:
    return [
        (
            "UPDATE seats SET user_id = ?, name = ?, username = ?, level = NULL WHERE game_id = ? AND seat = ?",
            (user_id, name, username, game_id, seat),
        ),
        ("INSERT INTO takeovers VALUES (?, ?, ?)", (game_id, seat, hand)),
    ]


async def of_game(database: Database, game_id: int) -> dict[int, int]:
    """By seat, the person's first hand, from 0."""
    rows = await database.read("SELECT seat, hand FROM takeovers WHERE game_id = ?", game_id)
    return {row["seat"]: row["hand"] for row in rows}
