"""The final scores of leagues' games, and of games at real tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import orjson

from bot.base.store.database import Database, Row, Transaction
from bot.base.store.json_text import to_json
from bot.base.store.write_turns import Statement as Statement
from bot.features.leagues.store import club_players
from engine.club.league import LeagueGame
from engine.club.scorecard import Settlement

_COUNTED = "league_id = ? AND state = 'counted'"
_NUMBERED = "league_id = ? AND number IS NOT NULL AND state != 'withdrawn'"  # counted, or disputed since
_PENDING = "scorecards INDEXED BY pending_scorecards WHERE state = 'pending'"
_RECORDED = "source IN ('table', 'log')"
_NEXT_NUMBER = "(SELECT coalesce(max(number), 0) + 1 FROM scorecards WHERE league_id = ?1)"


CardRow = dict[str, Any]  # unlike a row of sqlite3, it can be sent to a worker


class CardSource(StrEnum):
    ONLINE = "online"
    TABLE = "table"
    IMPORT = "import"
    LOG = "log"  # of another site


class CardState(StrEnum):
    PENDING = "pending"
    COUNTED = "counted"
    DISPUTED = "disputed"  # it counts for nothing until a moderator settles it
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class Scorecard:
    guild_id: int
    league_id: int | None
    source: CardSource
    origin: int  # by source: the game, the interaction that recorded it, or the ruling that imported it
    rules_name: str
    played_at: float
    players: Sequence[int]
    settlement: Settlement
    cut: int = 0
    recorder: int | None = None  # until it is confirmed
    state: CardState = CardState.COUNTED
    confirm_by: float = 0  # when it is dropped, if it is still pending
    channel_id: int | None = None  # where it was recorded
    disputers: Sequence[int] = ()  # the seats that have disputed its present scores, the latest last
    game_id: int | None = None  # the moves of a log
    log_digest: str | None = None
    number: int | None = None  # given by the database, as is the id
    id: int = 0

    @property
    def is_recorded(self) -> bool:
        """Through `/mahjong record`."""
        return self.source in (CardSource.TABLE, CardSource.LOG)

    @property
    def is_counted(self) -> bool:
        return self.state is CardState.COUNTED

    @property
    def is_pending(self) -> bool:
        return self.state is CardState.PENDING

    @property
    def is_disputed(self) -> bool:
        return self.state is CardState.DISPUTED


def card_from(row: Row | CardRow) -> Scorecard:
    return Scorecard(
        guild_id=row["guild_id"],
        league_id=row["league_id"],
        source=CardSource(row["source"]),
        origin=row["origin"],
        rules_name=row["rules"],
        played_at=row["played_at"],
        players=orjson.loads(row["players"]),
        settlement=Settlement(*(orjson.loads(row[column]) for column in Settlement._fields)),
        cut=row["cut"],
        recorder=row["user_id"],
        state=CardState(row["state"]),
        confirm_by=row["confirm_by"],
        channel_id=row["channel_id"],
        disputers=orjson.loads(row["disputers"]),
        game_id=row["game_id"],
        log_digest=row["log_digest"],
        number=row["number"],
        id=row["id"],
    )


async def add(transaction: Transaction, cards: Iterable[Scorecard]) -> None:
    statement = (
        "INSERT INTO scorecards (league_id, state, guild_id, source, origin, rules, played_at, cut, players,"
        " scores, places, results, user_id, confirm_by, channel_id, game_id, log_digest, number)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17,"
        f" CASE ?2 WHEN 'counted' THEN {_NEXT_NUMBER} END)"
    )
    await transaction.executemany(statement, map(_values, cards))


async def add_one(transaction: Transaction, card: Scorecard) -> Scorecard:
    """Returns it as it is stored, with its id."""
    await add(transaction, [card])
    (row,) = await transaction.execute_fetchall("SELECT * FROM scorecards WHERE id = last_insert_rowid()")
    return card_from(row)


def _values(card: Scorecard) -> tuple[object, ...]:
    where = card.league_id, card.state, card.guild_id, card.source, card.origin, card.rules_name
    game = card.played_at, card.cut, to_json(card.players), *map(to_json, card.settlement)
    return *where, *game, card.recorder, card.confirm_by, card.channel_id, card.game_id, card.log_digest


def confirm(card: Scorecard) -> Statement:
    """Also ends a dispute."""
    number = f"coalesce(number, {_NEXT_NUMBER})"
    statement = f"UPDATE scorecards SET state = 'counted', user_id = NULL, number = {number} WHERE id = ?2"
    return statement, (card.league_id, card.id)


def dispute(card: Scorecard, seat: int) -> Statement:
    disputers = to_json([*card.disputers, seat])
    return "UPDATE scorecards SET state = 'disputed', disputers = ? WHERE id = ?", (disputers, card.id)


def rescored(card: Scorecard) -> Statement:
    """For one that has counted. New scores end any dispute, and everyone may dispute them afresh."""
    return "UPDATE scorecards SET state = 'counted', disputers = '[]' WHERE id = ?", (card.id,)


def delete(guild_id: int, cards: Iterable[Scorecard]) -> list[Statement]:
    deletions = [("DELETE FROM scorecards WHERE id = ?", (card.id,)) for card in cards]
    return [*deletions, club_players.drop_unused(guild_id)]


def withdraw_import(league_id: int, ruling: int) -> Statement:
    """The rows stay, so that their numbers are not given out again.

    Only those with a ruling keep their players, through whom its reason is erased.
    """
    is_ruled_on = "number IN (SELECT game FROM league_log WHERE league_id = ?2)"
    statement = (
        f"UPDATE scorecards SET state = 'withdrawn', players = CASE WHEN {is_ruled_on} THEN players ELSE '[]' END"
        " WHERE source = 'import' AND origin = ?1 AND league_id = ?2"
    )
    return statement, (ruling, league_id)


async def recorded_by(database: Database, guild_id: int, interaction_id: int) -> Scorecard | None:
    query = f"SELECT * FROM scorecards INDEXED BY scorecard_origins WHERE {_RECORDED} AND origin = ? AND guild_id = ?"
    rows = await database.read(query, interaction_id, guild_id)
    return card_from(rows[0]) if rows else None


async def of_log(database: Database, guild_id: int, digest: str) -> list[Scorecard]:
    query = "SELECT * FROM scorecards WHERE guild_id = ? AND source = 'log' AND log_digest = ?"
    return [card_from(row) for row in await database.read(query, guild_id, digest)]


async def by_number(database: Database, league_id: int, number: int) -> Scorecard | None:
    rows = await database.read(f"SELECT * FROM scorecards WHERE {_NUMBERED} AND number = ?", league_id, number)
    return card_from(rows[0]) if rows else None


async def by_id(database: Database, card_id: int) -> Scorecard:
    return card_from((await database.read("SELECT * FROM scorecards WHERE id = ?", card_id))[0])


async def find(database: Database, guild_id: int, card_id: int) -> Scorecard | None:
    query = "SELECT * FROM scorecards WHERE id = ? AND guild_id = ? AND state != 'withdrawn'"
    rows = await database.read(query, card_id, guild_id)
    return card_from(rows[0]) if rows else None


async def channel_of(database: Database, card: Scorecard) -> int | None:
    """Where it was recorded or played, or else where its league's standings are."""
    game_id = card.origin if card.source is CardSource.ONLINE else None
    places = "?, (SELECT channel_id FROM games WHERE id = ?), (SELECT channel_id FROM leagues WHERE id = ?)"
    rows = await database.read(f"SELECT coalesce({places})", card.channel_id, game_id, card.league_id)
    channel_id: int | None = rows[0][0]
    return channel_id


