"""Each person's career, and what each ranked game did to it."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.base.store.database import Database, Row, Transaction
from bot.base.store.json_text import to_json
from bot.tables.store.games import Setup
from engine.club.career import Career
from engine.club.performance import PaidWin, Performance
from engine.play.events import Won
from engine.records.codec import decode, encode

_OF_PEOPLE = "SELECT * FROM careers WHERE user_id IN (SELECT value FROM json_each(?)) AND guild_id = ? AND seats = ?"


class Club(NamedTuple):
    """Everything is kept by server, and apart for four and three seats."""

    guild_id: int
    seats: int


class Member(NamedTuple):
    user_id: int
    name: str
    username: str
    career: Career = Career()


def club_of(setup: Setup) -> Club:
    return Club(setup.guild_id, setup.rules.seats)


async def members(database: Database, club: Club, user_ids: Iterable[int]) -> dict[int, Member]:
    """By user, without newcomers."""
    return _members(await database.read(_OF_PEOPLE, to_json(list(user_ids)), *club))


async def members_within(transaction: Transaction, club: Club, user_ids: Iterable[int]) -> dict[int, Member]:
    return _members(await transaction.execute_fetchall(_OF_PEOPLE, (to_json(list(user_ids)), *club)))


async def save_member(transaction: Transaction, club: Club, member: Member) -> None:
    user_id, name, username, career = member
    text = to_json(encode_career(career))
    await transaction.execute("REPLACE INTO careers VALUES (?, ?, ?, ?, ?, ?)", (user_id, *club, name, username, text))


async def add_result(
    transaction: Transaction, setup: Setup, when: tuple[float, str], game: Performance, before: Career, after: Member
) -> None:
    """`when` is the moment and its month."""
    standing = game.standing
    await transaction.execute(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
        (
            *(setup.id, standing.seat, *club_of(setup), after.user_id, *when),
            *(standing.place, standing.result, standing.chips or 0, game.comeback, game.yakuman),
            *(before.flags, after.career.flags, before.power, after.career.power),
        ),
    )


async def results_of(database: Database, game_id: int) -> list[Row]:
    return await database.read("SELECT * FROM results WHERE game_id = ?", game_id)


def _members(rows: Iterable[Row]) -> dict[int, Member]:
    return {row["user_id"]: _member(row) for row in rows}


def _member(row: Row) -> Member:
    return Member(row["user_id"], row["name"], row["username"], decode_career(json.loads(row["career"])))


def encode_career(career: Career) -> dict[str, Any]:
    return vars(career) | {"best": career.best and (encode(Won(career.best.win)), career.best.points)}


def decode_career(saved: dict[str, Any]) -> Career:
    if saved["best"]:
        won = decode(saved["best"][0])
        assert isinstance(won, Won)
        saved["best"] = PaidWin(won.win, saved["best"][1])
    saved |= {"places": tuple(saved["places"]), "recent": tuple(saved["recent"])}
    return Career(**saved)
