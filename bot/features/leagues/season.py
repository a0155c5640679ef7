"""A league with all that its standings are worked out from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from bot.base.store.database import Database
from bot.features.leagues.store import club_players, leagues, scorecards
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.leagues import League
from engine.club.league import COMPUTER, Ruling
from engine.club.league_table import LeagueTable
from engine.club.names import folded
from render.captions import Plate, Say


@dataclass(frozen=True)
class Season:
    """`table` is slow in a long one, so first ask for it off the event loop."""

    league: League
    log: Sequence[Ruling]
    players: Mapping[int, ClubPlayer]
    teams: Mapping[int, str]
    zone: str
    packed_games: str

    @cached_property
    def table(self) -> LeagueTable:
        return LeagueTable(self.league.form, scorecards.unpack_games(self.packed_games), self.log)


async def load_season(database: Database, league: League, zone: str) -> Season:
    """The players are read last, so that they include everyone whom the rest names."""
    games = await scorecards.packed_games(database, league.id)
    log = await leagues.log_of(database, league.id)
    teams = await leagues.teams_of(database, league.id)
    return Season(league, log, await club_players.in_server(database, league.guild_id), teams, zone, games)


def plate_of(players: Mapping[int, ClubPlayer], player_id: int, say: Say) -> Plate:
    if player_id == COMPUTER:
        return Plate(say("league.computer"), computer=True)
    player = players.get(player_id)
    return Plate(player.name, player.username) if player and player.name else Plate(say("club.nameless"))


def is_namesake(players: Mapping[int, ClubPlayer], player_id: int) -> bool:
    """Whether they are a guest who could be taken for a member."""
    player = players.get(player_id)
    if not player or not player.is_guest:
        return False
    name = folded(player.name)
    return any(other.user_id and folded(other.name) == name for other in players.values())


def work_out(season: Season) -> LeagueTable:
    """For a worker."""
    return season.table


def out_of_season(league: League, day: date, *, in_final: bool = False) -> str:
    """Why a game of that day cannot count, or nothing. A final counts however late it is played."""
    if not league.is_open:
        return "closed"
    if league.first_day and day < league.first_day:
        return "early"
    if league.last_day and day > league.last_day and not in_final:
        return "late"
    return ""
