"""Tournaments, their entrants, and each entrant's rounds."""

from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Protocol

from bot.base.store import marks
from bot.base.store.database import Database, Row, Transaction
from bot.tables.store.games import Setup
from engine.club.tournament import CARRIES, Entrant, Outing
from engine.rules import Length, Rules
from engine.variants.mix import compose

MOST_TABLES = 8  # they share one channel's rate
MOST_IN_THREADS = 128  # entrants
_SELECT = (
    "SELECT *, coalesce((SELECT name FROM leagues WHERE leagues.id = league_id), '') AS league_name FROM tournaments"
)
_OPEN = "stage NOT IN ('finished', 'cancelled')"


class TournamentStage(StrEnum):
    SIGN_UP = "sign-up"
    ROUND = "round"
    BREAK = "break"  # before each round
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Tournament:
    """A row of `tournaments`, with the name of its league."""

    guild_id: int
    channel_id: int
    rules: str
    length: str
    clock: str
    language: str
    rounds: int
    since: float
    round: int = 0
    stage: TournamentStage = TournamentStage.SIGN_UP
    due_at: float | None = None  # when the break ends; None while it waits for a moderator
    message_id: int | None = None
    revision: int = 1
    told: int = 0
    id: int = 0  # given by the database
    opened_after: int = 0  # a Discord id: no older message is about this tournament
    saved_as: str = ""  # the server's own name for the rules
    swiss: bool = False
    final: str = ""  # a key of CARRIES, if a final table follows the rounds
    on_word: bool = False  # a moderator starts each round
    threads: bool = False
    hitch: str = ""  # what keeps the next round from starting: "server_full" or "no_threads"
    broadcast: bool = False
    league_id: int | None = None  # for which its games count
    league_name: str = ""

    @property
    def last_round(self) -> int:
        return self.rounds + bool(self.final)

    def is_final(self, number: int) -> bool:
        return number > self.rounds

    @property
    def rule_set(self) -> Rules:
        return compose(self.rules, Length(self.length))

    @property
    def capacity(self) -> int:
        return MOST_IN_THREADS if self.threads else MOST_TABLES * self.rule_set.seats

    @property
    def is_open(self) -> bool:
        return self.stage not in (TournamentStage.FINISHED, TournamentStage.CANCELLED)


class Participant(Protocol):
    """What is stored of a person at a table."""

    @property
    def user_id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def username(self) -> str: ...
    @property
    def locale(self) -> str: ...
    @property
    def away(self) -> bool: ...


async def add(transaction: Transaction, tournament: Tournament) -> Tournament:
    values = asdict(tournament) | {"id": None}
    del values["league_name"]
    statement = f"INSERT INTO tournaments ({', '.join(values)}) VALUES ({', '.join(f':{name}' for name in values)})"
    return replace(tournament, id=(await transaction.execute(statement, values)).lastrowid or 0)


async def update(transaction: Transaction, tournament: Tournament, **fields: object) -> None:
    statement = f"UPDATE tournaments SET {', '.join(f'{name} = ?' for name in fields)} WHERE id = ?"
    await transaction.execute(statement, (*fields.values(), tournament.id))


async def revise(transaction: Transaction, tournament: Tournament, now: float, **fields: object) -> None:
    """An update that the channel is to be told of."""
    await update(transaction, tournament, since=now, **fields)
    await transaction.execute("UPDATE tournaments SET revision = revision + 1 WHERE id = ?", (tournament.id,))


async def load(database: Database, tournament_id: int) -> Tournament:
    return _tournament((await database.read(f"{_SELECT} WHERE id = ?", tournament_id))[0])


async def find(database: Database, guild_id: int, tournament_id: int) -> Tournament | None:
    rows = await database.read(f"{_SELECT} WHERE id = ? AND guild_id = ?", tournament_id, guild_id)
    return _tournament(rows[0]) if rows else None


async def opened_after(database: Database, tournament_id: int) -> int:
    rows = await database.read("SELECT opened_after FROM tournaments WHERE id = ?", tournament_id)
    return int(rows[0][0]) if rows else 0


async def open_in(database: Database, guild_id: int) -> Tournament | None:
    rows = await database.read(f"{_SELECT} WHERE guild_id = ? AND {_OPEN}", guild_id)
    return _tournament(rows[0]) if rows else None


async def unfinished(database: Database) -> list[Tournament]:
    """Those that are open, or whose end is yet to be told."""
    query = f"{_SELECT} WHERE {_OPEN} UNION {_SELECT} WHERE told < revision"
    return [_tournament(row) for row in await database.read(query)]


async def has_tables(database: Database, tournament: Tournament) -> bool:
    """A table counts until its standings are posted."""
    query = "SELECT 1 FROM open_tables CROSS JOIN games ON id = game_id WHERE tournament_id = ? LIMIT 1"
    return bool(await database.read(query, tournament.id))


async def entrants_of(database: Database, tournament: Tournament) -> list[Entrant]:
    """In the order that they signed up."""
    outings = defaultdict(list)
    for row in await database.read("SELECT * FROM outings WHERE tournament_id = ? ORDER BY round", tournament.id):
        outing = Outing(
            row["round"],
            row["game_id"],
            row["result"],
            away=bool(row["away"]),
            carry=CARRIES[tournament.final] if tournament.is_final(row["round"]) else None,
            inherited=row["inherited_seat"] is not None,
        )
        outings[row["user_id"]].append(outing)
    query = (
        "SELECT user_id, name, username, locale, withdrawn FROM entrants"
        " WHERE tournament_id = ? AND NOT replaced ORDER BY rowid"
    )
    return [
        Entrant(user_id, name, username, locale, bool(withdrawn), tuple(outings[user_id]))
        for user_id, name, username, locale, withdrawn in await database.read(query, tournament.id)
    ]


