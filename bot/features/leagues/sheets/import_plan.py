"""What a spreadsheet would add to a league."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

from bot.base.calendar import day_of
from bot.features.leagues.roster import Roster
from bot.features.leagues.season import Season, out_of_season
from bot.features.leagues.sheets.csv_text import on_line
from bot.features.leagues.sheets.known_games import KnownGames
from bot.features.leagues.sheets.season_file import FilePlayer, SeasonFile
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.leagues import League
from bot.features.leagues.store.scorecards import CardRow
from engine.club.league import Carry, RulingKind, cut_of, in_force
from engine.club.names import folded
from engine.club.scorecard import Settlement
from engine.errors import InputError

MOST_NEW_PLAYERS = 2000


class NewGame(NamedTuple):
    played_at: float
    players: Sequence[ClubPlayer | None]  # None is a computer
    settlement: Settlement
    in_final: bool


class NewPenalty(NamedTuple):
    player: ClubPlayer
    amount: int
    reason: str
    made_at: float
    in_final: bool


class NewFinal(NamedTuple):
    players: Sequence[ClubPlayer]
    carry: Carry
    by_teams: bool
    made_at: float


@dataclass(frozen=True)
class ImportPlan:
    games: Sequence[NewGame]
    repeats: int  # left out, as the league or the file already has them
    penalties: Sequence[NewPenalty]
    teams: Mapping[ClubPlayer, str]
    final: NewFinal | None

    @property
    def is_empty(self) -> bool:
        return not (self.games or self.penalties or self.teams or self.final)

    @property
    def players(self) -> list[ClubPlayer]:
        seated = (player for game in self.games for player in game.players if player)
        others = (*(each.player for each in self.penalties), *self.teams, *(self.final.players if self.final else ()))
        return list(dict.fromkeys((*seated, *others)))

    @property
    def new_guests(self) -> list[str]:
        return sorted((player.name for player in self.players if not player.id and player.is_guest), key=folded)


def make_plan(
    file: SeasonFile,
    season: Season,
    members: Sequence[ClubPlayer],
    card_rows: Sequence[CardRow],
    forgotten: Mapping[FilePlayer, int],
) -> ImportPlan:
    """`forgotten` gives each the anonymous player that the server keeps for them, or 0."""
    player_of = _players(file, season, Roster(season.players, members), forgotten)
    games = dict(_new_games(file, season, KnownGames(season, card_rows), player_of))
    # Someone without a name cannot be found again, so what belongs to them came with their games the first time.
    repeated = (game for index, game in enumerate(file.games) if index not in games)
    lost = {player for game in repeated for each in game.players if _is_untraceable(player := player_of(each))}

    def traceable(written: FilePlayer) -> ClubPlayer | None:
        player = player_of(written)
        return None if player in lost or (not games and _is_untraceable(player)) else player

    plan = ImportPlan(
        list(games.values()),
        len(file.games) - len(games),
        list(_new_penalties(file, season, games, traceable)),
        _new_teams(file, season, traceable),
        _new_final(file, season, traceable),
    )
    if sum(not player.id for player in plan.players) > MOST_NEW_PLAYERS:
        raise InputError("there are too many names", "csv_too_many_names", limit=f"{MOST_NEW_PLAYERS:,}")
    return plan


PlayerOf = Callable[[FilePlayer], ClubPlayer | None]  # None is a computer


def _is_untraceable(player: ClubPlayer | None) -> bool:
    return bool(player and not player.id and not player.name)


def _players(file: SeasonFile, season: Season, roster: Roster, forgotten: Mapping[FilePlayer, int]) -> PlayerOf:
    with_accounts = {folded(each.name) for each in file.players if each.user_id}

    @cache
    def player_of(written: FilePlayer) -> ClubPlayer | None:
        if written.is_computer:
            return None
        if written.anonymous or (written in forgotten and not roster.knows(written.user_id, written.name)):
            kept = season.players.get(written.anonymous or forgotten[written])
            if kept and not kept.name:
                return kept
            return ClubPlayer("", username=repr(written))  # this keeps them apart, and is not stored
        if written.user_id:
            return roster.member(written.user_id, written.name)
        return roster.guest(written.name) if folded(written.name) in with_accounts else roster.named(written.name)

    return player_of


def _new_games(
    file: SeasonFile, season: Season, known: KnownGames, player_of: PlayerOf
) -> Iterator[tuple[int, NewGame]]:
    """Each with its index in the file."""
    cut = cut_of(season.log)
    seen = set()
    for index, game in enumerate(file.games):
        day = day_of(game.played_at, season.zone)
        players = list(map(player_of, game.players))
        ids = [player.id for player in players if player]
        in_final = game.in_final and (not cut or set(cut.players).issuperset(ids))
        with on_line(game.line):
            _check(season.league, day, players, in_final=in_final)
        identity = game.label, game.played_at, frozenset(zip(players, game.settlement.results, strict=True))
        if identity not in seen and not known.match(day, game.settlement, ids):
            yield index, NewGame(game.played_at, players, game.settlement, in_final)
        seen.add(identity)


def _check(league: League, day: date, players: Sequence[ClubPlayer | None], *, in_final: bool) -> None:
    if out_of_season(league, day, in_final=in_final):
        raise InputError("the game is outside the league's dates", "csv_out_of_season", day=day.isoformat())
    for player in filter(None, players):
        if players.count(player) > 1:
            raise InputError("a player sits twice", "player_twice", name=player.name)


def _new_penalties(
    file: SeasonFile, season: Season, games: Mapping[int, NewGame], player_of: PlayerOf
) -> Iterator[NewPenalty]:
    """One that comes with no new game is left out if the player has a ruling of that size."""
    given = Counter((each.players[0], each.amount) for each in in_force(season.log) if each.kind is RulingKind.ADJUST)
    last_moment = max(game.played_at for game in file.games)
    first_games: dict[object, int] = {}  # a game that the file has twice brings its penalties once
    for penalty in file.penalties:
        if not (player := player_of(penalty.player)):
            continue
        if penalty.game is not None:
            game = file.games[penalty.game]
            identity = game.label, game.played_at, *game.players, *game.settlement.results
            if first_games.setdefault(identity, penalty.game) != penalty.game:
                continue
        if penalty.game not in games and given[player.id, penalty.amount]:
            given[player.id, penalty.amount] -= 1
            continue
        made_at = last_moment if penalty.game is None else file.games[penalty.game].played_at
        yield NewPenalty(player, penalty.amount, penalty.reason if player.name else "", made_at, penalty.in_final)


def _new_teams(file: SeasonFile, season: Season, player_of: PlayerOf) -> dict[ClubPlayer, str]:
    """Whoever has a team stays in it, and nobody joins one during a final of teams."""
    cut = cut_of(season.log)
    if cut and cut.by_teams:
        return {}
    spellings = {folded(team): team for team in season.teams.values()}
    teams = {}
    for written, team in file.teams.items():
        if (player := player_of(written)) and player.id not in season.teams:
            teams[player] = spellings.setdefault(folded(team), team)
    return teams


def _new_final(file: SeasonFile, season: Season, player_of: PlayerOf) -> NewFinal | None:
    if not file.final or cut_of(season.log):
        return None
    finals = [game.played_at for game in file.games if game.in_final]
    made_at = min(finals) if finals else max(game.played_at for game in file.games)
    players = list(dict.fromkeys(filter(None, map(player_of, file.final.players))))
    return NewFinal(players, file.final.carry, file.final.by_teams, made_at)


def require_apart(plan: ImportPlan, links: Mapping[str, ClubPlayer]) -> None:
    """No link may seat a member twice in one game."""
    for game in plan.games if links else ():
        seated: dict[int, str] = {}  # by user
        for player in filter(None, game.players):
            user_id = links[player.name].user_id if player.is_guest and player.name in links else player.user_id
            if user_id in seated:
                raise InputError("they are two people", "guest_met_member", guest=player.name, who=seated[user_id])
            if user_id:
                seated[user_id] = player.name
