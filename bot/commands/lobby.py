"""Opening a table and gathering at it."""

import math
from dataclasses import replace

from discord import app_commands

from bot.club import ledger
from bot.commands.call import Call
from bot.commands.league_lobby import league_if_named, require_admitted, rules_under, terms_for_host
from bot.commands.league_options import ShortName, complete_league
from bot.commands.options import (
    LENGTHS,
    TABLE_CLOCK_CHOICES,
    WATCH_CHOICES,
    RulesName,
    complete_rules,
    is_broadcast,
    person_of,
    require_patience,
    require_table_room,
    wanting_pings,
)
from bot.commands.routing import command, pressed
from bot.commands.rules_editor import amending
from bot.commands.takeover import offer_takeover
from bot.errors import RefusalError
from bot.message import Screen, mentions
from bot.screens.board import PAUSES_OFF
from bot.screens.guests import moved_screen, thread_call_screen
from bot.screens.lobbies import invitation_screen, level_options, lobby_screen
from bot.store import history, leagues
from bot.store.games import Setup
from bot.store.leagues import League
from bot.tables.admission import require_unreserved, require_welcome, reserved_until, still_expected
from bot.tables.change import TableChange
from bot.tables.runner import Runner
from bot.tables.state import DEFAULT_LEVEL, EASY_LEVEL, Closing, Stage, TableState
from bot.tables.terms import yet_to_accept
from bot.tables.time_limits import NO_CLOCK
from engine.rules import Length
from engine.variants.mix import compose


@app_commands.autocomplete(rules=complete_rules, league=complete_league)
@app_commands.choices(length=LENGTHS, clock=TABLE_CLOCK_CHOICES, watch=WATCH_CHOICES)
@command("start")
async def start(
    call: Call,
    rules: RulesName | None = None,
    length: str | None = None,
    clock: str | None = None,
    hints: bool = False,
    pauses: bool = True,
    watch: str | None = None,
    league: ShortName | None = None,
) -> None:
    counts_for = await league_if_named(call, league)
    chosen, saved_as = await rules_under(call, counts_for, rules, length)
    language = call.say_publicly.language
    setup = Setup(call.guild_id, call.channel_id, chosen, clock or call.server.clock, language, call.at, hints)
    setup = replace(setup, saved_as=saved_as, broadcast=is_broadcast(call, watch))
    require_table_room(call)
    async with call.tables.seating_lock(call.guild_id):
        runner = await _open_lobby(call, setup, TableState(pauses=pauses), counts_for)
    await _announce(call, runner)


@pressed("practice")
async def practice(call: Call) -> None:
    """A newcomer's first table: one hand of the usual rules, with hints, easy computers and no clock."""
    call.defer_late()
    rules = compose(length=Length.HAND)
    setup = Setup(call.guild_id, call.channel_id, rules, NO_CLOCK, call.say_publicly.language, call.at, hints=True)
    require_table_room(call)
    async with call.tables.seating_lock(call.guild_id):
        runner = await _open_lobby(call, setup, TableState(level=EASY_LEVEL))
    await _announce(call, runner)


@pressed("rematch")
async def rematch(
    call: Call, game_id: int, league_id: int = 0, role_id: int = 0, invited_only: int = 0, pauses: int = 0
) -> None:
    """The first press opens a lobby like the old one and invites its players. Later presses join it."""
    call.defer_late()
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
        role_id=role_id,
        invited_only=bool(invited_only),
        pauses=pauses != PAUSES_OFF,
    )
    async with call.tables.seating_lock(call.guild_id):
        waiting = _rematch_lobby(call, game_id)
        runner = waiting or await _open_rematch(call, setup, state, league_id)
    if waiting:
        await join(call, runner.snapshot.setup.id)
        return
    await _announce(call, runner)
    await _invite(call, runner)


async def _open_rematch(call: Call, setup: Setup, state: TableState, league_id: int) -> Runner:
    require_welcome(state, call.user_id, call.role_ids)
    others = tuple(user_id for user_id in state.invited if user_id != call.user_id)
    league = await leagues.find(call.services.database, call.guild_id, league_id)
    return await _open_lobby(call, setup, replace(state, invited=others), league)


def _rematch_lobby(call: Call, game_id: int) -> Runner | None:
    for runner in call.tables.in_server(call.guild_id):
        state = runner.snapshot.state
        if state.stage is Stage.LOBBY and state.rematch_of == game_id:
            return runner
    return None


async def _invite(call: Call, runner: Runner) -> None:
    """The lobby names them too, so a ping that fails is not missed much."""
    setup = runner.snapshot.setup
    absent = [user_id for user_id in runner.snapshot.state.invited if not call.tables.seating(call.guild_id, user_id)]
    if wanted := await wanting_pings(call, absent):
        screen = invitation_screen(setup, runner.snapshot.state, tuple(wanted))
        await call.bot.announcer.ping(setup.channel_id, screen, f"invitation/{call.interaction.id}")


async def _open_lobby(call: Call, setup: Setup, state: TableState, league: League | None = None) -> Runner:
    state = replace(state, league=await terms_for_host(call, league))
    call.tables.require_free(call.guild_id, call.user_id)
    call.tables.require_room(call.guild_id)
    require_patience(call)
    setup = replace(setup, opened_after=call.interaction.id)
    return await call.tables.open_lobby(setup, replace(state, seats=(person_of(call),)))


