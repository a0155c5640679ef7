"""Leagues, their teams and their logs."""

import json
from dataclasses import asdict, dataclass, field
from datetime import date

from bot.base.store.database import Database, Row
from bot.base.store.json_text import to_json
from bot.base.store.write_turns import Statement as Statement
from engine.club.league import Carry, Ruling, RulingKind, Scoring
from engine.club.league_table import LeagueFormat
from engine.club.scorecard import Settlement
from engine.rules import Length, Rules
from engine.variants.mix import compose


@dataclass(frozen=True)
class League:
    guild_id: int
    name: str
    rules_name: str
    length: Length
    least_people: int
    language: str
    saved_as: str = ""
    form: LeagueFormat = field(default_factory=LeagueFormat)
    role_id: int | None = None
    real_tables: bool = True
    first_day: date | None = None
    last_day: date | None = None
    is_open: bool = True
    channel_id: int | None = None
    message_id: int | None = None
    revision: int = 0
    told: int = 0
    id: int = 0  # given by the database

    @property
    def rules(self) -> Rules:
        return compose(self.rules_name, self.length)


def _league(row: Row) -> League:
    return League(
        guild_id=row["guild_id"],
        name=row["name"],
        rules_name=row["rules"],
        length=Length(row["length"]),
        least_people=row["least_people"],
        language=row["language"],
        saved_as=row["saved_as"],
        form=LeagueFormat(Scoring(row["scoring"]), row["count"], row["least_games"]),
        role_id=row["role_id"],
        real_tables=bool(row["real_tables"]),
        first_day=date.fromisoformat(row["first_day"]) if row["first_day"] else None,
        last_day=date.fromisoformat(row["last_day"]) if row["last_day"] else None,
        is_open=bool(row["is_open"]),
        channel_id=row["channel_id"],
        message_id=row["message_id"],
        revision=row["revision"],
        told=row["told"],
        id=row["id"],
    )


def _settings(league: League) -> dict[str, object]:
    """What a moderator can change."""
    return asdict(league.form) | {
        "name": league.name,
        "least_people": league.least_people,
        "role_id": league.role_id,
        "real_tables": league.real_tables,
        "first_day": league.first_day.isoformat() if league.first_day else None,
        "last_day": league.last_day.isoformat() if league.last_day else None,
    }


def add(league: League) -> Statement:
    columns = _settings(league) | {
        "guild_id": league.guild_id,
        "rules": league.rules_name,
        "length": league.length,
        "saved_as": league.saved_as,
        "language": league.language,
        "is_open": True,
        "revision": 0,
        "told": 0,
    }
    return f"INSERT INTO leagues ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})", (*columns.values(),)


def save_settings(league: League) -> Statement:
    columns = _settings(league)
    assignments = ", ".join(f"{name} = ?" for name in columns)
    return f"UPDATE leagues SET {assignments} WHERE id = ?", (*columns.values(), league.id)


def set_open(league_id: int, is_open: bool) -> Statement:
    return "UPDATE leagues SET is_open = ? WHERE id = ?", (is_open, league_id)


def delete(league_id: int) -> Statement:
    """One that has no scorecards."""
    return "DELETE FROM leagues WHERE id = ?", (league_id,)


async def in_server(database: Database, guild_id: int) -> list[League]:
    """The open ones first, and then the newest."""
    rows = await database.read("SELECT * FROM leagues WHERE guild_id = ? ORDER BY is_open DESC, id DESC", guild_id)
    return [_league(row) for row in rows]


async def find(database: Database, guild_id: int, league_id: int) -> League | None:
    rows = await database.read("SELECT * FROM leagues WHERE id = ? AND guild_id = ?", league_id, guild_id)
    return _league(rows[0]) if rows else None


# The message that keeps itself current


def revise(league_id: int) -> Statement:
    return "UPDATE leagues SET revision = revision + 1 WHERE id = ?", (league_id,)


def revise_all(guild_id: int) -> Statement:
    return "UPDATE leagues SET revision = revision + 1 WHERE guild_id = ?", (guild_id,)


def set_channel(league_id: int, channel_id: int | None, language: str) -> Statement:
    statement = "UPDATE leagues SET channel_id = ?, message_id = NULL, language = ? WHERE id = ?"
    return statement, (channel_id, language, league_id)


def mark_told(league: League, message_id: int | None) -> Statement:
    """Unless the standings have been moved meanwhile."""
    statement = "UPDATE leagues SET told = ?, message_id = ? WHERE id = ? AND channel_id = ? AND message_id IS ?"
    return statement, (league.revision, message_id, league.id, league.channel_id, league.message_id)


async def servers_untold(database: Database) -> list[int]:
    query = "SELECT DISTINCT guild_id FROM leagues WHERE channel_id IS NOT NULL AND told < revision"
    return [row[0] for row in await database.read(query)]


# Teams


async def teams_of(database: Database, league_id: int) -> dict[int, str]:
    """By player."""
    rows = await database.read("SELECT player_id, team FROM league_teams WHERE league_id = ?", league_id)
    return {row["player_id"]: row["team"] for row in rows}


def set_team(league_id: int, player_id: int, team: str | None) -> Statement:
    if team is None:
        return "DELETE FROM league_teams WHERE league_id = ? AND player_id = ?", (league_id, player_id)
    return "REPLACE INTO league_teams VALUES (?, ?, ?)", (league_id, player_id, team)


# The log


def add_ruling(league: League, ruling: Ruling) -> Statement:
    names = "amount", "settlement", "cut", "carry", "by_teams", "undoes", "came_with"
    details = {name: getattr(ruling, name) for name in names}
    when = league.id, ruling.number, league.guild_id, ruling.kind, ruling.made_at
    what = ruling.moderator, ruling.reason, to_json(ruling.players), ruling.game, to_json(details)
    return "INSERT INTO league_log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*when, *what)


async def log_of(database: Database, league_id: int) -> list[Ruling]:
    """The oldest first."""
    rows = await database.read("SELECT * FROM league_log WHERE league_id = ? ORDER BY number", league_id)
    return [_ruling(row) for row in rows]


def _ruling(row: Row) -> Ruling:
    details = json.loads(row["details"])
    details["carry"] = Carry(details["carry"])
    details["settlement"] = Settlement(*details["settlement"]) if details["settlement"] else None
    return Ruling(
        number=row["number"],
        kind=RulingKind(row["kind"]),
        made_at=row["made_at"],
        moderator=row["user_id"],
        reason=row["reason"],
        players=json.loads(row["players"]),
        game=row["game"],
        **details,
    )
