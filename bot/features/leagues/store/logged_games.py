"""The moves of games that were recorded from other sites' logs, and who goes by which name there."""

from collections.abc import Sequence
from typing import Protocol

from bot.base.store.database import Database, Transaction
from bot.features.leagues.store import club_players
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.scorecards import Scorecard, card_from
from bot.tables.store import games
from bot.tables.store.games import Setup, setup_from
from bot.tables.store.history import Finished, Occupant
from engine.rules import Length
from engine.variants.mix import compose


class Moves(Protocol):
    @property
    def rules_name(self) -> str: ...
    @property
    def length(self) -> Length: ...
    @property
    def steps(self) -> Sequence[tuple[int, str, str]]: ...


async def add(transaction: Transaction, card: Scorecard, moves: Moves, language: str) -> int:
    """Returns the game's id. It has no seats: its scorecard names the players, so links and erasures reach it."""
    rules = compose(moves.rules_name, moves.length)
    setup = Setup(card.guild_id, card.channel_id or 0, rules, "", language, card.played_at, opened_after=card.origin)
    game_id = (await games.add_game(transaction, setup)).id
    await transaction.execute(*games.mark_stage(game_id, "logged", card.played_at))
    await transaction.executemany("INSERT INTO steps VALUES (?, ?, ?, ?)", [(game_id, *step) for step in moves.steps])
    return game_id


async def find(database: Database, guild_id: int, game_id: int) -> Finished | None:
    """Once it has been confirmed."""
    query = "SELECT * FROM scorecards WHERE game_id = ? AND guild_id = ? AND state = 'counted'"
    rows = await database.read(query, game_id, guild_id)
    game = await games.find(database, guild_id, game_id) if rows else None
    if not game:
        return None
    card = card_from(rows[0])
    players = await club_players.in_server(database, guild_id)
    seated = (players.get(player_id, ClubPlayer("")) for player_id in card.players)
    seats = tuple(Occupant(player.user_id, player.name, player.username, None) for player in seated)
    return Finished(setup_from(game), card.played_at, seats, is_logged=True)


async def remember_names(transaction: Transaction, card: Scorecard, names: Sequence[str]) -> None:
    """By seat. An empty one is passed over."""
    rows = [(card.guild_id, name, player, card.id) for name, player in zip(names, card.players, strict=True) if name]
    await transaction.executemany("INSERT INTO site_names VALUES (?, ?, ?, ?)", rows)


async def player_named(database: Database, guild_id: int, name: str) -> int | None:
    """The latest answer stands."""
    query = "SELECT player_id FROM site_names WHERE guild_id = ? AND name = ? ORDER BY card_id DESC LIMIT 1"
    return next((row[0] for row in await database.read(query, guild_id, name)), None)
