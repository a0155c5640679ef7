"""A moderator sets a league up: its terms, its teams and its posted standings."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands

from bot.base.errors import RefusalError
from bot.base.store.database import run
from bot.chat.message import Screen, plain
from bot.chat.routing import Routes
from bot.chat.translation import choices
from bot.features.leagues.options import (
    LEAGUE,
    NameList,
    TypedDate,
    as_player,
    changing_leagues,
    complete_league,
    guest_names,
    moderating,
    require_moderator,
    roster_of,
    take_down_standings,
    typed_day,
)
from bot.features.leagues.screens.scorecard import player_name
from bot.features.leagues.screens.standings import terms_screen
from bot.features.leagues.store import club_players, leagues
from bot.features.leagues.store.leagues import League
from bot.play.call import Call
from bot.play.options import LENGTHS, RulesName, ShortName, complete_rules, require_table_room, resolve_rules
from engine.club.league import Scoring, cut_of
from engine.club.league_table import LeagueFormat
from engine.club.names import folded, tidy_name

MOST_OPEN = 10
USUAL_COUNT = 8
USUAL_LEAST_FOR_MEAN = 5
NO_DATE = "-"
GameCount = app_commands.Range[int, 1, 1000]
PeopleCount = app_commands.Range[int, 1, 4]
SCORINGS = choices("league.scoring_choice", *Scoring)

routes = Routes()


@app_commands.autocomplete(rules=complete_rules)
@app_commands.choices(length=LENGTHS, scoring=SCORINGS)
@app_commands.rename(least_games="least-games", real_tables="real-tables")
@routes.command("open", LEAGUE)
async def open_league(
    call: Call,
    name: ShortName,
    rules: RulesName | None = None,
    length: str | None = None,
    scoring: str | None = None,
    count: GameCount | None = None,
    least_games: GameCount | None = None,
    starts: TypedDate | None = None,
    ends: TypedDate | None = None,
    role: discord.Role | None = None,
    people: PeopleCount | None = None,
    real_tables: bool | None = None,
) -> None:
    require_moderator(call)
    chosen, saved_as = await resolve_rules(call, rules, length)
    language = call.say_publicly.language
    league = League(call.guild_id, tidy_name(name), chosen.name, chosen.length, chosen.seats, language, saved_as)
    league = replace(league, form=_format(league.form, scoring, count, least_games))
    league = _with_entry(_with_dates(call, league, starts, ends), role, people, real_tables)
    async with changing_leagues(call):
        known = await leagues.in_server(call.services.database, call.guild_id)
        _require_name_free(league, known)
        if sum(each.is_open for each in known) >= MOST_OPEN:
            raise RefusalError("too_many_leagues", limit=MOST_OPEN)
        await call.services.database.commit([leagues.add(league)])
    await call.reply(terms_screen(league, call.say, call.say("league.opened", name=plain(league.name))))


@app_commands.autocomplete(league=complete_league)
@app_commands.choices(scoring=SCORINGS)
@app_commands.rename(least_games="least-games", real_tables="real-tables")
@routes.command("edit", LEAGUE)
async def edit_league(
    call: Call,
    league: ShortName | None = None,
    name: ShortName | None = None,
    scoring: str | None = None,
    count: GameCount | None = None,
    least_games: GameCount | None = None,
    starts: TypedDate | None = None,
    ends: TypedDate | None = None,
    role: discord.Role | None = None,
    people: PeopleCount | None = None,
    real_tables: bool | None = None,
) -> None:
    """Games that already count stay, whatever is changed."""
    database = call.services.database
    async with moderating(call, league) as found:
        form = _format(found.form, scoring, count, least_games)
        edited = replace(found, name=tidy_name(name or found.name), form=form)
        edited = _with_entry(_with_dates(call, edited, starts, ends), role, people, real_tables)
        _require_name_free(edited, await leagues.in_server(database, call.guild_id))
        await database.commit([leagues.save_settings(edited), leagues.revise(edited.id)])
    await call.reply(terms_screen(edited, call.say, call.say("league.edited", name=plain(edited.name))))


def _format(old: LeagueFormat, scoring: str | None, count: int | None, least_games: int | None) -> LeagueFormat:
    """Another way of scoring brings its own least games, unless they are given."""
    chosen = Scoring(scoring or old.scoring)
    if chosen in (Scoring.BEST, Scoring.RUN):
        count = count or (old.count if chosen is old.scoring else USUAL_COUNT)
        usual_least = count
    elif count:
        raise RefusalError("count_needs_scoring")
    else:
        count = 1
        usual_least = USUAL_LEAST_FOR_MEAN if chosen is Scoring.MEAN else 1
    is_unchanged = (chosen, count) == (old.scoring, old.count)
    return LeagueFormat(chosen, count, least_games or (old.least_games if is_unchanged else usual_least))


def _with_dates(call: Call, league: League, starts: str | None, ends: str | None) -> League:
    if starts:
        league = replace(league, first_day=None if folded(starts) == NO_DATE else typed_day(call, starts))
    if ends:
        league = replace(league, last_day=None if folded(ends) == NO_DATE else typed_day(call, ends))
    if league.first_day and league.last_day and league.last_day < league.first_day:
        raise RefusalError("league_ends_first", first=league.first_day, last=league.last_day)
    return league


def _with_entry(league: League, role: discord.Role | None, people: int | None, real_tables: bool | None) -> League:
    if role:
        league = replace(league, role_id=None if role.id == league.guild_id else role.id)  # that is @everyone
    if people:
        league = replace(league, least_people=min(people, league.rules.seats))
    if real_tables is not None:
        league = replace(league, real_tables=real_tables)
    return league


def _require_name_free(league: League, known: Sequence[League]) -> None:
    if any(other.id != league.id and folded(other.name) == folded(league.name) for other in known):
        raise RefusalError("league_name_taken", name=plain(league.name))


@app_commands.autocomplete(league=complete_league)
@routes.command("post", LEAGUE)
async def post_standings(call: Call, league: ShortName | None = None, stop: bool = False) -> None:
    """A league has one such message, so any older one goes."""
    async with moderating(call, league, even_closed=True) as found:
        if not stop:
            require_table_room(call)
        placed = leagues.set_channel(found.id, None if stop else call.channel_id, call.say_publicly.language)
        await call.services.database.commit([placed, leagues.revise(found.id)])
    await call.reply(Screen(call.say("league.unposted" if stop else "league.posted", name=plain(found.name))))
    await take_down_standings(call, found)


@app_commands.autocomplete(league=complete_league)
@routes.command("team", LEAGUE)
async def set_team(
    call: Call,
    name: ShortName | None = None,
    player: discord.User | None = None,
    player2: discord.User | None = None,
    player3: discord.User | None = None,
    player4: discord.User | None = None,
    guests: NameList | None = None,
    league: ShortName | None = None,
) -> None:
    """With no name, they leave their teams."""
    database = call.services.database
    async with moderating(call, league) as found:
        roster = await roster_of(call)
        members = [as_player(account) for account in (player, player2, player3, player4) if account]
        members += map(roster.guest, guest_names(guests))
        if not members:
            raise RefusalError("name_a_player")
        if (cut := cut_of(await leagues.log_of(database, found.id))) and cut.by_teams:
            raise RefusalError("teams_are_fixed")
        teams = {folded(team): team for team in (await leagues.teams_of(database, found.id)).values()}
        team = teams.get(folded(name), tidy_name(name)) if name else None
        async with database.transaction() as transaction:
            ids = [await club_players.enrol(transaction, call.guild_id, member) for member in dict.fromkeys(members)]
            await run(
                transaction, [*(leagues.set_team(found.id, each, team) for each in ids), leagues.revise(found.id)]
            )
    await call.reply(Screen(await _team_text(call, found, team)))


async def _team_text(call: Call, league: League, team: str | None) -> str:
    if team is None:
        return call.say("league.left_team")
    players = await club_players.in_server(call.services.database, call.guild_id)
    teams = await leagues.teams_of(call.services.database, league.id)
    names = [player_name(players, player, call.say) for player in teams if teams[player] == team]
    return call.say("league.team_is", team=plain(team), names=call.say("describe.comma").join(names[:50]))
