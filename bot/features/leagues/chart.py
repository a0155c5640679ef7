"""A page of a league's standings, worded for its picture."""

from collections.abc import Sequence
from functools import partial

from bot.base.calendar import day_of, start_of
from bot.features.leagues.season import Season, is_namesake, plate_of
from bot.features.leagues.store.leagues import League
from engine.club.league import Ruling, closing_of
from engine.club.league_table import LeagueTable, PlayerRow, TeamRow
from render.captions import Plate, Say
from render.club.captions import games_played
from render.club.league_captions import MOST_CURVES, LeagueChart, LeagueLine

PAGE = 10
_POINTS_ON_A_CURVE = 40


def scoring_name(league: League, say: Say) -> str:
    return say(f"league.scoring.{league.form.scoring}", count=league.form.count)


def league_chart(season: Season, say: Say, *, teams: bool = False, page: int = 0, viewer: int = 0) -> LeagueChart:
    """A page past the last is the last. The line of `viewer`, a user, is added to a page that lacks it."""
    table = season.table
    own = next((player.id for player in season.players.values() if player.user_id == viewer), None)
    rows_after = partial(table.team_rows, season.teams) if teams else table.rows
    rows: Sequence[PlayerRow | TeamRow] = rows_after(None)
    last_page = max(len(rows) - 1, 0) // PAGE
    page = min(page, last_page)
    shown = [row for index, row in enumerate(rows) if index // PAGE == page or _is_of(row, own)]
    before = _games_before_last_day(season)
    places_before = {row[0]: row.place for row in rows_after(before)} if before else {}
    closing = closing_of(season.log)
    lines = []
    for index, row in enumerate(shown):
        was = places_before.get(row[0])
        lines.append(
            LeagueLine(
                plate=Plate(row.team) if isinstance(row, TeamRow) else plate_of(season.players, row.player, say),
                place=row.place,
                score=row.score,
                games=_games(season.league, row, say),
                climb=was - row.place if was and row.place else 0,
                is_new=bool(before and row.place and not was),
                finalist=row.finalist,
                champion=_is_champion(row, closing, has_team_final=table.has_team_final),
                is_guest=isinstance(row, PlayerRow) and is_namesake(season.players, row.player),
                mine=_is_of(row, own),
                curve=_curve(season.table, row) if table.games and index < MOST_CURVES else (),
            )
        )
    return LeagueChart(
        title=season.league.name,
        subtitle=_subtitle(season, say, teams),
        lines=tuple(lines),
        advice=(say("league.empty"), say("league.how_to_play")),
        span=_span(season),
        final_from=table.final_from / len(table.games) if table.cut and table.games else None,
        festive=not season.league.is_open,
        page=page,
        last_page=last_page,
    )


def no_league_chart(say: Say) -> LeagueChart:
    return LeagueChart(say("league.none.title"), "", (), advice=(say("league.none.about"), say("league.none.how")))


def _is_champion(row: PlayerRow | TeamRow, closing: Ruling | None, *, has_team_final: bool) -> bool:
    """Those whom the closing names, as the trophies do. A team wins only a final of teams."""
    if not closing:
        return False
    if isinstance(row, TeamRow):
        return has_team_final and not set(row.players).isdisjoint(closing.players)
    return row.player in closing.players


def _is_of(row: PlayerRow | TeamRow, player: int | None) -> bool:
    return player in row.players if isinstance(row, TeamRow) else player == row.player


def _games(league: League, row: PlayerRow | TeamRow, say: Say) -> str:
    if row.place is None:
        return say("league.games_of", count=row.games, needed=league.form.least_games)
    return games_played(row.games, say)


def _games_before_last_day(season: Season) -> int:
    """Movement is counted over the latest day of play."""
    if not season.table.games:
        return 0
    last_day = day_of(season.table.games[-1].played_at, season.zone)
    return season.table.games_before(start_of(last_day, season.zone))


def _curve(table: LeagueTable, row: PlayerRow | TeamRow) -> tuple[float, ...]:
    steps = min(len(table.games), _POINTS_ON_A_CURVE)
    moments = [step * len(table.games) // steps for step in range(1, steps + 1)]
    if isinstance(row, TeamRow):
        return 0, *(table.team_score(row.players, after) for after in moments)
    return 0, *(table.score(row.player, after) for after in moments)


def _subtitle(season: Season, say: Say, teams: bool) -> str:
    parts = [say("league.view.teams")] if teams else []
    if not season.league.is_open:
        parts.append(say("league.stage.closed"))
    elif season.table.cut:
        parts.append(say("league.stage.final"))
    return " · ".join([*parts, scoring_name(season.league, say), games_played(len(season.table.games), say)])


def _span(season: Season) -> tuple[str, str]:
    if not (games := season.table.games):
        return "", ""
    return day_of(games[0].played_at, season.zone).isoformat(), day_of(games[-1].played_at, season.zone).isoformat()
