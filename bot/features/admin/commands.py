"""A server's settings, for those who can manage it."""

import asyncio
from dataclasses import replace
from typing import Any

import discord

from bot.base.catalogue import AUTOMATIC, languages
from bot.base.errors import RefusalError
from bot.base.store.choices import ServerSettings
from bot.base.time_zones import LONGEST_ZONE, find_zone, zone_label
from bot.chat.button_id import whole
from bot.chat.message import Field, Form
from bot.chat.routing import CommandGroup, Routes
from bot.features.admin.buttons import AboutSettings, OpenTab, SetDefault, SetServer, TypeClock, TypeRules, TypeZone
from bot.features.admin.page import require_manager, save_settings, show_settings
from bot.features.admin.rule_set_commands import show_saved
from bot.features.admin.screens import OWN_LENGTH, RANKED_PEOPLE, default_choices, server_controls, table_controls
from bot.play import saved_rules
from bot.play.call import Call
from bot.play.options import resolve_rules
from bot.tables.time_limits import LEAST, MOST, NO_CLOCK, TimeLimit, custom_clock, time_limit
from engine.text import fold
from engine.variants.mix import MAX_NAME

ADMIN = CommandGroup("mahjong-admin", discord.Permissions(manage_guild=True))
LONGEST_NUMBER = 8

routes = Routes()


async def _require_manager(call: Call, button: AboutSettings) -> None:
    require_manager(call)


routes.guard(AboutSettings, _require_manager)


@routes.command(ADMIN.name, ADMIN)
async def open_page(call: Call) -> None:
    require_manager(call)
    await show_settings(call)


@routes.pressed(OpenTab)
async def open_tab(call: Call, button: OpenTab) -> None:
    if button.tab == "saved":
        await show_saved(call)
    elif button.tab == "tables":
        await show_settings(call, button, table_controls(call.server, call.say))
    else:
        await show_settings(call, button, server_controls(call.server, call.say))


async def _changed(call: Call, **changes: Any) -> ServerSettings:
    """From the settings as they are now, since another manager may have changed some meanwhile."""
    return replace(await call.services.choices.server(call.guild_id), **changes)


# New tables


async def _save_defaults(call: Call, server: ServerSettings) -> None:
    await save_settings(call, server, OpenTab("tables"), table_controls(server, call.say))


@routes.pressed(SetDefault)
async def set_default(call: Call, button: SetDefault) -> None:
    if call.choice not in default_choices(call.say)[button.what]:
        raise RefusalError("unknown_button")
    meanings = {OWN_LENGTH: "", "on": True, "off": False, "open": True, "closed": False}
    await _save_defaults(call, await _changed(call, **{button.what: meanings.get(call.choice, call.choice)}))


def _rules_form(call: Call) -> Form:
    say = call.say
    field = Field("rules", say("form.rules"), MAX_NAME, say("command.start.rules"), call.server.rules)
    return Form(say("admin.tab.tables"), (field,))


@routes.filled_in(TypeRules, _rules_form)
async def set_rules(call: Call, button: TypeRules) -> None:
    typed = call.typed["rules"]
    if saved := saved_rules.named(await saved_rules.of_server(call.services.database, call.guild_id), typed):
        await _save_defaults(call, saved.as_default(await _changed(call)))
    else:
        await _save_defaults(call, await _changed(call, rules=(await resolve_rules(call, typed)).rules.name))


def _clock_form(call: Call) -> Form:
    say = call.say
    limit = time_limit("normal" if call.server.clock == NO_CLOCK else call.server.clock)
    fields = (
        Field("move", say("form.move"), LONGEST_NUMBER, f"{LEAST.move}–{MOST.move}", str(limit.move)),
        Field("bank", say("form.bank"), LONGEST_NUMBER, f"{LEAST.bank}–{MOST.bank}", str(limit.bank)),
    )
    return Form(say("editor.custom_clock"), fields)


@routes.filled_in(TypeClock, _clock_form)
async def set_clock(call: Call, button: TypeClock) -> None:
    move = _seconds(call.typed["move"], call.say("form.move"), LEAST.move, MOST.move)
    bank = _seconds(call.typed["bank"], call.say("form.bank"), LEAST.bank, MOST.bank)
    await _save_defaults(call, await _changed(call, clock=custom_clock(TimeLimit(move, bank))))


def _seconds(typed: str, label: str, least: int, most: int) -> int:
    digits = fold(typed).replace(",", "")
    if not digits.isdecimal() or not least <= int(digits) <= most:
        raise RefusalError("not_in_range", field=label, least=least, most=most)
    return int(digits)


# The server


async def _save_server(call: Call, **changes: Any) -> None:
    server = await _changed(call, **changes)
    await save_settings(call, server, OpenTab("server"), server_controls(server, call.say))


@routes.pressed(SetServer)
async def set_server(call: Call, button: SetServer) -> None:
    if button.what == "channels":
        await _save_server(call, channels=tuple(map(whole, call.values)))
    elif button.what == "ranked" and call.chosen_number in RANKED_PEOPLE:
        await _save_server(call, ranked_people=call.chosen_number)
    elif button.what == "language" and call.choice in (AUTOMATIC, *languages()):
        await _save_server(call, language="" if call.choice == AUTOMATIC else call.choice)
    else:
        raise RefusalError("unknown_button")


def _zone_form(call: Call) -> Form:
    say = call.say
    field = Field("zone", say("form.zone"), LONGEST_ZONE, say("form.zone_about"), zone_label(call.server.time_zone))
    return Form(say("admin.tab.server"), (field,))


@routes.filled_in(TypeZone, _zone_form)
async def set_zone(call: Call, button: TypeZone) -> None:
    await _save_server(call, time_zone=await asyncio.to_thread(find_zone, call.typed["zone"]))
