"""Recording a game that was played on real tiles, and confirming it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

import discord
from discord import app_commands

from bot.base.calendar import day_of, start_of
from bot.base.errors import RefusalError
from bot.base.store.database import run
from bot.chat.message import Screen, plain
from bot.chat.routing import Routes
from bot.features.leagues.buttons import AnswerScorecard
from bot.features.leagues.card_case import CardCase, load_case
from bot.features.leagues.commands.tell_players import tell_players
from bot.features.leagues.lobbies import rules_under
from bot.features.leagues.options import (
    Account,
    Leftover,
    NameList,
    TypedDate,
    TypedScores,
    as_player,
    changing_leagues,
    complete_league,
    guest_names,
    league_among,
    reply_in_public,
    require_entitled,
    require_open,
    roster_of,
    typed_day,
    would_not_count,
)
from bot.features.leagues.screens.scorecard import scorecard_screen
from bot.features.leagues.season import out_of_season
from bot.features.leagues.store import club_players, leagues, scorecards
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.leagues import League
from bot.features.leagues.store.score_notices import NoticeKind
from bot.features.leagues.store.scorecards import CardSource, CardState, Scorecard
from bot.features.leagues.unconfirmed import TIME_TO_CONFIRM
from bot.play.call import Call
from bot.play.options import RulesName, ShortName, complete_rules, require_table_room
from engine.club.league import Ruling, cut_of, voided
from engine.club.scorecard import read_scores, settle
from engine.rules import Rules

NOON = 12 * 3600  # when a game of an earlier day is taken to have ended

routes = Routes()


@app_commands.autocomplete(league=complete_league, rules=complete_rules)
@routes.command("record")
async def record(
    call: Call,
    scores: TypedScores,
    east: discord.User | None = None,
    south: discord.User | None = None,
    west: discord.User | None = None,
    north: discord.User | None = None,
    guests: NameList | None = None,
    league: ShortName | None = None,
    rules: RulesName | None = None,
    leftover: Leftover = 0,
    date: TypedDate | None = None,
) -> None:
    require_table_room(call)
    accounts = [east, south, west, north]
    if call.user_id not in [account.id for account in accounts if account] and not call.is_moderator:
        raise RefusalError("record_own_games")
    _require_in_earshot(call, [account for account in accounts if account and account.id != call.user_id])
    played_at = _moment(call, date)
    async with changing_leagues(call):
        found = await _league(call, league, rules, played_at)
        chosen, _ = await rules_under(call, found, rules, None)
        players = await _seat(call, chosen, accounts, guest_names(guests))
        settlement = settle(chosen, read_scores(scores), leftover)
        cut = None
        if found:
            _require_counting(call, found, chosen, played_at)
            cut = await _final_on(call, found, played_at)
            await _require_entitled(call, found, cut, accounts, players)
        card = Scorecard(
            guild_id=call.guild_id,
            league_id=found.id if found else None,
            source=CardSource.TABLE,
            origin=call.interaction.id,
            rules_name=chosen.name,
            played_at=played_at,
            players=(),
            settlement=settlement,
            cut=cut.number if cut else 0,
            recorder=call.user_id,
            state=CardState.PENDING,
            confirm_by=call.at + TIME_TO_CONFIRM,
            channel_id=call.channel_id,
        )
        card = await _keep(call, card, players)
    await reply_in_public(call, await _screen(call, card))


def _require_in_earshot(call: Call, others: Sequence[Account]) -> None:
    """A ping reaches nobody who cannot see its channel. Who is in a private thread is not known."""
    channel = call.interaction.channel
    if others and isinstance(channel, discord.Thread) and channel.is_private():
        raise RefusalError("record_in_private_thread")
    for account in others:
        permissions = account.resolved_permissions if isinstance(account, discord.Member) else None
        if permissions is not None and not permissions.view_channel:
            raise RefusalError("record_unseen", who=plain(account.display_name))


def _moment(call: Call, typed: str | None) -> float:
    zone = call.server.time_zone
    today = day_of(call.at, zone)
    day = typed_day(call, typed) if typed else today
    if day > today:
        raise RefusalError("date_to_come", day=day)
    return call.at if day == today else start_of(day, zone) + NOON


async def _league(call: Call, typed: str | None, rules: str | None, played_at: float) -> League | None:
    """With neither a league nor rules, the one that would take the game, if there is one."""
    known = await leagues.in_server(call.services.database, call.guild_id)
    if typed:
        return league_among(known, typed)
    day = day_of(played_at, call.server.time_zone)
    fitting = [league for league in known if league.real_tables and not out_of_season(league, day)]
    return league_among(fitting, None) if fitting and not rules else None


def _require_counting(call: Call, league: League, rules: Rules, played_at: float) -> None:
    obstacle = out_of_season(league, day_of(played_at, call.server.time_zone))
    if not league.real_tables:
        obstacle = "online_only"
    elif rules.name != league.rules.name:
        obstacle = "rules"
    if obstacle:
        raise RefusalError("record_outside", why=call.explain(would_not_count(call, league.name, obstacle)))


async def _final_on(call: Call, league: League, played_at: float) -> Ruling | None:
    """A game of a day before the cut is one of the season, however late it is recorded."""
    zone = call.server.time_zone
    cut = cut_of(await leagues.log_of(call.services.database, league.id))
    return cut if cut and day_of(cut.made_at, zone) <= day_of(played_at, zone) else None


async def _require_entitled(
    call: Call,
    league: League,
    cut: Ruling | None,
    accounts: Sequence[discord.User | None],
    players: Sequence[ClubPlayer],
) -> None:
    """They may not have meant this league at all."""
    guests = [player for player in players if player.is_guest]
    try:
        await require_entitled(call, league, cut, [*filter(None, accounts)], guests)
    except RefusalError as refusal:
        raise RefusalError("record_outside", why=call.explain(refusal)) from None


async def _seat(
    call: Call, rules: Rules, accounts: Sequence[discord.User | None], names: Sequence[str]
) -> list[ClubPlayer]:
    """Guests take the seats that no member has, in order."""
    count = sum(map(bool, accounts)) + len(names)
    if count != rules.seats:
        raise RefusalError("player_count", seats=rules.seats, count=count)
    if any(accounts[rules.seats :]):
        raise RefusalError("no_north_seat")
    guests = map((await roster_of(call)).guest, names)
    players = [as_player(account) if account else next(guests) for account in accounts[: rules.seats]]
    for player in players:
        if players.count(player) > 1:
            raise RefusalError("player_twice", name=plain(player.name))
    return players


async def _keep(call: Call, card: Scorecard, players: Sequence[ClubPlayer]) -> Scorecard:
    """Two of a table may each record their game. The second gets the first one's card."""
    database = call.services.database
    zone = call.server.time_zone
    day = day_of(card.played_at, zone)
    end = start_of(day + timedelta(days=1), zone)
    same_day = await scorecards.recorded_between(database, call.guild_id, start_of(day, zone), end)
    void = voided(await leagues.log_of(database, card.league_id or 0))
    known = await club_players.in_server(database, call.guild_id)
    if early := call.services.rates.studies.take(call.user_id):
        raise RefusalError("too_fast", seconds=math.ceil(early))
    async with database.transaction() as transaction:
        ids = [await club_players.enrol(transaction, call.guild_id, player) for player in players]
        card = replace(card, players=ids)
        for other in same_day:
            if _scores_by_player(other) == _scores_by_player(card) and other.league_id == card.league_id:
                if other.is_pending or other.is_disputed:
                    return other
                if other.number not in void:
                    raise RefusalError("already_recorded")
        card = await scorecards.add_one(transaction, card)
        seated = dict(zip(ids, players, strict=True))
        case = CardCase(card, league=None, log=(), players=known | seated)
        await run(transaction, await tell_players(call, case, NoticeKind.RECORDED))
    return card


