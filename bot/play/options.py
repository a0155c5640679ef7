"""Options and checks that several commands share."""

import asyncio
import difflib
import math
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.base.catalogue import words
from bot.base.errors import RefusalError
from bot.base.time_zones import LONGEST_ZONE, matching_zones, zone_label
from bot.chat.call import ChatCall, host_of
from bot.chat.channels import invite_link, is_in_server, is_outside_thread, missing_permissions
from bot.chat.message import plain
from bot.chat.threads import can_hold_threads, thread_permissions_missing
from bot.chat.translation import choices
from bot.play import saved_rules
from bot.play.captions import rules_title
from bot.play.saved_rules import Timing, at_usual_length
from bot.play.typed_words import rule_string, shown_rule_sets, unfinished_rule_strings
from bot.tables.state import Person
from bot.tables.time_limits import CLOCKS, NO_CLOCK
from engine.club.names import LONGEST_NAME, folded
from engine.errors import InputError
from engine.rules import Length, Rules
from engine.variants.mix import MAX_NAME, base_name, completions, compose
from engine.variants.packing import packed

RulesName = app_commands.Range[str, 1, MAX_NAME]
ShortName = app_commands.Range[str, 1, LONGEST_NAME]
ZoneName = app_commands.Range[str, 1, LONGEST_ZONE]
LENGTHS = choices("length", *(length.value for length in Length))
WATCH_CHOICES = choices("broadcast.choice", "open", "closed")
CLOCK_CHOICES = choices("clock", *CLOCKS)
TABLE_CLOCK_CHOICES = choices("clock", *CLOCKS, NO_CLOCK)


class NamedRules(NamedTuple):
    rules: Rules
    saved_as: str  # the server's own name for them, if it has one


async def resolve_rules(call: ChatCall, typed: str | None, length: str | None = None) -> NamedRules:
    """From a saved name or a rule string; with neither, the server's default."""
    saved = await saved_rules.of_server(call.services.database, call.guild_id)
    if found := saved_rules.named(saved, typed or ""):
        return NamedRules(compose(found.rules, Length(length)) if length else found.rule_set(call.server), found.name)
    try:
        name = rule_string(typed or call.server.rules)
        rules = compose(name, Length(length)) if length else at_usual_length(name, call.server.length)
    except InputError as error:
        names = shown_rule_sets() | {folded(each.name): each.name for each in saved}
        near = difflib.get_close_matches(folded(typed or ""), names, n=1, cutoff=0.7)
        if error.cause == "rules_unknown" and near:
            raise RefusalError("rules_unknown", text=plain(typed or ""), nearest=plain(names[near[0]])) from None
        raise
    return NamedRules(rules, saved_rules.name_for(saved, rules))


async def usual_timing(call: ChatCall, typed: str | None) -> Timing:
    """That of the saved rule set that was named, or else the server's."""
    saved = await saved_rules.of_server(call.services.database, call.guild_id)
    if found := saved_rules.named(saved, typed or ""):
        return found.timing(call.server)
    return Timing(call.server.clock, call.server.pauses)


async def running_clock(call: ChatCall, typed: str | None) -> str:
    """The usual one, for tables that others wait for, and that so must have a clock."""
    clock = (await usual_timing(call, typed)).clock
    return "normal" if clock == NO_CLOCK else clock


async def complete_rules(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """The server's own come first."""
    say = words(interaction.locale.value)
    choices = [
        app_commands.Choice(name=f"{each.name} · {rules_title(each.rules, say)}"[:100], value=each.name)
        for each in await saved_rules.of_server(host_of(interaction).services.database, interaction.guild_id or 0)
        if folded(typed) in folded(each.name)
    ]
    found = dict.fromkeys(name for begun in unfinished_rule_strings(typed) for name in completions(begun))
    for name in list(found)[:25]:
        label = f"{rules_title(base_name(name), say)} ({name})"
        choices.append(app_commands.Choice(name=label if len(label) <= 100 else f"…{label[-99:]}", value=packed(name)))
    return choices[:25]


def is_broadcast(call: ChatCall, watch: str | None) -> bool:
    return watch == "open" if watch else call.server.broadcast


def person_of(call: ChatCall) -> Person:
    user = call.interaction.user
    return Person(user.id, user.display_name, user.name, call.interaction.locale.value).switched_as(call.preferences)


async def wanting_pings(call: ChatCall, user_ids: Iterable[int]) -> list[int]:
    return [user for user in user_ids if (await call.services.choices.preferences(call.guild_id, user)).pings]


def require_patience(call: ChatCall) -> None:
    """Before whatever puts a new message in the channel."""
    if early := call.services.rates.lobbies.take(call.user_id):
        raise RefusalError("too_fast", seconds=math.ceil(early))


def require_table_room(call: ChatCall) -> None:
    """The server allows tables in this channel, and the bot can post there."""
    _require_bot_in_server(call)
    allowed = call.server.channels
    channel = call.interaction.channel
    if allowed and not {call.channel_id, getattr(channel, "parent_id", None)} & set(allowed):
        raise RefusalError("wrong_channel", channels=" ".join(f"<#{channel_id}>" for channel_id in allowed))
    if is_outside_thread(call.interaction) and (bot := call.interaction.client.user):
        raise RefusalError("outside_thread", bot=bot.mention)
    _refuse_without(call, missing_permissions(call.interaction))
    if isinstance(channel, discord.Thread) and channel.locked:
        raise RefusalError("thread_locked")


def require_thread_room(call: ChatCall) -> None:
    """The bot can open a thread in this channel, and post there."""
    _require_bot_in_server(call)
    if not can_hold_threads(call.interaction):
        raise RefusalError("no_threads_here")
    _refuse_without(call, thread_permissions_missing(call.interaction))


def _require_bot_in_server(call: ChatCall) -> None:
    if not is_in_server(call.interaction):
        raise RefusalError("bot_not_invited", link=invite_link(call.interaction.client))


def _refuse_without(call: ChatCall, missing: list[str]) -> None:
    if missing:
        names = call.say("describe.comma").join(call.say(f"permission.{name}") for name in missing)
        raise RefusalError("permissions", names=names)


async def complete_zone(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    services = host_of(interaction).services
    zones = await asyncio.to_thread(matching_zones, typed)
    now = services.clock.now()
    times = {zone_label(zone): datetime.fromtimestamp(now, ZoneInfo(zone)) for zone in zones[:25]}
    return [app_commands.Choice(name=f"{label} ({time:%H:%M})", value=label) for label, time in times.items()]
