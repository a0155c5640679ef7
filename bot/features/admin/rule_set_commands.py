"""A manager saves, lists and deletes the server's own rule sets."""

import difflib
from dataclasses import replace

import discord
from discord import app_commands

from bot.base.errors import RefusalError
from bot.chat.message import plain
from bot.chat.routing import Routes
from bot.features.admin.group import ADMIN, require_manager
from bot.features.admin.screens import saved_rules_screen
from bot.play import saved_rules
from bot.play.call import Call
from bot.play.options import RulesName, complete_rules, resolve_rules, saved_choices
from bot.play.saved_rules import SavedRules
from bot.play.typed_words import shown_rule_sets
from engine.club.names import folded
from engine.variants.mix import can_mix

MOST_SAVED = 25  # a menu's worth
LONGEST_NAME = 32
SavedName = app_commands.Range[str, 1, LONGEST_NAME]

routes = Routes()


async def _complete_name(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await saved_choices(interaction, typed)


@app_commands.autocomplete(rules=complete_rules)
@routes.command("save-rules", ADMIN)
async def save_rules(call: Call, name: SavedName, rules: RulesName | None = None, default: bool = False) -> None:
    """With no rules named, it saves those of the manager's own table, as the editor has left them."""
    require_manager(call)
    name = " ".join(name.split())
    if not name or not name.isprintable():
        raise RefusalError("saved_name_blank")
    if can_mix([name]) or folded(name) in shown_rule_sets():
        raise RefusalError("saved_name_taken", name=plain(name))
    if rules:
        chosen = (await resolve_rules(call, rules)).rules.name
    elif table := call.tables.seating(call.guild_id, call.user_id):
        chosen = table.snapshot.setup.rules.name
    else:
        raise RefusalError("saved_needs_rules")
    database = call.services.database
    saved = await saved_rules.of_server(database, call.guild_id)
    old = saved_rules.named(saved, name)
    if not old and len(saved) >= MOST_SAVED:
        raise RefusalError("too_many_saved", limit=MOST_SAVED)
    await saved_rules.save(database, call.guild_id, SavedRules(name, chosen))
    if default or (old and old.rules == call.server.rules):
        call.server = replace(call.server, rules=chosen)
        await call.services.choices.set_server(call.guild_id, call.server)
    await _show(call, call.say("saved.done", name=plain(name)))


@routes.command("saved-rules", ADMIN)
async def list_saved(call: Call) -> None:
    require_manager(call)
    await _show(call)


@app_commands.autocomplete(name=_complete_name)
@routes.command("delete-rules", ADMIN)
async def delete_rules(call: Call, name: SavedName) -> None:
    require_manager(call)
    saved = await saved_rules.of_server(call.services.database, call.guild_id)
    if not (found := saved_rules.named(saved, name)):
        nearest = difflib.get_close_matches(name, [each.name for each in saved], n=1, cutoff=0)
        if not nearest:
            raise RefusalError("none_saved")
        raise RefusalError("rules_unknown", text=plain(name), nearest=plain(nearest[0]))
    await saved_rules.delete(call.services.database, call.guild_id, name)
    news = call.say("saved.deleted", name=plain(found.name))
    if found.rules == call.server.rules:
        news += f" {call.say('saved.still_default')}"
    await _show(call, news)


async def _show(call: Call, news: str = "") -> None:
    saved = await saved_rules.of_server(call.services.database, call.guild_id)
    await call.reply(saved_rules_screen(saved, call.server.rules, call.say, news))
