"""A league's standings and terms. What takes a season works it out and draws, so call it off the event loop."""

from dataclasses import replace

from bot.base.catalogue import words
from bot.chat.message import ACCENT, Button, Picture, Screen, plain
from bot.features.leagues.buttons import OpenLeague
from bot.features.leagues.chart import league_chart, scoring_name
from bot.features.leagues.screens.describe import league_text
from bot.features.leagues.season import Season
from bot.features.leagues.store.leagues import League
from bot.play.captions import game_title, picture
from render.captions import Plate, Say
from render.club.league import draw_league
from render.club.league_captions import LeagueChart


def chart_part(chart: LeagueChart, say: Say, *, text_only: bool = False, name: str = "league") -> Picture | str:
    alt = league_text(chart, say)
    return plain(alt) if text_only else picture(name, lambda: draw_league(chart, say).png(), alt)


def standings_part(
    season: Season, say: Say, *, teams: bool, page: int = 0, viewer: int = 0, text_only: bool = False
) -> tuple[Picture | str, int]:
    """With the number of the last page."""
    chart = league_chart(season, say, teams=teams, page=page, viewer=viewer)
    return chart_part(chart, say, text_only=text_only), chart.last_page


def public_standings(season: Season, named: bool) -> Screen:
    """Without `named`, it holds nothing that a user wrote."""
    say = words(season.league.language)
    charts = {"league": league_chart(season, say)}
    if season.teams:
        charts["league-teams"] = league_chart(season, say, teams=True)
    parts = (chart_part(chart if named else _nameless(chart, say), say, name=name) for name, chart in charts.items())
    note = say("league.keeps_current") if season.league.is_open else say("league.is_over")
    return Screen(*parts, f"-# {note}", [Button(OpenLeague(season.league.id), say("league.details"))])


def _nameless(chart: LeagueChart, say: Say) -> LeagueChart:
    lines = tuple(replace(line, plate=Plate(say("club.nameless"))) for line in chart.lines)
    return replace(chart, title=say("league.standings"), lines=lines)


def terms_lines(league: League, say: Say) -> list[str]:
    rules = game_title(league.rules, say)
    lines = [f"{plain(league.saved_as)} ({rules})" if league.saved_as else rules]
    lines.append(say("league.terms.scoring", scoring=scoring_name(league, say), least=league.form.least_games))
    if league.first_day or league.last_day:
        lines.append(say("league.terms.dates", first=league.first_day or "…", last=league.last_day or "…"))
    lines.append(say("league.terms.role", role=league.role_id) if league.role_id else say("league.terms.anyone"))
    lines.append(say("league.terms.people", people=league.least_people))
    lines.append(say("league.terms.real_tables" if league.real_tables else "league.terms.online_only"))
    return lines


def terms_screen(league: League, say: Say, heading: str) -> Screen:
    terms = "\n".join(f"- {line}" for line in terms_lines(league, say))
    return Screen(heading, terms, say("league.next_steps", name=plain(league.name)), accent=ACCENT)
