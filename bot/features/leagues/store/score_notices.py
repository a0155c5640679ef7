"""The pings about games' scores that are yet to be sent."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.base.store.database import Database
from bot.base.store.write_turns import Statement as Statement


class NoticeKind(StrEnum):
    RECORDED = "recorded"
    CORRECTED = "corrected"
    LINKED = "linked"  # a guest's games were given to a member
    DISPUTED = "disputed"
    UPHELD = "upheld"
    REJECTED = "rejected"


class Notice(NamedTuple):
    id: int  # of the interaction that it tells of
    guild_id: int
    kind: NoticeKind
    card_id: int | None
    channel_id: int
    asked_in: int  # the interaction's channel, for when the other cannot be reached
    language: str
    user_ids: Sequence[int]


_COLUMNS = "id, guild_id, kind, card_id, channel_id, asked_in, language, user_id"


def add(notice: Notice) -> list[Statement]:
    statement = f"INSERT INTO score_notices ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    *shared, _ = notice
    return [(statement, (*shared, user_id)) for user_id in notice.user_ids]


def delete(notice: Notice) -> Statement:
    return "DELETE FROM score_notices WHERE id = ?", (notice.id,)


async def servers_waiting(database: Database) -> list[int]:
    return [row[0] for row in await database.read("SELECT DISTINCT guild_id FROM score_notices")]


async def first_after(database: Database, guild_id: int, notice_id: int) -> Notice | None:
    first = "SELECT min(id) FROM score_notices WHERE guild_id = ? AND id > ?"
    rows = await database.read(f"SELECT {_COLUMNS} FROM score_notices WHERE id = ({first})", guild_id, notice_id)
    if not rows:
        return None
    row = rows[0]
    return Notice(
        id=row["id"],
        guild_id=guild_id,
        kind=NoticeKind(row["kind"]),
        card_id=row["card_id"],
        channel_id=row["channel_id"],
        asked_in=row["asked_in"],
        language=row["language"],
        user_ids=[each["user_id"] for each in rows],
    )