async def enter(transaction: Transaction, tournament: Tournament, person: Participant) -> None:
    values = tournament.id, tournament.guild_id, person.user_id, person.name, person.username, person.locale
    await transaction.execute("INSERT INTO entrants VALUES (?, ?, ?, ?, ?, ?, 0, 0)", values)


async def has_entered(database: Database, tournament: Tournament, user_id: int) -> bool:
    """Even if they have withdrawn, been replaced or been forgotten since."""
    mark = _entrant_mark(await marks.key_of(database), tournament.id, user_id)
    query = (
        "SELECT 1 FROM entrants WHERE tournament_id = ?1 AND user_id = ?2"
        " UNION ALL SELECT 1 FROM former_entrants WHERE tournament_id = ?1 AND mark = ?3"
    )
    return bool(await database.read(query, tournament.id, user_id, mark))


async def note_forgotten(transaction: Transaction, user_id: int, guild_id: int | None) -> None:
    """Before their entries are deleted, in one server or with None in all."""
    query = (
        "SELECT id, stage FROM entrants JOIN tournaments ON id = tournament_id"
        f" WHERE user_id = ? AND entrants.guild_id = coalesce(?, entrants.guild_id) AND {_OPEN}"
    )
    for tournament_id, stage in await transaction.execute_fetchall(query, (user_id, guild_id)):
        if stage == TournamentStage.SIGN_UP:
            await transaction.execute("UPDATE tournaments SET revision = revision + 1 WHERE id = ?", (tournament_id,))
        else:
            mark = _entrant_mark(await marks.key_within(transaction), tournament_id, user_id)
            await transaction.execute("INSERT OR IGNORE INTO former_entrants VALUES (?, ?)", (tournament_id, mark))


def _entrant_mark(key: str, tournament_id: int, user_id: int) -> str:
    return marks.mark_of(key, f"entrant/{tournament_id}/{user_id}")


async def hand_over(transaction: Transaction, tournament: Tournament, leaver_id: int, person: Participant) -> None:
    """The person takes the leaver's place, with every round so far, one still in play included."""
    await enter(transaction, tournament, person)
    await transaction.execute(
        "INSERT INTO outings SELECT tournament_id, guild_id, ?, round, game_id, result, away, coalesce(inherited_seat,"
        " (SELECT seat FROM seats WHERE seats.game_id = outings.game_id AND seats.user_id = outings.user_id), -1)"
        " FROM outings WHERE tournament_id = ? AND user_id = ?",
        (person.user_id, tournament.id, leaver_id),
    )
    statement = "UPDATE entrants SET withdrawn = 1, replaced = 1 WHERE tournament_id = ? AND user_id = ?"
    await transaction.execute(statement, (tournament.id, leaver_id))


async def strike_off(transaction: Transaction, tournament_id: int, user_id: int) -> None:
    await transaction.execute("DELETE FROM entrants WHERE tournament_id = ? AND user_id = ?", (tournament_id, user_id))


async def withdraw(transaction: Transaction, tournament_id: int, user_id: int) -> None:
    statement = "UPDATE entrants SET withdrawn = 1 WHERE tournament_id = ? AND user_id = ?"
    await transaction.execute(statement, (tournament_id, user_id))


async def add_outing(transaction: Transaction, tournament: Tournament, user_id: int, outing: Outing) -> None:
    values = tournament.id, tournament.guild_id, user_id, outing.round, outing.game_id
    await transaction.execute("INSERT INTO outings VALUES (?, ?, ?, ?, ?, NULL, 0, NULL)", values)


async def score_outing(transaction: Transaction, game_id: int, person: Participant, result: int) -> None:
    statement = "UPDATE outings SET result = ?, away = ? WHERE user_id = ? AND game_id = ?"
    await transaction.execute(statement, (result, person.away, person.user_id, game_id))


async def score_inherited(transaction: Transaction, setup: Setup, seat: int, result: int, *, away: bool) -> None:
    statement = "UPDATE outings SET result = ?, away = ? WHERE tournament_id = ? AND game_id = ? AND inherited_seat = ?"
    await transaction.execute(statement, (result, away, setup.tournament_id, setup.id, seat))


async def threads_of(database: Database, tournament: Tournament, number: int) -> list[int]:
    """Those of one round, in the order that they were opened."""
    query = "SELECT thread_id FROM round_threads WHERE tournament_id = ? AND round = ? ORDER BY 1"
    return [row[0] for row in await database.read(query, tournament.id, number)]


async def add_thread(database: Database, tournament: Tournament, number: int, thread_id: int) -> None:
    await database.write("INSERT INTO round_threads VALUES (?, ?, ?)", tournament.id, number, thread_id)


async def table_threads(database: Database, tournament: Tournament) -> dict[int, int]:
    """By game, the threads in which the latest round is played."""
    query = (
        "SELECT DISTINCT id, channel_id FROM outings CROSS JOIN games ON id = game_id"
        " WHERE outings.tournament_id = ? AND round = ? AND channel_id <> ? ORDER BY id"
    )
    rows = await database.read(query, tournament.id, tournament.round, tournament.channel_id)
    return {row["id"]: row["channel_id"] for row in rows}


def _tournament(row: Row) -> Tournament:
    return replace(Tournament(**dict(row)), stage=TournamentStage(row["stage"]))
