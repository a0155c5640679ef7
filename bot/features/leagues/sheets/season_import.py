"""Taking the games of a spreadsheet into a league."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.base.calendar import day_of
from bot.base.store.database import Database, Row, run
from bot.base.workers import Worker
from bot.features.leagues.roster import Roster
from bot.features.leagues.season import Season, out_of_season
from bot.features.leagues.sheets.csv_text import on_line
from bot.features.leagues.sheets.dates import DateOrder
from bot.features.leagues.sheets.season_file import FileGame, FilePlayer, read_season
from bot.features.leagues.store import club_players, leagues, scorecards
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.leagues import League
from bot.features.leagues.store.scorecards import CardSource, Scorecard, card_from
from engine.club.league import COMPUTER, Ruling, RulingKind
from engine.club.scorecard import Settlement
from engine.errors import InputError

MOST_NEW_PLAYERS = 2000
_NOBODY = -1  # stands for the players of a game in which none has a name any more


class NewGame(NamedTuple):
    played_at: float
    players: Sequence[ClubPlayer | None]  # None is a computer
    settlement: Settlement


@dataclass(frozen=True)
class ImportPlan:
    games: Sequence[NewGame]
    repeats: int  # left out, as the league or the file already has them

    @property
    def players(self) -> list[ClubPlayer]:
        return list(dict.fromkeys(player for game in self.games for player in game.players if player))


def read_file(data: bytes, encoding: str, season: Season, order: DateOrder | None) -> list[FileGame]:
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise InputError("it is not text in that encoding", "csv_encoding") from None
    if "\0" in text:
        raise InputError("it is not text in that encoding", "csv_encoding")
    return read_season(text, season.league.rules, ZoneInfo(season.zone), order)


async def plan_import(database: Database, worker: Worker, games: Sequence[FileGame], season: Season) -> ImportPlan:
    members = await club_players.with_careers(database, season.league.guild_id)
    card_rows = await scorecards.rows_of(database, season.league.id)
    return await worker(_plan, games, season, members, card_rows)


def _plan(
    games: Sequence[FileGame], season: Season, members: Sequence[ClubPlayer], card_rows: Sequence[Row]
) -> ImportPlan:
    roster = Roster(season.players, members)
    known = _KnownGames(season, card_rows)
    seen = set()
    new = []
    for game in games:
        day = day_of(game.played_at, season.zone)
        players = [_player(roster, each) for each in game.players]
        with on_line(game.line):
            _check(season.league, day, players)
        identity = game.label, game.played_at, frozenset(zip(players, game.settlement.scores, strict=True))
        if identity in seen:
            continue
        seen.add(identity)
        if not known.match(day, game.settlement, [player.id for player in players if player]):
            new.append(NewGame(game.played_at, players, game.settlement))
    plan = ImportPlan(new, len(games) - len(new))
    if sum(not player.id for player in plan.players) > MOST_NEW_PLAYERS:
        raise InputError("there are too many names", "csv_too_many_names", limit=f"{MOST_NEW_PLAYERS:,}")
    return plan


class _KnownGames:
    """The league's games, as first scored and as corrected.

    Names change, so the same day, the same scores and one player in common make the same game.
    """

    def __init__(self, season: Season, card_rows: Sequence[Row]) -> None:
        corrections = defaultdict(list)
        for ruling in season.log:
            if ruling.settlement:
                corrections[ruling.game].append(ruling.settlement)
        named = {player.id for player in season.players.values() if player.name}
        # Each game is known by its place in the order of play, and found by day, scores and player.
        self._games: defaultdict[tuple[date, tuple[int, ...], int], list[int]] = defaultdict(list)
        self._matched: set[int] = set()
        for place, card in reversed(list(enumerate(map(card_from, card_rows)))):
            day = day_of(card.played_at, season.zone)
            for settlement in card.settlement, *corrections[card.number or 0]:
                scores = tuple(sorted(settlement.scores))
                for player_id in named.intersection(card.players) or [_NOBODY]:
                    self._games[day, scores, player_id].append(place)

    def match(self, day: date, settlement: Settlement, player_ids: Sequence[int]) -> bool:
        """Whether the league has this game. The earliest that fits is used up."""
        scores = tuple(sorted(settlement.scores))
        candidates = []
        for player_id in *player_ids, _NOBODY:
            latest_first = self._games.get((day, scores, player_id), [])
            while latest_first and latest_first[-1] in self._matched:
                latest_first.pop()
            candidates += latest_first[-1:]
        if candidates:
            self._matched.add(min(candidates))
        return bool(candidates)


def _player(roster: Roster, written: FilePlayer) -> ClubPlayer | None:
    if written.is_computer:
        return None
    return roster.member(written.user_id, written.name) if written.user_id else roster.named(written.name)


def _check(league: League, day: date, players: Sequence[ClubPlayer | None]) -> None:
    if out_of_season(league, day):
        raise InputError("the game is outside the league's dates", "csv_out_of_season", day=day.isoformat())
    for player in filter(None, players):
        if players.count(player) > 1:
            raise InputError("a player sits twice", "player_twice", name=player.name)


async def carry_out(database: Database, league: League, plan: ImportPlan, ruling: Ruling) -> None:
    """All of it or none."""
    assert ruling.kind is RulingKind.IMPORT
    async with database.transaction() as transaction:
        ids = {player: await club_players.enrol(transaction, league.guild_id, player) for player in plan.players}
        cards = (
            Scorecard(
                guild_id=league.guild_id,
                league_id=league.id,
                source=CardSource.IMPORT,
                origin=ruling.number,
                rules_name=league.rules_name,
                played_at=game.played_at,
                players=[ids[player] if player else COMPUTER for player in game.players],
                settlement=game.settlement,
            )
            for game in plan.games
        )
        await scorecards.add(transaction, cards)
        await run(transaction, [leagues.add_ruling(league, ruling), leagues.revise(league.id)])
