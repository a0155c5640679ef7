"""Each person's place in the tutorial."""

from typing import NamedTuple

from bot.base.store.database import Database


class Bookmark(NamedTuple):
    chapter: str = ""
    path: str = ""
    finished: frozenset[str] = frozenset()


async def bookmark_of(database: Database, guild_id: int, user_id: int) -> Bookmark:
    query = "SELECT chapter, path, finished FROM learners WHERE user_id = ? AND guild_id = ?"
    for chapter, path, finished in await database.read(query, user_id, guild_id):
        return Bookmark(chapter, path, frozenset(finished.split()))
    return Bookmark()


async def set_bookmark(database: Database, guild_id: int, user_id: int, bookmark: Bookmark) -> None:
    values = bookmark.chapter, bookmark.path, " ".join(sorted(bookmark.finished))
    await database.write("REPLACE INTO learners VALUES (?, ?, ?, ?, ?)", user_id, guild_id, *values)
