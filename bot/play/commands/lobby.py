"""Opening a table and gathering at it."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.base.errors import RefusalError
from bot.chat.message import Screen
from bot.chat.routing import Routes
from bot.play.buttons import PAUSES_OFF, CancelLobby, ChooseLevel, Join, LeaveLobby, OpenLobby, Rematch, Start
from bot.play.call import Call, app_of
from bot.play.calling import call_to_lobby
from bot.play.commands.rules_editor import ask_to_accept
from bot.play.commands.takeover import offer_takeover
from bot.play.lobby.calls import invitation_screen, moved_screen, thread_call_screen
from bot.play.lobby.screens import level_options, lobby_screen
from bot.play.options import (
    LENGTHS,
    TABLE_CLOCK_CHOICES,
    WATCH_CHOICES,
    RulesName,
    ShortName,
    complete_rules,
    is_broadcast,
    person_of,
    require_patience,
    require_table_room,
    resolve_rules,
    usual_timing,
    wanting_pings,
)
from bot.tables.admission import require_welcome
from bot.tables.state import DEFAULT_LEVEL, Stage, TableState
from bot.tables.store import history
from bot.tables.store.games import Setup
from bot.tables.stored_tables import require_room_to_save
from bot.tables.table import Table

routes = Routes()


async def complete_league(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await app_of(interaction).league_desk.suggestions(interaction, typed)


@app_commands.autocomplete(rules=complete_rules, league=complete_league)
@app_commands.choices(length=LENGTHS, clock=TABLE_CLOCK_CHOICES, watch=WATCH_CHOICES)
@routes.command("start")
async def start(
    call: Call,
    rules: RulesName | None = None,
    length: str | None = None,
    clock: str | None = None,
    hints: bool = False,
    pauses: bool | None = None,
    watch: str | None = None,
    league: ShortName | None = None,
) -> None:
    league_id = 0
    if league:
        league_id, (chosen, saved_as) = await call.app.league_desk.choose(call, league, rules, length)
    else:
        chosen, saved_as = await resolve_rules(call, rules, length)
    timing = await usual_timing(call, rules)
    language = call.say_publicly.language
    setup = Setup(call.guild_id, call.channel_id, chosen, clock or timing.clock, language, call.at, hints)
    setup = replace(setup, saved_as=saved_as, broadcast=is_broadcast(call, watch))
    await open_table(call, setup, TableState(pauses=timing.pauses if pauses is None else pauses), league_id)


async def usual_setup(call: Call, rules: str | None = None, length: str | None = None) -> Setup:
    """A table here, on the server's terms as far as nothing else is named."""
    chosen, saved_as = await resolve_rules(call, rules, length)
    setup = Setup(call.guild_id, call.channel_id, chosen, call.server.clock, call.say_publicly.language, call.at)
    return replace(setup, saved_as=saved_as, broadcast=call.server.broadcast)


@routes.pressed(OpenLobby)
async def open_usual_lobby(call: Call, button: OpenLobby) -> None:
    call.defer_late()
    await open_table(call, await usual_setup(call), TableState(pauses=call.server.pauses))


async def open_table(call: Call, setup: Setup, state: TableState, league_id: int = 0) -> None:
    """Seats the caller in a new lobby, and answers with it."""
    require_table_room(call)
    async with call.tables.seating_lock(call.guild_id):
        table = await _open_lobby(call, setup, state, league_id)
    await _announce(call, table)


async def deal_at_once(call: Call, setup: Setup, state: TableState, *, deals_first: bool = False) -> None:
    """Starts a game of the caller and computer players, and answers with their panel. No lobby is shown."""
    call.defer_late()
    require_table_room(call)
    await require_room_to_save(call.services.database, call.guild_id, call.user_id)  # else a lobby would be left
    async with call.tables.seating_lock(call.guild_id):
        table = await _open_lobby(call, setup, state, 0)
    panel = call.panel(table)
    try:
        await panel.expect(call)
        await table.start(call.user_id, "", deals_first=deals_first)
    finally:
        call.app.presenters.of(table).board.adopt(None, state)
    await panel.open(call)


@routes.pressed(Rematch)
async def rematch(call: Call, button: Rematch) -> None:
    """The first press opens a lobby like the old one and invites its players. Later presses join it."""
    call.defer_late()
    game_id = button.game_id
    try:
        game = await history.find(call.services.database, call.guild_id, game_id)
    except RefusalError:
        raise RefusalError("table_over") from None
    require_table_room(call)
    setup = replace(game.setup, opened_at=call.at, language=call.say_publicly.language, tournament_id=None)
    players = tuple(each.user_id for each in game.seats if each.user_id)
    level = next((each.level for each in game.seats if each.level), DEFAULT_LEVEL)
    state = TableState(
        level=level,
        rematch_of=game_id,
        invited=players,
        role_id=button.role_id,
        invited_only=button.invited_only,
        pauses=button.pauses != PAUSES_OFF,
    )
    async with call.tables.seating_lock(call.guild_id):
        waiting = _rematch_lobby(call, game_id)
        table = waiting or await _open_rematch(call, setup, state, button.league_id)
    if waiting:
        await join(call, Join(table.snapshot.setup.id))
        return
    await _announce(call, table)
    await _invite(call, table)


