"""A server's settings, for those who can manage it."""

import asyncio
from dataclasses import replace
from datetime import datetime
from typing import Any, cast
from zoneinfo import ZoneInfo

import discord
from discord import ChannelType, app_commands

from bot.club.daily_puzzle import day_of, post_puzzle
from bot.club.news import UntoldError
from bot.commands.call import App, Call
from bot.commands.options import CLOCK_CHOICES, WATCH_CHOICES, RulesName, complete_rules, resolve_rules
from bot.commands.report import tell_moderators
from bot.commands.routing import GROUPS, choices, command, localized
from bot.errors import RefusalError
from bot.message import Screen
from bot.screens.settings import AUTOMATIC, language_names, server_screen
from bot.tables.time_limits import CLOCKS, LEAST, MOST, TimeLimit, custom_clock
from bot.time_zones import LONGEST_NAME, find_zone, matching_zones

MOST_CHANNELS = 25
Seconds = app_commands.Range[int, LEAST.move, MOST.move]
Bank = app_commands.Range[int, LEAST.bank, MOST.bank]
Hour = app_commands.Range[int, 0, 23]

ADMIN = app_commands.Group(
    name="mahjong-admin",
    description=localized("command.mahjong-admin.about"),
    default_permissions=discord.Permissions(manage_guild=True),
)
GROUPS.append(ADMIN)


class ChannelId(app_commands.Transformer[discord.Client]):
    """A channel of some types, by its id alone: discord.py's own would look it up in the cache."""

    def __init__(self, *types: ChannelType) -> None:
        self._types = [ChannelType.text, ChannelType.news, *types]

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return self._types

    async def transform(self, interaction: discord.Interaction, value: app_commands.AppCommandChannel) -> int:
        return value.id


_ROOMS = ChannelId(ChannelType.voice, ChannelType.forum, ChannelType.public_thread, ChannelType.private_thread)
_TEXT = ChannelId()


def require_manager(call: Call) -> None:
    """A server can hand the command to anyone, whatever its default permissions say."""
    if not call.interaction.permissions.manage_guild:
        raise RefusalError("managers_only")


async def _save(call: Call, **changes: Any) -> None:
    store = call.services.choices
    chosen = replace(await store.server(call.guild_id), **changes)
    await store.set_server(call.guild_id, chosen)
    await call.reply(server_screen(chosen, call.say, call.say("admin.saved")))


@command("show", ADMIN)
async def show(call: Call) -> None:
    require_manager(call)
    await call.reply(server_screen(call.server, call.say))


@app_commands.autocomplete(rules=complete_rules)
@command("default-rules", ADMIN)
async def default_rules(call: Call, rules: RulesName) -> None:
    require_manager(call)
    await _save(call, rules=(await resolve_rules(call, rules)).rules.name)


@app_commands.choices(clock=CLOCK_CHOICES)
@command("default-clock", ADMIN)
async def default_clock(call: Call, clock: str, seconds: Seconds | None = None, bank: Bank | None = None) -> None:
    """`seconds` and `bank` change the named clock into one of the server's own."""
    require_manager(call)
    named = CLOCKS[clock]
    await _save(call, clock=custom_clock(TimeLimit(seconds or named.move, named.bank if bank is None else bank)))


@app_commands.choices(watch=WATCH_CHOICES)
@command("default-watch", ADMIN)
async def default_watch(call: Call, watch: str) -> None:
    require_manager(call)
    await _save(call, broadcast=watch == "open")


@app_commands.choices(action=choices("admin.action", "add", "remove", "all"))
@command("channels", ADMIN)
async def channels(call: Call, action: str, channel: app_commands.Transform[int, _ROOMS] | None = None) -> None:
    require_manager(call)
    allowed = call.server.channels
    channel = channel or call.channel_id
    others = tuple(each for each in allowed if each != channel)
    if action == "add" and len(others) >= MOST_CHANNELS:
        raise RefusalError("too_many_channels", limit=MOST_CHANNELS)
    if action == "remove" and channel not in allowed:
        raise RefusalError("channel_not_listed", channel=channel)
    if action == "remove" and not others:  # an empty list would open every channel, the opposite of what was asked
        raise RefusalError("last_channel")
    await _save(call, channels={"add": (*others, channel), "remove": others, "all": ()}[action])


@command("ranked", ADMIN)
async def ranked(call: Call, people: app_commands.Range[int, 1, 4]) -> None:
    require_manager(call)
    await _save(call, ranked_people=people)


async def complete_zone(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    services = cast(App, interaction.client).services
    zones = await asyncio.to_thread(matching_zones, typed)
    now = services.clock.now()
    return [
        app_commands.Choice(name=f"{zone} ({datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M})", value=zone)
        for zone in zones[:25]
    ]


@app_commands.autocomplete(zone=complete_zone)
@command("time-zone", ADMIN)
async def time_zone(call: Call, zone: app_commands.Range[str, 1, LONGEST_NAME]) -> None:
    require_manager(call)
    await _save(call, time_zone=await asyncio.to_thread(find_zone, zone))


@app_commands.choices(
    language=[
        app_commands.Choice(name=localized("admin.automatic"), value=AUTOMATIC),
        *(app_commands.Choice(name=name, value=code) for code, name in language_names().items()),
    ]
)
@command("language", ADMIN)
async def set_language(call: Call, language: str) -> None:
    require_manager(call)
    await _save(call, language="" if language == AUTOMATIC else language)


@command("daily-puzzle", ADMIN)
async def daily_puzzle(
    call: Call, channel: app_commands.Transform[int, _TEXT] | None = None, hour: Hour | None = None
) -> None:
    """With neither option it stops. A new channel is sent today's at once, which proves that Kawa can post there."""
    require_manager(call)
    server = call.server
    if hour is not None:
        channel = channel or server.puzzle_channel or call.channel_id
    language = call.say_publicly.language
    if channel and channel != server.puzzle_channel:
        today = day_of(call.at, server.time_zone)
        try:
            await post_puzzle(call.services, call.bot.announcer, call.guild_id, channel, language, today)
        except UntoldError:
            raise RefusalError("cannot_post", channel=channel) from None
    hour = server.puzzle_hour if hour is None else hour
    await _save(call, puzzle_channel=channel, puzzle_hour=hour, puzzle_language=language)


@command("reports", ADMIN)
async def reports(call: Call, channel: app_commands.Transform[int, _TEXT] | None = None) -> None:
    """A first message proves that reports can reach the channel."""
    require_manager(call)
    if channel and not await tell_moderators(call, channel, Screen(call.say_publicly("admin.reports_here"))):
        raise RefusalError("cannot_post", channel=channel)
    await _save(call, report_channel=channel)
