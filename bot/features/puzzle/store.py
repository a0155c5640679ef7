"""Each day's puzzle, people's answers, and the channels that are sent it."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from bot.base.store.database import Database
from engine.teaching.puzzle import Puzzle
from engine.tiles import Kind, parse, spell

ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class PuzzleSettings:
    puzzle_channel: int | None = None
    puzzle_hour: int = 9
    puzzle_language: str = ""  # Discord's for the server, when the channel was chosen


class Streak(NamedTuple):
    """Of days in a row with a right answer on the day."""

    present: int
    best: int


async def of_day(database: Database, day: date) -> Puzzle | None:
    query = "SELECT hand, indicator FROM puzzles WHERE day = ?"
    for hand, indicator in await database.read(query, str(day)):
        return Puzzle(parse(hand), parse(indicator)[0])
    return None


async def propose(database: Database, day: date, puzzle: Puzzle) -> None:
    """The first for a day stands, whichever process found it."""
    values = str(day), spell(puzzle.hand), spell([puzzle.indicator])
    await database.write("INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?)", *values)


async def add_answer(
    database: Database, guild_id: int, user_id: int, day: date, kind: Kind, *, for_streak: bool
) -> None:
    """A person's first answer stands."""
    values = user_id, guild_id, str(day), kind, for_streak
    await database.write("INSERT OR IGNORE INTO puzzle_answers VALUES (?, ?, ?, ?, ?)", *values)


async def answer_of(database: Database, guild_id: int, user_id: int, day: date) -> Kind | None:
    query = "SELECT kind FROM puzzle_answers WHERE user_id = ? AND guild_id = ? AND day = ?"
    rows = await database.read(query, user_id, guild_id, str(day))
    return rows[0][0] if rows else None


async def votes(database: Database, guild_id: int, day: date) -> dict[Kind, int]:
    """How many in the server chose each tile, the commonest first."""
    query = "SELECT kind, count(*) FROM puzzle_answers WHERE guild_id = ? AND day = ? GROUP BY 1 ORDER BY 2 DESC, 1"
    return {row[0]: row[1] for row in await database.read(query, guild_id, str(day))}


async def streak_of(database: Database, guild_id: int, user_id: int, today: date) -> Streak:
    """A streak lives through a day that has yet to be answered."""
    query = "SELECT day, for_streak FROM puzzle_answers WHERE user_id = ? AND guild_id = ? ORDER BY day"
    run_to: dict[date, int] = {}
    for text, for_streak in await database.read(query, user_id, guild_id):
        day = date.fromisoformat(text)
        run_to[day] = run_to.get(day - ONE_DAY, 0) + 1 if for_streak else 0
    return Streak(run_to.get(today, run_to.get(today - ONE_DAY, 0)), max(run_to.values(), default=0))


async def latest_posts(database: Database) -> dict[int, date]:
    """By server, of those that want the daily post."""
    query = (
        "SELECT guild_id, coalesce(day, ?) FROM servers LEFT JOIN puzzle_posts USING (guild_id)"
        " WHERE json_extract(choices, '$.puzzle_channel') IS NOT NULL"
    )
    return {guild_id: date.fromisoformat(day) for guild_id, day in await database.read(query, str(date.min))}


async def mark_posted(database: Database, guild_id: int, day: date) -> None:
    await database.write("REPLACE INTO puzzle_posts VALUES (?, ?)", guild_id, str(day))
