"""A manager saves and deletes the server's own rule sets, and makes one the default."""

from bot.base.errors import RefusalError
from bot.chat.message import Field, Form, plain
from bot.chat.routing import Routes
from bot.features.admin.buttons import ChooseSaved, DeleteSaved, MakeDefault, OpenTab, SaveRules
from bot.features.admin.page import show_settings
from bot.features.admin.screens import saved_controls
from bot.play import saved_rules
from bot.play.call import Call
from bot.play.options import resolve_rules
from bot.play.saved_rules import SavedRules
from bot.play.typed_words import shown_rule_sets
from engine.club.names import folded
from engine.variants.mix import MAX_NAME, can_mix

MOST_SAVED = 25  # a menu's worth
LONGEST_NAME = 32

routes = Routes()


async def _all_saved(call: Call) -> list[SavedRules]:
    return await saved_rules.of_server(call.services.database, call.guild_id)


async def show_saved(call: Call, chosen: SavedRules | None = None, news: str = "") -> None:
    server = await call.services.choices.server(call.guild_id)
    await show_settings(call, OpenTab("saved"), saved_controls(await _all_saved(call), chosen, server, call.say), news)


@routes.pressed(ChooseSaved)
async def choose(call: Call, button: ChooseSaved) -> None:
    await show_saved(call, saved_rules.with_key(await _all_saved(call), call.choice))


def _save_form(call: Call) -> Form:
    say = call.say
    name = Field("name", say("form.name"), LONGEST_NAME)
    rules = Field("rules", say("form.rules"), MAX_NAME, say("saved.rules_about"), required=False)
    return Form(say("editor.saved"), (name, rules))


@routes.filled_in(SaveRules, _save_form)
async def save(call: Call, button: SaveRules) -> None:
    name = " ".join(call.typed["name"].split())
    if not name or not name.isprintable():
        raise RefusalError("saved_name_blank")
    if can_mix([name]) or folded(name) in shown_rule_sets():
        raise RefusalError("saved_name_taken", name=plain(name))
    saved = await _all_saved(call)
    new = await _to_save(call, name, call.typed["rules"], saved)
    old = saved_rules.named(saved, name)
    if not old and len(saved) >= MOST_SAVED:
        raise RefusalError("too_many_saved", limit=MOST_SAVED)
    await saved_rules.save(call.services.database, call.guild_id, new)
    if old and old.is_default(call.server):
        await _make_default(call, new)
    await show_saved(call, new, call.say("saved.done", name=plain(name)))


async def _to_save(call: Call, name: str, typed: str, saved: list[SavedRules]) -> SavedRules:
    """With no rules typed, the manager's own table as the editor has left it."""
    if original := saved_rules.named(saved, typed):
        return original._replace(name=name)
    if typed:
        return SavedRules(name, (await resolve_rules(call, typed)).rules.name)
    if not (table := call.tables.seating(call.guild_id, call.user_id)):
        raise RefusalError("saved_needs_rules")
    setup = table.snapshot.setup
    return SavedRules(name, setup.rules.name, setup.rules.length.value, setup.clock, table.snapshot.state.pauses)


async def _make_default(call: Call, chosen: SavedRules) -> None:
    choices = call.services.choices
    await choices.set_server(call.guild_id, chosen.as_default(await choices.server(call.guild_id)))


@routes.pressed(MakeDefault)
async def make_default(call: Call, button: MakeDefault) -> None:
    chosen = saved_rules.with_key(await _all_saved(call), button.key)
    await _make_default(call, chosen)
    await show_saved(call, chosen, call.say("admin.saved"))


@routes.pressed(DeleteSaved)
async def delete(call: Call, button: DeleteSaved) -> None:
    """The answer quotes its rules, so that a slip can be undone."""
    chosen = saved_rules.with_key(await _all_saved(call), button.key)
    await saved_rules.delete(call.services.database, call.guild_id, chosen.name)
    news = [call.say("saved.deleted", name=plain(chosen.name)), f"`{chosen.rules}`"]
    if chosen.rules == call.server.rules:
        news.append(call.say("saved.still_default"))
    await show_saved(call, news="\n".join(news))
