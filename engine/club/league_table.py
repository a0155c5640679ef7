"""A league's standings, always worked out anew from its games and its log."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from engine.club.league import (
    COMPUTER,
    LeagueGame,
    Ruling,
    RulingKind,
    Scoring,
    corrections,
    cut_of,
    in_force,
    running_sums,
    voided,
)

T = TypeVar("T")


@dataclass(frozen=True)
class LeagueFormat:
    scoring: Scoring = Scoring.TOTAL
    count: int = 1  # of the best games, or of a run
    least_games: int = 1  # to be listed


class PlayerRow(NamedTuple):
    player: int
    place: int | None  # None with too few games; equal scores share one
    score: float
    games: int
    finalist: bool


class TeamRow(NamedTuple):
    team: str
    place: int
    score: float
    games: int
    finalist: bool
    players: Sequence[int]


@dataclass
class _PlayerGames:
    """One player's games in order. A game's index is how many of the league's games came before it."""

    indices: list[int] = field(default_factory=list)
    results: list[int] = field(default_factory=list)
    sums: list[int] = field(default_factory=list)  # running, of the games before any final
    adjustments: list[tuple[int, int]] = field(default_factory=list)  # each after so many of the league's games
    final_adjustments: list[tuple[int, int]] = field(default_factory=list)


class LeagueTable:
    """`games` come in the order of play. Where a method takes `after`, it answers as after so many that count."""

    def __init__(self, form: LeagueFormat, games: Iterable[LeagueGame], log: Sequence[Ruling]) -> None:
        self.form = form
        self.cut = cut_of(log)
        self.has_team_final = bool(self.cut and self.cut.by_teams)
        self._finalists = set(self.cut.players if self.cut else ())
        void = voided(log)
        corrected = corrections(log)
        counted = [
            game._replace(results=corrected[game.number].results) if game.number in corrected else game
            for game in games
            if game.number not in void
        ]
        final = self.cut.number if self.cut else None
        season = [game for game in counted if game.cut != final]
        self.final_from = len(season)
        self.games = season + [game for game in counted if game.cut == final]
        self._players: defaultdict[int, _PlayerGames] = defaultdict(_PlayerGames)
        self._deal_out_games()
        self._deal_out_adjustments(log, final)
        for own in self._players.values():
            results = own.results[: bisect_left(own.indices, self.final_from)]
            own.sums = running_sums(results, form.scoring, form.count)

    def _deal_out_games(self) -> None:
        players = self._players
        for index, game in enumerate(self.games):
            results = game.results
            for seat, player in enumerate(game.players):
                own = players[player]
                own.indices.append(index)
                own.results.append(results[seat])
        players.pop(COMPUTER, None)

    def _deal_out_adjustments(self, log: Sequence[Ruling], final: int | None) -> None:
        times = [game.played_at for game in self.games]
        for ruling in in_force(log):
            if ruling.kind is not RulingKind.ADJUST:
                continue
            (player,) = ruling.players
            own = self._players[player]
            if ruling.cut == final and player in self._finalists:
                own.final_adjustments.append((bisect_right(times, ruling.made_at, self.final_from), ruling.amount))
            else:
                own.adjustments.append((bisect_right(times, ruling.made_at, 0, self.final_from), ruling.amount))

    def season_score(self, player: int, after: int) -> float:
        """Without any final. Adjustments join the sum, so a mean spreads them over the games."""
        own = self._players[player]
        played = bisect_left(own.indices, min(after, self.final_from))
        points = own.sums[played] + _sum_until(own.adjustments, after)
        return points / max(played, 1) if self.form.scoring is Scoring.MEAN else points

    def score(self, player: int, after: int) -> float:
        """In a final, what is carried and the total of its games."""
        season = self.season_score(player, after)
        if not (self.cut and self._is_finalist(player, after)):
            return season
        own = self._players[player]
        final = own.results[bisect_left(own.indices, self.final_from) : bisect_left(own.indices, after)]
        return season * self.cut.carry.share + sum(final) + _sum_until(own.final_adjustments, after)

    def _is_finalist(self, player: int, after: int) -> bool:
        return player in self._finalists and after >= self.final_from

    def rows(self, after: int | None = None) -> list[PlayerRow]:
        """Finalists, then the others who are listed, then those with too few games."""
        after = len(self.games) if after is None else after
        found = []
        for player, own in self._players.items():
            games = bisect_left(own.indices, after)
            if games or own.adjustments or own.final_adjustments:
                found.append(
                    PlayerRow(player, None, self.score(player, after), games, self._is_finalist(player, after))
                )
        found.sort(key=lambda row: (not row.finalist, -row.score, row.player))
        listed = [row for row in found if self._is_listed(row)]
        places = _places([(row.finalist, row.score) for row in listed])
        placed = [row._replace(place=place) for row, place in zip(listed, places, strict=True)]
        return placed + [row for row in found if not self._is_listed(row)]

    def _is_listed(self, row: PlayerRow) -> bool:
        return row.finalist or row.games >= self.form.least_games

    def team_score(self, players: Iterable[int], after: int) -> float:
        """The sum of its members' scores, listed or not. A final of single players leaves it as it was."""
        score = self.score if self.has_team_final else self.season_score
        total = sum(score(player, after) for player in players if player in self._players)
        return round(total, 6)  # so that equal sums of means are equal

    def team_rows(self, teams: Mapping[int, str], after: int | None = None) -> list[TeamRow]:
        """`teams` are by player."""
        after = len(self.games) if after is None else after
        until = after if self.has_team_final else min(after, self.final_from)
        members = defaultdict(list)
        for player, team in teams.items():
            members[team].append(player)
        found = []
        for team, players in members.items():
            games = sum(bisect_left(self._players[each].indices, until) for each in players if each in self._players)
            finalist = self.has_team_final and any(self._is_finalist(player, after) for player in players)
            found.append(TeamRow(team, 0, self.team_score(players, after), games, finalist, players))
        found.sort(key=lambda row: (not row.finalist, -row.score, row.team))
        places = _places([(row.finalist, row.score) for row in found])
        return [row._replace(place=place) for row, place in zip(found, places, strict=True)]

    def games_before(self, moment: float) -> int:
        after = len(self.games)
        while after and self.games[after - 1].played_at >= moment:
            after -= 1
        return after

    def adjustment(self, player: int) -> int:
        own = self._players[player]
        return sum(amount for _, amount in (*own.adjustments, *own.final_adjustments))

    def finalists(self, size: int, teams: Mapping[int, str] | None) -> list[int]:
        """The first so many players, or the members of so many teams. Those tied for the last place all go."""
        if teams is not None:
            return [player for row in self.team_rows(teams) if row.place <= size for player in row.players]
        return [row.player for row in self.rows() if row.place and row.place <= size]

    def champions(self, teams: Mapping[int, str]) -> list[int]:
        """The winning team's members after a final of teams, and otherwise whoever is first."""
        return self.finalists(1, teams if self.has_team_final else None)


def _sum_until(adjustments: Sequence[tuple[int, int]], after: int) -> int:
    return sum(amount for made_after, amount in adjustments if made_after <= after)


def _places(ordered: Sequence[T]) -> list[int]:
    """Equals share a place, and the next is left out: 1, 1, 3."""
    first: dict[T, int] = {}
    return [first.setdefault(key, place) for place, key in enumerate(ordered, 1)]