def _scores_by_player(card: Scorecard) -> dict[int, int]:
    return dict(zip(card.players, card.settlement.scores, strict=True))


async def _screen(call: Call, card: Scorecard) -> Screen:
    return scorecard_screen(await load_case(call.services.database, card), call.say_publicly)


@routes.pressed(AnswerScorecard)
async def answer_scorecard(call: Call, button: AnswerScorecard) -> None:
    database = call.services.database
    async with changing_leagues(call):
        card = await scorecards.by_origin(database, call.guild_id, CardSource.TABLE, button.origin)
        if not card:
            raise RefusalError("scorecard_gone")
        is_player = (await roster_of(call)).member(call.user_id, "").id in card.players
        if not is_player and not call.is_moderator:
            raise RefusalError("scorecard_not_yours")
        screen = await (_confirm(call, card) if button.answer == "confirm" else _withdraw(call, card))
    await call.update(screen)


async def _confirm(call: Call, card: Scorecard) -> Screen:
    database = call.services.database
    if not card.is_pending:
        return await _screen(call, card)
    if call.user_id == card.recorder and not call.is_moderator:
        raise RefusalError("confirm_by_another")
    statements = [scorecards.confirm(card)]
    if league := await leagues.find(database, call.guild_id, card.league_id or 0):
        require_open(league)
        statements.append(leagues.revise(league.id))
    await database.commit(statements)
    return await _screen(call, await scorecards.by_id(database, card.id))


async def _withdraw(call: Call, card: Scorecard) -> Screen:
    """Once it has counted for a league, only a ruling takes it out. A player who did not record it can only dispute."""
    if card.number and card.league_id:
        raise RefusalError("scorecard_counts", game=card.number)
    if call.user_id != card.recorder and not call.is_moderator:
        raise RefusalError("withdraw_by_recorder")
    await call.services.database.commit(scorecards.delete(call.guild_id, [card]))
    return Screen(call.say_publicly("scorecard.withdrawn", who=plain(call.interaction.user.display_name)))