async def _open_rematch(call: Call, setup: Setup, state: TableState, league_id: int) -> Table:
    require_welcome(state, call.user_id, call.role_ids)
    others = tuple(user_id for user_id in state.invited if user_id != call.user_id)
    return await _open_lobby(call, setup, replace(state, invited=others), league_id)


def _rematch_lobby(call: Call, game_id: int) -> Table | None:
    for table in call.tables.in_server(call.guild_id):
        state = table.snapshot.state
        if state.stage is Stage.LOBBY and state.rematch_of == game_id:
            return table
    return None


async def _invite(call: Call, table: Table) -> None:
    """The lobby names them too, so a ping that fails is not missed much."""
    absent = [user_id for user_id in table.snapshot.state.invited if not call.tables.seating(call.guild_id, user_id)]
    if wanted := await wanting_pings(call, absent):
        snapshot = table.snapshot
        screen = invitation_screen(snapshot.setup, snapshot.state, tuple(wanted))
        await call_to_lobby(call.app, snapshot, screen, f"invitation/{call.interaction.id}")


async def _open_lobby(call: Call, setup: Setup, state: TableState, league_id: int) -> Table:
    state = replace(state, league=await call.app.league_desk.terms_for_host(call, league_id))
    call.tables.require_free(call.guild_id, call.user_id)
    call.tables.require_room(call.guild_id)
    require_patience(call)
    setup = replace(setup, opened_after=call.interaction.id)
    return await call.tables.open_lobby(setup, replace(state, seats=(person_of(call),)))


async def _announce(call: Call, table: Table) -> None:
    panel = call.panel(table)
    setup = table.snapshot.setup
    state = table.snapshot.state
    has_own_thread = setup.channel_id != call.channel_id  # the channel was full
    message_id = None
    try:
        await panel.expect(call)
        if has_own_thread:
            await call.reply(moved_screen(setup), public=True)
        elif not call.answered:  # else it was slow, and what follows a deferral is private
            lobby = lobby_screen(setup, state, call.app.offers, call.services.settings.program)
            message_id = await call.reply(lobby, public=True)
    finally:
        call.app.presenters.of(table).board.adopt(message_id, state)
    await panel.open(call)  # so that the host's hand appears when others fill the table
    if has_own_thread:
        snapshot = table.snapshot
        screen = thread_call_screen(snapshot.setup, snapshot.state, [call.user_id])
        await call_to_lobby(call.app, snapshot, screen, f"thread/{call.interaction.id}")


def pressed_lobby(call: Call, game_id: int) -> Table:
    table = call.tables.get(call.guild_id, game_id)
    message = call.interaction.message
    is_lobby = message and message.flags.components_v2 and not message.flags.ephemeral
    if message and is_lobby and table.snapshot.state.stage is Stage.LOBBY and _has_start_button(call, game_id):
        call.app.presenters.of(table).board.disown(message.id)
    return table


def _has_start_button(call: Call, game_id: int) -> bool:
    parts: list[object] = list(call.interaction.message.components) if call.interaction.message else []
    for part in parts:
        parts += getattr(part, "children", ())
    return any(getattr(part, "custom_id", "").split(":")[:2] == [Start.kind, str(game_id)] for part in parts)


@routes.pressed(Join)
async def join(call: Call, button: Join) -> None:
    """It also accepts changed terms. The answer is the player's panel, which comes alive when the game starts."""
    call.defer_late()
    table = pressed_lobby(call, button.game_id)
    if await offer_takeover(call, table):
        return
    async with call.tables.seating_lock(call.guild_id):
        call.tables.require_free(call.guild_id, call.user_id, apart_from=table)
        if league := table.snapshot.state.league:
            await call.app.league_desk.require_admitted(call, league)
        await call.tables.seat(table, person_of(call), call.role_ids, button.terms_key)
    await call.panel(table).open(call)


@routes.pressed(Start)
async def begin(call: Call, button: Start) -> None:
    call.defer_late()
    table = pressed_lobby(call, button.game_id)
    lacks_panel = table.snapshot.state.seat_of(call.user_id) is not None and not call.panel(table).is_live
    if lacks_panel:  # only an answered press can bring one, so the game does not start on a press that fails
        await call.panel(table).open(call)
        if not call.panel(table).is_live:
            return
    await table.start(call.user_id, button.terms_key)
    if not lacks_panel:
        await call.panel(table).open(call)


@routes.pressed(ChooseLevel)
async def choose_level(call: Call, button: ChooseLevel) -> None:
    table = pressed_lobby(call, button.game_id)
    snapshot = table.snapshot
    if snapshot.state.stage is Stage.LOBBY and snapshot.state.seat_of(call.user_id) is None:
        raise RefusalError("join_first")
    offered = level_options(snapshot.setup, snapshot.state, call.services.settings.program)
    if call.choice not in [option.value for option in offered]:
        raise RefusalError("unknown_button")
    ask_to_accept(call, table, await table.amend(call.user_id, level=call.choice))


@routes.pressed(LeaveLobby)
async def leave(call: Call, button: LeaveLobby) -> None:
    table = pressed_lobby(call, button.game_id)
    was_seated = table.snapshot.state.seat_of(call.user_id) is not None
    await table.leave_lobby(call.user_id)
    await call.reply(Screen(call.say("lobby.left" if was_seated else "lobby.declined")))


@routes.pressed(CancelLobby)
async def cancel(call: Call, button: CancelLobby) -> None:
    await pressed_lobby(call, button.game_id).cancel(call.user_id, is_moderator=call.is_moderator)