async def _announce(call: Call, runner: Runner) -> None:
    panel = call.panel(runner)
    setup = runner.snapshot.setup
    state = runner.snapshot.state
    has_own_thread = setup.channel_id != call.channel_id  # the channel was full
    message_id = None
    try:
        await panel.expect(call)
        if has_own_thread:
            await call.reply(moved_screen(setup), public=True)
        elif not call.answered:  # else it was slow, and what follows a deferral is private
            message_id = await call.reply(lobby_screen(setup, state, call.services.settings.program), public=True)
    finally:
        call.bot.presenters.of(runner).board.adopt(message_id, state)
    await panel.open(call)  # so that the host's hand appears when others fill the table
    if has_own_thread:
        screen = thread_call_screen(setup, state, [call.user_id])
        await call.bot.announcer.ping(setup.channel_id, screen, f"thread/{call.interaction.id}")


def pressed_lobby(call: Call, game_id: int) -> Runner:
    runner = call.tables.get(call.guild_id, game_id)
    message = call.interaction.message
    is_lobby = message and message.flags.components_v2 and not message.flags.ephemeral
    if message and is_lobby and runner.snapshot.state.stage is Stage.LOBBY and _has_start_button(call, game_id):
        call.bot.presenters.of(runner).board.disown(message.id)
    return runner


def _has_start_button(call: Call, game_id: int) -> bool:
    parts: list[object] = list(call.interaction.message.components) if call.interaction.message else []
    for part in parts:
        parts += getattr(part, "children", ())
    return any(getattr(part, "custom_id", "").split(":")[:2] == ["start", str(game_id)] for part in parts)


@pressed("join")
async def join(call: Call, game_id: int, terms_key: str = "") -> None:
    """It also accepts changed terms. The answer is the player's panel, which comes alive when the game starts."""
    call.defer_late()
    runner = pressed_lobby(call, game_id)
    if await offer_takeover(call, runner):
        return
    async with call.tables.seating_lock(call.guild_id):
        call.tables.require_free(call.guild_id, call.user_id, apart_from=runner)
        await require_admitted(call, runner.snapshot.state.league)
        async with runner.change() as change:
            require_welcome(change.state, call.user_id, call.role_ids)
            require_unreserved(change.state, change.setup.rules.seats, call.user_id, change.now)
            change.join(person_of(call))
            change.accept(call.user_id, terms_key)
            is_full = change.state.stage is Stage.LOBBY and len(change.state.seats) == change.setup.rules.seats
            if is_full and not yet_to_accept(change.setup, change.state):
                await _begin(call, change)
        await call.tables.release_seats_kept_for(call.guild_id, call.user_id, apart_from=runner)
    await call.panel(runner).open(call)


@pressed("start")
async def begin(call: Call, game_id: int, terms_key: str = "") -> None:
    """Anyone seated may, so that an absent host holds nobody up."""
    call.defer_late()
    runner = pressed_lobby(call, game_id)
    lacks_panel = runner.snapshot.state.seat_of(call.user_id) is not None and not call.panel(runner).is_live
    if lacks_panel:  # only an answered press can bring one, so the game does not start on a press that fails
        await call.panel(runner).open(call)
        if not call.panel(runner).is_live:
            return
    async with runner.change() as change:
        if change.state.seat_of(call.user_id) is None:
            change.require(Stage.LOBBY)
            raise RefusalError("join_first")
        if expected := still_expected(change.state, change.now):
            seconds = math.ceil(reserved_until(change.state) - change.now)
            raise RefusalError("still_expected", who=mentions(expected), seconds=seconds)
        change.accept(call.user_id, terms_key)
        undecided = yet_to_accept(change.setup, change.state) if change.state.stage is Stage.LOBBY else []
        if change.state.stage is Stage.LOBBY and not undecided:
            await _begin(call, change)
    if undecided:  # only now, so that the caller's own acceptance is kept
        raise RefusalError("terms_not_accepted", who=mentions(person.user_id for person in undecided))
    if not lacks_panel:
        await call.panel(runner).open(call)


async def _begin(call: Call, change: TableChange) -> None:
    user_ids = [person.user_id for person in change.state.people.values()]
    change.unpause()
    change.start(await ledger.badges(call.services, change.setup, user_ids), call.server.ranked_people)


@pressed("level")
async def choose_level(call: Call, game_id: int) -> None:
    async with amending(call, pressed_lobby(call, game_id)) as change:
        if change.state.seat_of(call.user_id) is None:
            raise RefusalError("join_first")
        offered = level_options(change.setup, change.state, call.services.settings.program)
        if call.values not in [[option.value] for option in offered]:
            raise RefusalError("unknown_button")
        change.set(level=call.values[0])


@pressed("leave")
async def leave(call: Call, game_id: int) -> None:
    runner = pressed_lobby(call, game_id)
    async with runner.change() as change:
        change.require(Stage.LOBBY)
        if runner in call.tables.keeping_seat_for(call.guild_id, call.user_id):
            change.decline(call.user_id)
        else:
            change.leave(change.seat_of(call.user_id))
    await call.reply(Screen(call.say("lobby.left")))


@pressed("cancel")
async def cancel(call: Call, game_id: int) -> None:
    async with pressed_lobby(call, game_id).change() as change:
        change.require(Stage.LOBBY)
        state = change.state
        is_deserted = not state.people and not still_expected(state, change.now)
        if state.seat_of(call.user_id) != 0 and not call.is_moderator and not is_deserted:
            raise RefusalError("host_only")
        change.close(Closing.CANCELLED)
