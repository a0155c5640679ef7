"""Changing a lobby's rules, length and clock from menus."""

import contextlib
from dataclasses import replace

from bot.base.catalogue import words
from bot.base.errors import RefusalError
from bot.chat.button_id import whole
from bot.chat.message import Screen
from bot.chat.routing import Routes
from bot.chat.trouble import FAILURES
from bot.play import saved_rules
from bot.play.buttons import OpenEditor, SetTerm, ShowRules, TurnEditor
from bot.play.call import Call
from bot.play.captions import without_names
from bot.play.commands.rulebook import table_rules
from bot.play.lobby.calls import changed_rules_screen
from bot.play.lobby.rules_editor import HOME, PAGES, editor_screen, saved_key
from bot.play.options import wanting_pings
from bot.play.saved_rules import SavedRules
from bot.tables.state import Stage
from bot.tables.store.games import Setup
from bot.tables.table import Table
from bot.tables.terms import Terms, terms_of, yet_to_accept
from bot.tables.time_limits import CLOCKS, LEAST, MOST, NO_CLOCK, TimeLimit, custom_clock, time_limit
from engine.errors import InputError
from engine.rules import Length, Rules
from engine.variants.mix import base_name, compose, parts_of, settings_of, with_option
from engine.variants.options import OPTION_NAMED

SETTLED = 5.0  # seconds without another change, before the others are told

routes = Routes()


@routes.pressed(OpenEditor)
async def open_editor(call: Call, button: OpenEditor) -> None:
    """Whoever cannot change the rules gets to read them."""
    game_id = button.game_id
    table = call.tables.by_game.get(game_id)
    if table and table.snapshot.state.stage is Stage.LOBBY and _may_edit(call, table):
        saved = await saved_rules.of_server(call.services.database, call.guild_id)
        await call.reply(editor_screen(editable_lobby(call, game_id).snapshot, HOME, saved, call.say))
    else:
        await table_rules(call, ShowRules(game_id))


@routes.pressed(TurnEditor)
async def turn_editor(call: Call, button: TurnEditor) -> None:
    await _show(call, editable_lobby(call, button.game_id), button.page or call.choice)


@routes.pressed(SetTerm)
async def edit(call: Call, button: SetTerm) -> None:
    table = editable_lobby(call, button.game_id)
    note = ""
    try:
        ask_to_accept(call, table, await _amend(call, table, button.what))
    except (RefusalError, InputError) as refusal:
        note = call.explain(refusal)
    await _show(call, table, button.page, note)


async def _amend(call: Call, table: Table, what: str) -> Terms | None:
    if what == "pauses":
        return await table.amend(call.user_id, pauses=call.choice == "on")
    saved = await saved_rules.of_server(call.services.database, call.guild_id)
    if what == "league" and (league := table.snapshot.state.league):
        rules = compose(league.rules, Length(league.length))
        return await table.amend(call.user_id, edit=lambda setup: _with_rules(setup, rules, saved))
    return await table.amend(call.user_id, edit=lambda setup: _edited(call, setup, what, saved))


def ask_to_accept(call: Call, table: Table, terms: Terms | None) -> None:
    """With what `amend` has returned."""
    if terms:
        call.services.later(SETTLED, lambda: _tell_the_seated(call, table, terms))


def _may_edit(call: Call, table: Table) -> bool:
    return call.is_moderator or table.snapshot.state.seat_of(call.user_id) is not None


def editable_lobby(call: Call, game_id: int) -> Table:
    table = call.tables.get(call.guild_id, game_id)
    if table.snapshot.state.stage is not Stage.LOBBY:
        raise RefusalError("started")
    if not _may_edit(call, table):
        raise RefusalError("join_first")
    return table


async def _show(call: Call, table: Table, page: str, note: str = "") -> None:
    call.private_page()
    if page not in PAGES:
        raise RefusalError("unknown_button")
    saved = await saved_rules.of_server(call.services.database, call.guild_id)
    await call.update(editor_screen(table.snapshot, page, saved, call.say, note))


def _edited(call: Call, setup: Setup, what: str, saved: list[SavedRules]) -> Setup:
    if what in ("clock", "seconds", "bank"):
        return replace(setup, clock=_edited_clock(setup.clock, what, call.choice))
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
        return with_option(rules, OPTION_NAMED[what], call.choice)
    if what == "length" and call.choice in list(Length):
        return compose(rules.name, Length(call.choice))
    if what == "base":
        name = call.choice
    elif what == "reset":
        name = base_name(rules.name)
    elif what == "modes":
        settings = (f"{option.name}={value}" for option, value in settings_of(rules.name).items())
        name = "+".join([parts_of(rules.name)[0].name, *call.values, *settings])
    elif what == "saved":
        if not (found := [each for each in saved if saved_key(each) == call.choice]):
            raise RefusalError("saved_gone")
        name = found[0].rules
    else:
        raise RefusalError("unknown_button")
    usual = compose(name)
    was_usual = rules.length is compose(rules.name).length
    return usual if was_usual or rules.length not in usual.lengths else compose(name, rules.length)


async def _tell_the_seated(call: Call, table: Table, terms: Terms) -> None:
    """Their panels and the lobby already show it, but an edit notifies nobody."""
    snapshot = table.snapshot
    setup = snapshot.setup
    if terms_of(setup, snapshot.state) != terms or snapshot.state.stage is not Stage.LOBBY:
        return
    others = [person.user_id for person in yet_to_accept(setup, snapshot.state)]
    if wanted := await wanting_pings(call, others):

        def draw(named: bool) -> Screen:
            state = snapshot.state if named else without_names(snapshot.state, words(setup.language))
            return changed_rules_screen(setup, state, tuple(wanted))

        with contextlib.suppress(*FAILURES):
            await call.app.announcer.post(setup.channel_id, draw, f"rules/{call.interaction.id}")
