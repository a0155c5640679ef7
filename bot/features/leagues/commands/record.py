"""`/mahjong record`: a game on real tiles by its scores, or one on another site by its log."""

import discord
from discord import app_commands

from bot.base.calendar import day_of, start_of
from bot.base.errors import RefusalError
from bot.chat.routing import Routes
from bot.features.leagues.commands.record_log import record_log
from bot.features.leagues.commands.recording import Report, record_game
from bot.features.leagues.options import (
    Leftover,
    NameList,
    TypedDate,
    TypedScores,
    complete_league,
    guest_names,
    typed_day,
)
from bot.play.call import Call
from bot.play.options import RulesName, ShortName, complete_rules, require_table_room

NOON = 12 * 3600  # when a game of an earlier day is taken to have ended

routes = Routes()


@app_commands.autocomplete(league=complete_league, rules=complete_rules)
@routes.command("record")
async def record(
    call: Call,
    scores: TypedScores | None = None,
    east: discord.User | None = None,
    south: discord.User | None = None,
    west: discord.User | None = None,
    north: discord.User | None = None,
    guests: NameList | None = None,
    log: discord.Attachment | None = None,
    league: ShortName | None = None,
    rules: RulesName | None = None,
    leftover: Leftover = 0,
    date: TypedDate | None = None,
) -> None:
    require_table_room(call)
    if bool(scores) == bool(log):
        raise RefusalError("scores_or_log")
    report = Report(call.interaction.id, _moment(call, date), league, rules, scores or "", leftover)
    if log:
        await record_log(call, report, log, [east, south, west, north], guest_names(guests))
    else:
        await record_game(call, report, [east, south, west, north], guest_names(guests))


def _moment(call: Call, typed: str | None) -> float:
    zone = call.server.time_zone
    today = day_of(call.at, zone)
    day = typed_day(call, typed) if typed else today
    if day > today:
        raise RefusalError("date_to_come", day=day)
    return call.at if day == today else start_of(day, zone) + NOON
