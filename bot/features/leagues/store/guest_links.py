"""Giving a guest's games, rulings and teams to a member, and giving them back."""

import json
from typing import Any, NamedTuple

from bot.base.store.database import Transaction
from bot.base.store.json_text import to_json


class _Given(NamedTuple):
    """Each as the values that find it."""

    seats: list[list[int]]  # a scorecard, and an index of its players
    rulings: list[list[int]]  # a league, a ruling, and an index of its players
    teams: list[list[int | str]]  # a league, the guest's team, and whether the member had none there


async def link(transaction: Transaction, guild_id: int, guest_id: int, member_id: int) -> None:
    """A member who is in a team stays in it."""
    naming = "json_each(players) AS seat WHERE guild_id = ?1 AND seat.value = ?2"
    had_none = "league_id NOT IN (SELECT league_id FROM league_teams WHERE player_id = ?2)"
    given = _Given(
        await _rows(transaction, f"SELECT scorecards.id, seat.key FROM scorecards, {naming}", guild_id, guest_id),
        await _rows(transaction, f"SELECT league_id, number, seat.key FROM league_log, {naming}", guild_id, guest_id),
        await _rows(
            transaction,
            f"SELECT league_id, team, {had_none} FROM league_teams WHERE player_id = ?1",
            guest_id,
            member_id,
        ),
    )
    statement = "UPDATE club_players SET linked_to = ?, given = ? WHERE id = ?"
    await transaction.execute(statement, (member_id, to_json(given), guest_id))
    await _hand_to(transaction, given, member_id)
    statement = "UPDATE OR IGNORE league_teams SET player_id = ? WHERE player_id = ?"
    await transaction.execute(statement, (member_id, guest_id))
    await transaction.execute("DELETE FROM league_teams WHERE player_id = ?", (guest_id,))


async def unlink(transaction: Transaction, linked_id: int, guest_id: int) -> None:
    """`guest_id` is whoever goes by the linked guest's name now. What the member has played since stays theirs."""
    statement = "DELETE FROM club_players WHERE id = ? RETURNING linked_to, given"
    ((member_id, text),) = await transaction.execute_fetchall(statement, (linked_id,))
    given = _Given(*json.loads(text))
    await _hand_to(transaction, given, guest_id)
    for league_id, team, had_none in given.teams:
        statement = "INSERT OR IGNORE INTO league_teams SELECT id, ?, ? FROM leagues WHERE id = ?"
        await transaction.execute(statement, (guest_id, team, league_id))
        if had_none:
            statement = "DELETE FROM league_teams WHERE (league_id, player_id, team) = (?, ?, ?)"
            await transaction.execute(statement, (league_id, member_id, team))


async def _rows(transaction: Transaction, query: str, *values: int) -> list[list[Any]]:
    return [list(row) for row in await transaction.execute_fetchall(query, values)]


async def _hand_to(transaction: Transaction, given: _Given, player_id: int) -> None:
    await transaction.executemany(
        "UPDATE scorecards SET players = json_set(players, '$[' || ?3 || ']', ?1) WHERE id = ?2",
        [(player_id, *seat) for seat in given.seats],
    )
    await transaction.executemany(
        "UPDATE league_log SET players = json_set(players, '$[' || ?4 || ']', ?1) WHERE (league_id, number) = (?2, ?3)",
        [(player_id, *ruling) for ruling in given.rulings],
    )
