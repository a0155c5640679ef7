"""Changing a lobby's rules, length and clock from menus."""

import contextlib
from dataclasses import replace
from functools import partial

from bot.base.catalogue import Words, words
from bot.base.errors import RefusalError
from bot.chat.button_id import whole
from bot.chat.message import Screen
from bot.chat.routing import Routes
from bot.chat.trouble import FAILURES
from bot.play import saved_rules
from bot.play.buttons import OpenEditor, SetTerm, ShowRules, TurnEditor
from bot.play.call import Call
from bot.play.captions import rules_title, without_names
from bot.play.commands.rulebook import table_rules
from bot.play.describe.options import setting_text
from bot.play.lobby.calls import changed_rules_screen
from bot.play.lobby.rules_editor import HOME, PAGES, editor_screen
from bot.play.options import wanting_pings
from bot.play.saved_rules import SavedRules, at_usual_length
from bot.tables.state import Stage, TableState
from bot.tables.store.games import Setup
from bot.tables.table import Table
from bot.tables.terms import Terms, terms_of, yet_to_accept
from bot.tables.time_limits import CLOCKS, LEAST, MOST, NO_CLOCK, TimeLimit, custom_clock, time_limit
from engine.errors import InputError
from engine.rules import Length, Rules
from engine.variants.mix import base_name, can_mix, compose, parts_of, settings_of, with_option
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
    before = table.snapshot.setup.rules
    try:
        ask_to_accept(call, table, await _amend(call, table, button.what))
    except (RefusalError, InputError) as refusal:
        note = call.explain(refusal)
    else:
        note = _losses(before, table.snapshot.setup.rules, call.say) if button.what == "base" else ""
    await _show(call, table, button.page, note)


async def _amend(call: Call, table: Table, what: str) -> Terms | None:
    if what == "pauses":
        return await table.amend(call.user_id, pauses=call.choice == "on")
    saved = await saved_rules.of_server(call.services.database, call.guild_id)
    if what == "saved":
        return await _take_saved(call, table, saved_rules.with_key(saved, call.choice))
    if what == "league" and (league := table.snapshot.state.league):
        rules = compose(league.rules, Length(league.length))
        return await table.amend(call.user_id, edit=lambda setup: _with_rules(setup, rules, saved))
    return await table.amend(call.user_id, edit=lambda setup: _edited(call, setup, what, saved))


async def _take_saved(call: Call, table: Table, chosen: SavedRules) -> Terms | None:
    """What it does not name stays as the lobby has it."""

    def take(setup: Setup) -> Setup:
        rules = at_usual_length(chosen.rules, chosen.length) if chosen.length else _renamed(setup.rules, chosen.rules)
        return replace(_with_rules(setup, rules, []), saved_as=chosen.name, clock=chosen.clock or setup.clock)

    return await table.amend(call.user_id, edit=take, pauses=chosen.pauses)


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
    return _with_rules(setup, _edited_rules(call, setup.rules, what), saved)


def _with_rules(setup: Setup, rules: Rules, saved: list[SavedRules]) -> Setup:
    if (rules.name, rules.length) == (setup.rules.name, setup.rules.length):
        return setup
    return replace(setup, rules=rules, saved_as=saved_rules.name_for(saved, rules))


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


def _edited_rules(call: Call, rules: Rules, what: str) -> Rules:
    if what in OPTION_NAMED:
        return with_option(rules, OPTION_NAMED[what], call.choice)
    if what == "length" and call.choice in list(Length):
        return compose(rules.name, Length(call.choice))
    if what == "base":
        name = _on_base(rules, call.choice)
    elif what == "reset":
        name = base_name(rules.name)
    elif what == "modes":
        settings = (f"{option.name}={value}" for option, value in settings_of(rules.name).items())
        name = "+".join([parts_of(rules.name)[0].name, *call.values, *settings])
    else:
        raise RefusalError("unknown_button")
    return _renamed(rules, name)


def _on_base(rules: Rules, base: str) -> str:
    """With each of their modes and options that the new base can take."""
    words = [compose(base).name]
    for word in _additions(rules):
        if can_mix([*words, word]):
            words.append(word)
    return "+".join(words)


def _additions(rules: Rules) -> list[str]:
    modes = [part.name for part in parts_of(rules.name)[1:]]
    return [*modes, *(f"{option.name}={value}" for option, value in settings_of(rules.name).items())]


def _losses(before: Rules, after: Rules, say: Words) -> str:
    """Names what a new base could not take."""
    kept = [part.name for part in parts_of(after.name)]
    lost = [rules_title(part.name, say) for part in parts_of(before.name)[1:] if part.name not in kept]
    for option, value in settings_of(before.name).items():
        if not can_mix([after.name, f"{option.name}={value}"]):
            lost.append(setting_text(option, value, say))
    if before.length not in after.lengths:
        lost.append(say(f"length.{before.length}"))
    if not lost:
        return ""
    return say("editor.dropped", base=rules_title(kept[0], say), lost=say("describe.comma").join(lost))


def _renamed(rules: Rules, name: str) -> Rules:
    """A length that was chosen is kept, if the new rules have it."""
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
        draw = partial(_changed_rules, setup, snapshot.state, tuple(wanted))
        with contextlib.suppress(*FAILURES):
            message_id = await call.app.announcer.post(setup.channel_id, draw, f"rules/{call.interaction.id}")
            call.app.presenters.follow_call(snapshot, message_id)


def _changed_rules(setup: Setup, state: TableState, user_ids: tuple[int, ...], named: bool) -> Screen:
    return changed_rules_screen(setup, state if named else without_names(state, words(setup.language)), user_ids)
