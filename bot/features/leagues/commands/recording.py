"""Making a scorecard of a game that was not played in Discord, from typed scores or from a log."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

import discord

from bot.base.calendar import day_of, start_of
from bot.base.errors import RefusalError
from bot.base.store.database import run
from bot.chat.message import Screen, plain
from bot.features.leagues.card_case import CardCase, load_case
from bot.features.leagues.card_copies import CardCopies
from bot.features.leagues.commands.tell_players import tell_players
from bot.features.leagues.lobbies import rules_under
from bot.features.leagues.options import (
    Account,
    as_player,
    changing_leagues,
    league_among,
    reply_in_public,
    require_entitled,
    roster_of,
    would_not_count,
)
from bot.features.leagues.screens.scorecard import scorecard_screen
from bot.features.leagues.season import out_of_season
from bot.features.leagues.site_logs import SiteLog
from bot.features.leagues.store import club_players, leagues, logged_games, scorecards
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.leagues import League
from bot.features.leagues.store.score_notices import NoticeKind
from bot.features.leagues.store.scorecards import CardSource, CardState, Scorecard
from bot.features.leagues.unconfirmed import TIME_TO_CONFIRM
from bot.play.call import Call
from engine.club.league import Ruling, cut_of
from engine.club.notation import settle_typed
from engine.club.scorecard import Settlement, points_in_play, settle
from engine.rules import Rules
from engine.variants.mix import compose


@dataclass(frozen=True)
class Report:
    """A game as `/mahjong record` was told of it, without its players."""

    origin: int  # the interaction
    played_at: float
    league: str | None
    rules: str | None
    scores: str = ""
    leftover: int = 0
    log: SiteLog | None = None


async def record_game(
    call: Call,
    report: Report,
    accounts: Sequence[Account | None],
    guests: Sequence[str],
    answered: Screen | None = None,
) -> None:
    """Posts its card. Guests take the seats that no member has, in order. `answered` replaces a pressed message."""
    if call.user_id not in [account.id for account in accounts if account] and not call.is_moderator:
        raise RefusalError("record_own_games")
    _require_in_earshot(call, [account for account in accounts if account and account.id != call.user_id])
    async with changing_leagues(call):
        league, rules, cut = await terms_of(call, report)
        players = await _seat(call, rules, accounts, guests)
        settlement = settlement_under(rules, report)
        if league:
            await _require_entitled(call, league, cut, accounts, players)
        card = Scorecard(
            guild_id=call.guild_id,
            league_id=league.id if league else None,
            source=CardSource.LOG if report.log else CardSource.TABLE,
            origin=report.origin,
            rules_name=rules.name,
            played_at=report.played_at,
            players=(),
            settlement=settlement,
            cut=cut.number if cut else 0,
            recorder=call.user_id,
            state=CardState.PENDING,
            confirm_by=call.at + TIME_TO_CONFIRM,
            channel_id=call.channel_id,
            log_digest=report.log.digest if report.log else None,
        )
        card = await _keep(call, card, players, report.log)
    if answered:
        await call.update(answered)
    screen = scorecard_screen(await load_case(call.services.database, card), call.say_publicly)
    await call.app.get(CardCopies).note_public(call, await reply_in_public(call, screen), card)


async def terms_of(call: Call, report: Report) -> tuple[League | None, Rules, Ruling | None]:
    """The league that it counts for, the rules that settle it, and the cut whose final it belongs to."""
    league = await _league(call, report)
    if report.log and not league and not report.rules:
        return None, compose(report.log.rules_name, report.log.length), None
    rules, _ = await rules_under(call, league, report.rules, None)
    if not league:
        return None, rules, None
    cut = await _final_on(call, league, report.played_at)
    obstacle = out_of_season(league, day_of(report.played_at, call.server.time_zone), in_final=bool(cut))
    if not league.real_tables:
        obstacle = "online_only"
    elif rules.name != league.rules.name or (report.log and not report.log.could_be(league.rules)):
        obstacle = "rules"
    if obstacle:
        raise RefusalError("record_outside", why=call.explain(would_not_count(call, league.name, obstacle)))
    return league, rules, cut


def settlement_under(rules: Rules, report: Report) -> Settlement:
    if not report.log:
        return settle_typed(rules, report.scores, report.leftover)
    if report.log.points != points_in_play(rules):
        raise RefusalError("log_other_start", total=f"{report.log.points:,}", wanted=f"{points_in_play(rules):,}")
    return settle(rules, report.log.scores, report.log.points - sum(report.log.scores))


def _require_in_earshot(call: Call, others: Sequence[Account]) -> None:
    """A ping reaches nobody who cannot see its channel. Who is in a private thread is not known."""
    channel = call.interaction.channel
    if others and isinstance(channel, discord.Thread) and channel.is_private():
        raise RefusalError("record_in_private_thread")
    known_channel = call.interaction.guild.get_channel(call.channel_id) if call.interaction.guild else None
    for account in others:
        if not isinstance(account, discord.Member):
            continue
        permissions = account.resolved_permissions
        if permissions is None and known_channel:  # the command did not name them
            permissions = known_channel.permissions_for(account)
        if permissions is not None and not permissions.view_channel:
            raise RefusalError("record_unseen", who=plain(account.display_name))


async def _league(call: Call, report: Report) -> League | None:
    """With neither a league nor rules, the one that would take the game, if there is one."""
    known = await leagues.in_server(call.services.database, call.guild_id)
    if report.league:
        return league_among(known, report.league)
    day = day_of(report.played_at, call.server.time_zone)
    fitting = []
    for league in known:
        if league.is_open and league.real_tables:
            in_final = bool(await _final_on(call, league, report.played_at))
            if not out_of_season(league, day, in_final=in_final):
                fitting.append(league)
    return league_among(fitting, None) if fitting and not report.rules else None


async def _final_on(call: Call, league: League, played_at: float) -> Ruling | None:
    """A game of a day before the cut is one of the season, however late it is recorded."""
    zone = call.server.time_zone
    cut = cut_of(await leagues.log_of(call.services.database, league.id))
    return cut if cut and day_of(cut.made_at, zone) <= day_of(played_at, zone) else None


async def _require_entitled(
    call: Call,
    league: League,
    cut: Ruling | None,
    accounts: Sequence[Account | None],
    players: Sequence[ClubPlayer],
) -> None:
    """They may not have meant this league at all."""
    guests = [player for player in players if player.is_guest]
    try:
        await require_entitled(call, league, cut, [*filter(None, accounts)], guests)
    except RefusalError as refusal:
        raise RefusalError("record_outside", why=call.explain(refusal)) from None


async def _seat(call: Call, rules: Rules, accounts: Sequence[Account | None], names: Sequence[str]) -> list[ClubPlayer]:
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


async def _keep(call: Call, card: Scorecard, players: Sequence[ClubPlayer], log: SiteLog | None) -> Scorecard:
    """Two of a table may each record their game. The second gets the first one's card."""
    database = call.services.database
    zone = call.server.time_zone
    day = day_of(card.played_at, zone)
    end = start_of(day + timedelta(days=1), zone)
    others = await scorecards.recorded_between(database, call.guild_id, start_of(day, zone), end)
    others += await scorecards.of_log(database, call.guild_id, log.digest) if log else []
    known = await club_players.in_server(database, call.guild_id)
    rulings = await leagues.log_of(database, card.league_id or 0)
    cases = [CardCase(other, None, rulings, known) for other in others if other.league_id == card.league_id]
    if early := call.services.rates.studies.take(call.user_id):
        raise RefusalError("too_fast", seconds=math.ceil(early))
    async with database.transaction() as transaction:
        ids = [await club_players.enrol(transaction, call.guild_id, player) for player in players]
        card = replace(card, players=ids)
        for other in (case for case in cases if _is_same_game(case, card)):
            if other.card.is_pending or other.card.is_disputed:
                await run(transaction, [club_players.drop_unused(call.guild_id)])
                return other.card
            if not other.is_void:
                raise RefusalError("already_recorded")
        if log:
            card = replace(card, game_id=await logged_games.add(transaction, card, log, call.say_publicly.language))
        card = await scorecards.add_one(transaction, card)
        if log:
            await logged_games.remember_names(transaction, card, log.own_names)
        seated = dict(zip(ids, players, strict=True))
        case = CardCase(card, league=None, log=(), players=known | seated)
        await run(transaction, await tell_players(call, case, NoticeKind.RECORDED))
    return card


def _is_same_game(case: CardCase, card: Scorecard) -> bool:
    """As it was first recorded or as corrected, and whether by its scores or by its results."""
    if card.log_digest and card.log_digest == case.card.log_digest:
        return True
    settlements = case.card.settlement, case.settlement
    if None not in card.settlement.scores:
        scores = set(zip(card.players, card.settlement.scores, strict=True))
        if any(set(zip(case.card.players, each.scores, strict=True)) == scores for each in settlements):
            return True
    results = set(zip(card.players, card.settlement.results, strict=True))
    return any(set(zip(case.card.players, each.results, strict=True)) == results for each in settlements)
