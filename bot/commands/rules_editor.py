"""Changing a lobby's rules, length and clock from menus."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace

from bot.catalogue import words
from bot.chat.trouble import FAILURES
from bot.commands.call import Call
from bot.commands.options import wanting_pings
from bot.commands.reading import chosen
from bot.commands.routing import pressed, whole
from bot.commands.rules import table_rules
from bot.errors import RefusalError
from bot.message import Screen
from bot.screens.captions import without_names
from bot.screens.lobbies import changed_rules_screen
from bot.screens.rules_editor import HOME, PAGES, editor_screen, saved_key
from bot.store import saved_rules
from bot.store.games import Setup
from bot.store.saved_rules import SavedRules
from bot.tables.change import TableChange
from bot.tables.runner import Runner
from bot.tables.state import Stage
from bot.tables.terms import Terms, terms_of, yet_to_accept
from bot.tables.time_limits import CLOCKS, LEAST, MOST, NO_CLOCK, TimeLimit, custom_clock, time_limit
from engine.errors import InputError
from engine.rules import Length, Rules
from engine.variants.mix import base_name, compose, parts_of, settings_of, with_option
from engine.variants.options import OPTION_NAMED

SETTLED = 5.0  # seconds without another change, before the others are told


@pressed("terms")
async def open_editor(call: Call, game_id: int) -> None:
    """Whoever cannot change the rules gets to read them."""
    runner = call.tables.runners.get(game_id)
    if runner and runner.snapshot.state.stage is Stage.LOBBY and _may_edit(call, runner):
        saved = await saved_rules.of_server(call.services.database, call.guild_id)
        await call.reply(editor_screen(editable_lobby(call, game_id).snapshot, HOME, saved, call.say))
    else:
        await table_rules(call, game_id)


@pressed("terms-page")
async def turn_editor(call: Call, game_id: int, page: str = "") -> None:
    await _show(call, editable_lobby(call, game_id), page or chosen(call))


@pressed("terms-set")
async def edit(call: Call, game_id: int, page: str, what: str) -> None:
    runner = editable_lobby(call, game_id)
    saved = await saved_rules.of_server(call.services.database, call.guild_id)
    note = ""
    try:
        async with amending(call, runner) as change:
            before = change.setup
            if what == "pauses":
                change.set(pauses=chosen(call) == "on")
            elif what == "league" and (league := change.state.league):
                change.set_terms(_with_rules(before, compose(league.rules, Length(league.length)), saved))
            else:
                change.set_terms(_edited(call, before, what, saved))
    except (RefusalError, InputError) as refusal:
        note = call.explain(refusal)
    await _show(call, runner, page, note)


@pressed("broadcast")
async def switch_broadcast(call: Call, game_id: int, on: int) -> None:
    async with amending(call, editable_lobby(call, game_id)) as change:
        if change.setup.broadcast != bool(on):
            change.set_terms(replace(change.setup, broadcast=bool(on)))


@contextlib.asynccontextmanager
async def amending(call: Call, runner: Runner) -> AsyncIterator[TableChange]:
    """A change of a lobby's terms, which the others are then asked to accept."""
    async with runner.change() as change:
        before = terms_of(change.setup, change.state)
        with change.amending(call.user_id):
            yield change
    if (after := terms_of(change.setup, change.state)) != before:
        call.services.later(SETTLED, lambda: _tell_the_seated(call, runner, after))


def _may_edit(call: Call, runner: Runner) -> bool:
    return call.is_moderator or runner.snapshot.state.seat_of(call.user_id) is not None


def editable_lobby(call: Call, game_id: int) -> Runner:
    runner = call.tables.get(call.guild_id, game_id)
    if runner.snapshot.state.stage is not Stage.LOBBY:
        raise RefusalError("started")
    if not _may_edit(call, runner):
        raise RefusalError("join_first")
    return runner


async def _show(call: Call, runner: Runner, page: str, note: str = "") -> None:
    message = call.interaction.message
    if page not in PAGES or not (message and message.flags.ephemeral):
        raise RefusalError("unknown_button")
    saved = await saved_rules.of_server(call.services.database, call.guild_id)
    await call.update(editor_screen(runner.snapshot, page, saved, call.say, note))


def _edited(call: Call, setup: Setup, what: str, saved: list[SavedRules]) -> Setup:
    if what in ("clock", "seconds", "bank"):
        return replace(setup, clock=_edited_clock(setup.clock, what, chosen(call)))
    return _with_rules(setup, _edited_rules(call, setup.rules, what, saved), saved)


def _with_rules(setup: Setup, rules: Rules, saved: list[SavedRules]) -> Setup:
    if (rules.name, rules.length) == (setup.rules.name, setup.rules.length):
        return setup
    names = [each.name for each in saved if each.rules == rules.name]
    return replace(setup, rules=rules, saved_as=names[0] if names else "")


def _edited_clock(clock: str, what: str, value: str) -> str:
    if what == "clock":
        if value not in (*CLOCKS, NO_CLOCK):
            raise RefusalError("unknown_button")
        return value
    old = time_limit("normal" if clock == NO_CLOCK else clock)
    limit = TimeLimit(whole(value), old.bank) if what == "seconds" else TimeLimit(old.move, whole(value))
    if not (LEAST.move <= limit.move <= MOST.move and limit.bank <= MOST.bank):
        raise RefusalError("unknown_button")
    return custom_clock(limit)


def _edited_rules(call: Call, rules: Rules, what: str, saved: list[SavedRules]) -> Rules:
    if what in OPTION_NAMED:
        return with_option(rules, OPTION_NAMED[what], chosen(call))
    if what == "length" and chosen(call) in list(Length):
        return compose(rules.name, Length(chosen(call)))
    if what == "base":
        name = chosen(call)
    elif what == "reset":
        name = base_name(rules.name)
    elif what == "modes":
        settings = (f"{option.name}={value}" for option, value in settings_of(rules.name).items())
        name = "+".join([parts_of(rules.name)[0].name, *call.values, *settings])
    elif what == "saved":
        if not (found := [each for each in saved if saved_key(each) == chosen(call)]):
            raise RefusalError("saved_gone")
        name = found[0].rules
    else:
        raise RefusalError("unknown_button")
    usual = compose(name)
    was_usual = rules.length is compose(rules.name).length
    return usual if was_usual or rules.length not in usual.lengths else compose(name, rules.length)


async def _tell_the_seated(call: Call, runner: Runner, terms: Terms) -> None:
    """Their panels and the lobby already show it, but an edit notifies nobody."""
    snapshot = runner.snapshot
    setup = snapshot.setup
    if terms_of(setup, snapshot.state) != terms or snapshot.state.stage is not Stage.LOBBY:
        return
    others = [person.user_id for person in yet_to_accept(setup, snapshot.state)]
    if wanted := await wanting_pings(call, others):

        def draw(named: bool) -> Screen:
            state = snapshot.state if named else without_names(snapshot.state, words(setup.language))
            return changed_rules_screen(setup, state, tuple(wanted))

        with contextlib.suppress(*FAILURES):
            await call.bot.announcer.post(setup.channel_id, draw, f"rules/{call.interaction.id}")
