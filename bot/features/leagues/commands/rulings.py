"""A moderator's rulings on a league. Each is a line of its log, is told to the channel, and can be undone."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import ButtonStyle, app_commands

from bot.base.catalogue import words
from bot.base.errors import RefusalError
from bot.base.store.database import run
from bot.base.store.write_turns import Statement as Statement
from bot.chat.call import host_of
from bot.chat.message import ACCENT, Button, Part, Screen, plain, undirected
from bot.chat.routing import Routes
from bot.chat.translation import choices
from bot.features.leagues.buttons import CloseAnyway
from bot.features.leagues.card_case import load_case
from bot.features.leagues.card_copies import CardCopies
from bot.features.leagues.commands.tell_players import tell_players
from bot.features.leagues.options import (
    LEAGUE,
    MOST_CHOICES,
    Leftover,
    TypedScores,
    as_player,
    changing_leagues,
    complete_guest,
    complete_league,
    known_guest,
    league_among,
    moderating,
    reply_in_public,
    require_moderator,
    require_open,
    take_down_standings,
)
from bot.features.leagues.screens.log import ruling_text
from bot.features.leagues.screens.scorecard import places_text, player_name, scorecard_screen
from bot.features.leagues.screens.standings import standings_part
from bot.features.leagues.season import Season, load_season, plate_of, work_out
from bot.features.leagues.season_import import take_back
from bot.features.leagues.store import club_players, leagues, scorecards, trophies
from bot.features.leagues.store.leagues import League
from bot.features.leagues.store.score_notices import NoticeKind
from bot.features.leagues.store.scorecards import Scorecard
from bot.play.call import Call
from bot.play.options import ShortName
from bot.tables.stored_tables import put_off_in
from engine.club.league import Carry, Ruling, RulingKind, cut_of, in_force, voided
from engine.club.league_table import LeagueTable
from engine.club.names import visible_text
from engine.club.notation import settle_typed
from engine.club.scorecard import read_points

Reason = app_commands.Range[str, 1, 200]
Number = app_commands.Range[int, 1, 1_000_000]

routes = Routes()


async def next_ruling(call: Call, league: League, kind: RulingKind, reason: str = "") -> Ruling:
    log = await leagues.log_of(call.services.database, league.id)
    cut = cut_of(log)
    return Ruling(len(log) + 1, kind, call.at, call.user_id, visible_text(reason), cut=cut.number if cut else 0)


async def _enter(call: Call, league: League, ruling: Ruling, effects: Sequence[Statement] = ()) -> None:
    async with call.services.database.transaction() as transaction:
        await run(transaction, [leagues.add_ruling(league, ruling), *effects, leagues.revise(league.id)])
        if ruling.kind in (RulingKind.CLOSE, RulingKind.UNDO):
            await trophies.award(transaction, league.guild_id, call.server.time_zone)


async def _tell(call: Call, league: League, ruling: Ruling, *more: Part) -> None:
    players = await club_players.in_server(call.services.database, call.guild_id)
    text = ruling_text(ruling, players, call.say_publicly)
    await reply_in_public(call, Screen(f"### {plain(league.name)}\n{text}", *more, accent=ACCENT))


def _require_reason(reason: str) -> None:
    if not visible_text(reason):
        raise RefusalError("reason_needed")


async def _complete_game(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[int]]:
    """The disputed games and then the latest, each with its players in the order of their seats."""
    database = host_of(interaction).services.database
    guild_id = interaction.guild_id or 0
    try:
        league = league_among(await leagues.in_server(database, guild_id), interaction.namespace.league)
    except RefusalError:
        return []
    players = await club_players.in_server(database, guild_id)
    say = words(interaction.locale.value)
    found = []
    disputed = [card for card in await scorecards.disputed(database, guild_id) if card.league_id == league.id]
    latest = await scorecards.latest(database, league.id, MOST_CHOICES)
    for card in [each for each in (*disputed, *latest) if each.number][:MOST_CHOICES]:
        names = " / ".join(plate_of(players, player, say).name[:16] for player in card.players)
        if str(card.number).startswith(str(typed)):
            found.append(app_commands.Choice(name=undirected(f"{card.number}: {names}"), value=card.number or 0))
    return found


async def _game(call: Call, league: League, number: int) -> Scorecard:
    if not (card := await scorecards.by_number(call.services.database, league.id, number)):
        raise RefusalError("no_league_game", name=plain(league.name), game=number)
    if number in voided(await leagues.log_of(call.services.database, league.id)):
        raise RefusalError("game_is_void", game=number)
    return card


async def _rescore(call: Call, card: Scorecard) -> list[Statement]:
    case = await load_case(call.services.database, card)
    return [scorecards.rescored(card), *await tell_players(call, case, NoticeKind.CORRECTED)]


@app_commands.autocomplete(league=complete_league, guest=complete_guest)
@routes.command("adjust", LEAGUE)
async def adjust(
    call: Call,
    points: app_commands.Range[str, 1, 20],
    reason: Reason,
    player: discord.User | None = None,
    guest: ShortName | None = None,
    league: ShortName | None = None,
) -> None:
    async with moderating(call, league) as found:
        _require_reason(reason)
        amount = read_points(points)
        if bool(player) == bool(guest):
            raise RefusalError("name_one_player")
        who = as_player(player) if player else await known_guest(call, guest or "")
        async with call.services.database.transaction() as transaction:
            player_id = await club_players.enrol(transaction, call.guild_id, who)
        ruling = replace(await next_ruling(call, found, RulingKind.ADJUST, reason), players=[player_id], amount=amount)
        await _enter(call, found, ruling)
    await _tell(call, found, ruling)


@app_commands.autocomplete(league=complete_league)
@app_commands.autocomplete(game=_complete_game)
@routes.command("void", LEAGUE)
async def void(call: Call, game: Number, reason: Reason, league: ShortName | None = None) -> None:
    async with moderating(call, league) as found:
        _require_reason(reason)
        card = await _game(call, found, game)
        ruling = replace(await next_ruling(call, found, RulingKind.VOID, reason), game=game)
        effects = []
        if card.is_disputed:
            case = await load_case(call.services.database, card)
            effects = [scorecards.confirm(card), *await tell_players(call, case, NoticeKind.REJECTED)]
        await _enter(call, found, ruling, effects)
    players = await club_players.in_server(call.services.database, call.guild_id)
    await _tell(call, found, ruling, " / ".join(player_name(players, each, call.say_publicly) for each in card.players))


@app_commands.autocomplete(league=complete_league)
@app_commands.autocomplete(game=_complete_game)
@routes.command("correct", LEAGUE)
async def correct(
    call: Call,
    game: Number,
    scores: TypedScores,
    reason: Reason,
    leftover: Leftover = 0,
    league: ShortName | None = None,
) -> None:
    async with moderating(call, league) as found:
        _require_reason(reason)
        card = await _game(call, found, game)
        settlement = settle_typed(found.rules, scores, leftover)
        ruling = replace(await next_ruling(call, found, RulingKind.CORRECT, reason), game=game, settlement=settlement)
        await _enter(call, found, ruling, await _rescore(call, card))
    players = await club_players.in_server(call.services.database, call.guild_id)
    await _tell(call, found, ruling, places_text(card.players, settlement, players, call.say_publicly))


@app_commands.autocomplete(league=complete_league)
@app_commands.choices(carry=choices("league.carry", *Carry))
@routes.command("final", LEAGUE)
async def cut_to_final(
    call: Call,
    places: app_commands.Range[int, 2, 128] | None = None,
    carry: str = Carry.HALF.value,
    teams: bool = False,
    league: ShortName | None = None,
) -> None:
    """With no number of places, as many as fill one table."""
    async with moderating(call, league) as found:
        if await _offer_unsettled(call, found):
            return
        season, table = await _settled_season(call, found)
        if table.cut:
            raise RefusalError("final_has_begun", entry=table.cut.number)
        finalists = table.finalists(places or found.rules.seats, season.teams if teams else None)
        if len(finalists) < max(found.least_people, 2):
            raise RefusalError("too_few_finalists", count=len(finalists), people=max(found.least_people, 2))
        ruling = await next_ruling(call, found, RulingKind.CUT)
        ruling = replace(ruling, players=finalists, carry=Carry(carry), by_teams=teams)
        await _enter(call, found, ruling)
    await _tell(call, found, ruling, await _standings(call, found, teams))


@app_commands.autocomplete(league=complete_league)
@routes.command("close", LEAGUE)
async def close(call: Call, league: ShortName | None = None) -> None:
    async with moderating(call, league) as found:
        closing = await _close(call, found, is_sure=False)
    if closing:
        await _tell_closed(call, found, *closing)


@routes.pressed(CloseAnyway)
async def close_anyway(call: Call, button: CloseAnyway) -> None:
    require_moderator(call)
    async with changing_leagues(call):
        if not (found := await leagues.find(call.services.database, call.guild_id, button.league_id)):
            raise RefusalError("unknown_button")
        require_open(found)
        closing = await _close(call, found, is_sure=True)
    if closing:
        await call.update(Screen(call.say("league.done")))
        await _tell_closed(call, found, *closing)


async def _close(call: Call, league: League, *, is_sure: bool) -> tuple[Ruling, bool] | None:
    """Returns the ruling and whether teams won, or else has answered. One with no game or ruling is deleted."""
    if await _offer_unsettled(call, league):
        return None
    season, table = await _settled_season(call, league)
    if not table.games and not season.log:
        await call.services.database.commit([leagues.delete(league.id)])
        await call.reply(Screen(call.say("league.deleted", name=plain(league.name))))
        call.services.spawn(take_down_standings(call, league))
        return None
    if table.cut and table.final_from == len(table.games) and not is_sure:
        sure = Button(CloseAnyway(league.id), call.say("league.close_anyway"), ButtonStyle.danger)
        await call.reply(Screen(call.say("league.final_unplayed", name=plain(league.name)), [sure], accent=ACCENT))
        return None
    ruling = replace(await next_ruling(call, league, RulingKind.CLOSE), players=table.champions(season.teams))
    await _enter(call, league, ruling, [leagues.set_open(league.id, False)])
    return ruling, table.has_team_final


async def _tell_closed(call: Call, league: League, ruling: Ruling, by_teams: bool) -> None:
    closed = replace(league, is_open=False)
    await _tell(call, closed, ruling, await _standings(call, closed, by_teams))


async def _offer_unsettled(call: Call, league: League) -> bool:
    """Shows a game that is unconfirmed or disputed, which could change who wins. Returns whether there is one."""
    database = call.services.database
    waiting = [*await scorecards.pending(database, call.guild_id), *await scorecards.disputed(database, call.guild_id)]
    cards = [card for card in waiting if card.league_id == league.id]
    if not cards:
        return False
    count = sum(card.state is cards[0].state for card in cards)
    request = call.say("league.unconfirmed" if cards[0].is_pending else "league.unsettled", count=count)
    screen = scorecard_screen(await load_case(database, cards[0]), call.say)
    message_id = await call.reply(Screen(request, *screen.parts, accent=ACCENT))
    call.app.get(CardCopies).note_private(call, message_id, cards[0], screen)
    return True


async def _settled_season(call: Call, league: League) -> tuple[Season, LeagueTable]:
    """With its table worked out, and refused while a game could still change it."""
    for table in call.tables.in_server(call.guild_id):
        state = table.snapshot.state
        if state.is_open and state.league and state.league.league_id == league.id:
            raise RefusalError("league_game_in_play", channel=table.snapshot.setup.channel_id)
    for setup, state in await put_off_in(call.services.database, call.guild_id):
        if state.league and state.league.league_id == league.id:
            raise RefusalError("league_game_saved", game=setup.id)
    season = await load_season(call.services.database, league, call.server.time_zone)
    return season, await call.study(work_out, season)


async def _standings(call: Call, league: League, teams: bool) -> Part:
    season = await load_season(call.services.database, league, call.server.time_zone)
    part, _ = await call.services.study(standings_part, season, call.say_publicly, teams=teams)
    return part


@app_commands.autocomplete(league=complete_league)
@routes.command("undo", LEAGUE)
async def undo(call: Call, entry: Number, reason: Reason, league: ShortName | None = None) -> None:
    async with moderating(call, league, even_closed=True) as found:
        _require_reason(reason)
        standing = in_force(await leagues.log_of(call.services.database, found.id))
        if not (target := next((each for each in standing if each.number == entry), None)):
            raise RefusalError("nothing_to_undo", entry=entry)
        effects = []
        if target.kind is RulingKind.CLOSE:
            effects = [leagues.set_open(found.id, True)]
        else:
            require_open(found)
        if target.kind is RulingKind.IMPORT:
            effects = take_back(found, target)
        if target.settlement and (card := await scorecards.by_number(call.services.database, found.id, target.game)):
            effects = await _rescore(call, card)
        ruling = replace(await next_ruling(call, found, RulingKind.UNDO, reason), undoes=entry)
        await _enter(call, found, ruling, effects)
    players = await club_players.in_server(call.services.database, call.guild_id)
    await _tell(call, found, ruling, ruling_text(target, players, call.say_publicly, undone=True))