async def recorded_for(database: Database, guild_id: int, player_id: int) -> list[Scorecard]:
    """The recorded games that name a player, the newest first."""
    query = (
        f"SELECT * FROM scorecards WHERE guild_id = ? AND {_RECORDED}"
        " AND ? IN (SELECT value FROM json_each(players)) ORDER BY id DESC"
    )
    return [card_from(row) for row in await database.read(query, guild_id, player_id)]


async def recorded_between(database: Database, guild_id: int, start: float, end: float) -> list[Scorecard]:
    query = f"SELECT * FROM scorecards WHERE guild_id = ? AND {_RECORDED} AND played_at >= ? AND played_at < ?"
    return [card_from(row) for row in await database.read(query, guild_id, start, end)]


async def pending(database: Database, guild_id: int) -> list[Scorecard]:
    """The first to be recorded comes first."""
    query = f"SELECT * FROM {_PENDING} AND guild_id = ? ORDER BY confirm_by"
    return [card_from(row) for row in await database.read(query, guild_id)]


async def disputed(database: Database, guild_id: int) -> list[Scorecard]:
    """The newest first."""
    query = "SELECT * FROM scorecards INDEXED BY disputed_scorecards WHERE state = 'disputed' AND guild_id = ?"
    return [card_from(row) for row in await database.read(f"{query} ORDER BY id DESC", guild_id)]


async def servers_with_lapsed(database: Database, now: float) -> list[int]:
    return [row[0] for row in await database.read(f"SELECT DISTINCT guild_id FROM {_PENDING} AND confirm_by <= ?", now)]


async def latest(database: Database, league_id: int, count: int, skip: int = 0) -> list[Scorecard]:
    query = f"SELECT * FROM scorecards WHERE {_COUNTED} ORDER BY played_at DESC, number DESC LIMIT ? OFFSET ?"
    return [card_from(row) for row in await database.read(query, league_id, count, skip)]


async def count_of(database: Database, league_id: int) -> int:
    return int((await database.read(f"SELECT count(*) FROM scorecards WHERE {_COUNTED}", league_id))[0][0])


async def rows_of(database: Database, league_id: int) -> list[CardRow]:
    """In the order of play, for `card_from`. A long season's are too many to decode on the event loop."""
    query = f"SELECT * FROM scorecards WHERE {_NUMBERED} ORDER BY played_at, number"
    return _card_rows(await database.read(query, league_id))


async def rows_naming(database: Database, guild_id: int, player_id: int) -> list[CardRow]:
    """Those that count, in the order that they were added."""
    query = (
        "SELECT * FROM scorecards WHERE guild_id = ? AND state = 'counted'"
        " AND ? IN (SELECT value FROM json_each(players)) ORDER BY +id"
    )
    return _card_rows(await database.read(query, guild_id, player_id))


def _card_rows(rows: Sequence[Row]) -> list[CardRow]:
    columns = rows[0].keys() if rows else []
    return [dict(zip(columns, row, strict=True)) for row in rows]


async def packed_games(database: Database, league_id: int) -> str:
    """For `unpack_games`. One JSON text is read in half the time of a row for each game."""
    game = "'[' || played_at || ',' || number || ',' || cut || ',' || players || ',' || results || ']'"
    rows = await database.read(f"SELECT group_concat({game}) FROM scorecards WHERE {_COUNTED}", league_id)
    return f"[{rows[0][0] or ''}]"


def unpack_games(packed: str) -> list[LeagueGame]:
    """In the order of play."""
    return sorted(map(LeagueGame._make, orjson.loads(packed)))
