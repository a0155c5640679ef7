"""Recording another site's log. Kawa asks who is who only for names that it has not been told of."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.base.errors import RefusalError
from bot.chat.attachments import download
from bot.chat.message import Screen, plain
from bot.chat.routing import Routes
from bot.chat.trouble import FAILURES
from bot.chat.wire import CHANNEL_TIMEOUT
from bot.features.leagues.buttons import AnswerWho
from bot.features.leagues.commands.recording import Report, record_game, settlement_under, terms_of
from bot.features.leagues.commands.waiting_logs import WaitingLog, WaitingLogs
from bot.features.leagues.options import Account
from bot.features.leagues.screens.who_is_who import who_is_who_screen
from bot.features.leagues.site_logs import SiteLog, read_site_log
from bot.features.leagues.store import club_players, logged_games
from bot.features.leagues.store.club_players import ClubPlayer
from bot.play.call import Call
from bot.play.chosen_people import chosen_person
from bot.play.pages import require_no_stakes
from engine.errors import InputError
from engine.records.log_text import MAX_LOG, MOST_MEGABYTES

routes = Routes()


async def record_log(
    call: Call, report: Report, file: discord.Attachment, accounts: Sequence[Account | None], guests: Sequence[str]
) -> None:
    """Players who are named in the command replace whatever was remembered."""
    await require_no_stakes(call)
    if file.size > MAX_LOG:
        raise RefusalError("log_too_large", limit=MOST_MEGABYTES)
    log = await call.study(read_site_log, await download(file, MOST_MEGABYTES))
    report = replace(report, log=log)
    if any(accounts) or guests:
        await record_game(call, report, accounts, guests)
        return
    _, rules, _ = await terms_of(call, report)
    settlement_under(rules, report)  # any fault is told before the question
    waiting = WaitingLog(report, log, await _remembered(call, log))
    is_callers = call.is_moderator or any(player and player.user_id == call.user_id for player in waiting.players)
    if all(waiting.players) and is_callers:
        await _record(call, waiting)
        return
    call.app.get(WaitingLogs).hold(call.guild_id, call.user_id, waiting)
    await call.reply(who_is_who_screen(report.origin, log, waiting.players, call.say))


async def _remembered(call: Call, log: SiteLog) -> list[ClubPlayer | None]:
    database = call.services.database
    players = await club_players.in_server(database, call.guild_id)
    found = []
    for name in log.own_names:
        player = players.get(await logged_games.player_named(database, call.guild_id, name) or 0)
        found.append(players[player.linked_to] if player and player.linked_to else player)
    return found


@routes.pressed(AnswerWho)
async def answer_who(call: Call, button: AnswerWho) -> None:
    logs = call.app.get(WaitingLogs)
    waiting = logs.of(call.guild_id, call.user_id)
    if not waiting or waiting.report.origin != button.origin:
        raise RefusalError("log_gone")
    if button.seat is None:
        logs.drop(call.guild_id, call.user_id)  # so that a double tap posts one card
        try:
            await _record(call, waiting)
        except (RefusalError, InputError):
            logs.hold(call.guild_id, call.user_id, waiting)
            raise
        return
    if button.seat >= len(waiting.players):
        raise RefusalError("unknown_button")
    person = chosen_person(call) if call.values else None
    waiting.players[button.seat] = ClubPlayer(person.name, person.user_id, person.username) if person else None
    await call.update(who_is_who_screen(button.origin, waiting.log, waiting.players, call.say))


async def _record(call: Call, waiting: WaitingLog) -> None:
    accounts: list[Account | None] = []
    guests = []
    for seat, (player, name) in enumerate(zip(waiting.players, waiting.log.names, strict=True), 1):
        if player and player.user_id:
            accounts.append(await _account(call, player.user_id, player.name))
        else:
            accounts.append(None)
            guests.append(player.name if player else name or call.say_publicly("attached.player", n=seat))
    answered = Screen(call.say("league.done")) if call.pressed_id else None
    await record_game(call, waiting.report, accounts, guests, answered)


async def _account(call: Call, user_id: int, name: str) -> Account:
    """With their roles, which a league may ask for."""
    guild = call.interaction.guild
    if user_id == call.user_id:
        return call.interaction.user
    if not guild:
        raise RefusalError("not_in_server")
    await call.services.rates.requests.wait()
    try:
        return await asyncio.wait_for(guild.fetch_member(user_id), CHANNEL_TIMEOUT)
    except FAILURES:
        raise RefusalError("log_member_unknown", who=plain(name)) from None
