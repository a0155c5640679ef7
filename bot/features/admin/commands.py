"""A server's settings, for those who can manage it."""

import asyncio
from dataclasses import replace
from typing import Any

from discord import ChannelType, app_commands

from bot.base.catalogue import AUTOMATIC, language_names
from bot.base.errors import RefusalError
from bot.base.time_zones import find_zone
from bot.chat.routing import Routes
from bot.chat.translation import choices, localized
from bot.features.admin.group import ADMIN, ChannelId, require_manager, save_settings, show_settings
from bot.play.call import Call
from bot.play.options import (
    CLOCK_CHOICES,
    WATCH_CHOICES,
    RulesName,
    ZoneName,
    complete_rules,
    complete_zone,
    resolve_rules,
)
from bot.tables.time_limits import CLOCKS, LEAST, MOST, TimeLimit, custom_clock

MOST_CHANNELS = 25
Seconds = app_commands.Range[int, LEAST.move, MOST.move]
Bank = app_commands.Range[int, LEAST.bank, MOST.bank]


_ROOMS = ChannelId(ChannelType.voice, ChannelType.forum, ChannelType.public_thread, ChannelType.private_thread)

routes = Routes()


async def _save(call: Call, **changes: Any) -> None:
    await save_settings(call, replace(await call.services.choices.server(call.guild_id), **changes))


@routes.command("show", ADMIN)
async def show(call: Call) -> None:
    require_manager(call)
    await show_settings(call)


@app_commands.autocomplete(rules=complete_rules)
@routes.command("default-rules", ADMIN)
async def default_rules(call: Call, rules: RulesName) -> None:
    require_manager(call)
    await _save(call, rules=(await resolve_rules(call, rules)).rules.name)


@app_commands.choices(clock=CLOCK_CHOICES)
@routes.command("default-clock", ADMIN)
async def default_clock(call: Call, clock: str, seconds: Seconds | None = None, bank: Bank | None = None) -> None:
    """`seconds` and `bank` change the named clock into one of the server's own."""
    require_manager(call)
    named = CLOCKS[clock]
    await _save(call, clock=custom_clock(TimeLimit(seconds or named.move, named.bank if bank is None else bank)))


@app_commands.choices(watch=WATCH_CHOICES)
@routes.command("default-watch", ADMIN)
async def default_watch(call: Call, watch: str) -> None:
    require_manager(call)
    await _save(call, broadcast=watch == "open")


@app_commands.choices(action=choices("admin.action", "add", "remove", "all"))
@routes.command("channels", ADMIN)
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


@routes.command("ranked", ADMIN)
async def ranked(call: Call, people: app_commands.Range[int, 1, 4]) -> None:
    require_manager(call)
    await _save(call, ranked_people=people)


@app_commands.autocomplete(zone=complete_zone)
@routes.command("time-zone", ADMIN)
async def time_zone(call: Call, zone: ZoneName) -> None:
    require_manager(call)
    await _save(call, time_zone=await asyncio.to_thread(find_zone, zone))


@app_commands.choices(
    language=[
        app_commands.Choice(name=localized("admin.automatic"), value=AUTOMATIC),
        *(app_commands.Choice(name=name, value=code) for code, name in language_names().items()),
    ]
)
@routes.command("language", ADMIN)
async def set_language(call: Call, language: str) -> None:
    require_manager(call)
    await _save(call, language="" if language == AUTOMATIC else language)
