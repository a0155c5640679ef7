"""Opening a table and gathering at it."""

from dataclasses import replace

from discord import app_commands

from bot.chat.call import Call
from bot.chat.routing import command, pressed
from bot.chat.screen import Screen
from bot.club import ledger
from bot.commands.options import CLOCK_CHOICES, LENGTHS, RulesName, complete_rules, person_of, require_table_room
from bot.errors import RefusalError
from bot.screens.lobby import LEVELS, lobby_screen
from bot.store.games import setup_from
from bot.tables.change import Change
from bot.tables.sitting import Closing, Setup, Stage
from bot.tables.table import Table
from engine.rules import Length
from engine.variants.mix import compose


@app_commands.autocomplete(rules=complete_rules)
@app_commands.choices(length=LENGTHS, clock=CLOCK_CHOICES)
@command("start")
async def start(
    call: Call, rules: RulesName | None = None, length: str | None = None, clock: str | None = None, hints: bool = False
) -> None:
    chosen = compose(rules or call.server.rules, Length(length) if length else None)
    language = call.say_publicly.language
    setup = Setup(call.guild_id, call.channel_id, chosen, clock or call.server.clock, language, call.at, hints)
    require_table_room(call)
    async with call.hall.door(call.guild_id):
        table = await call.hall.open_lobby(setup, person_of(call))
    await _announce(call, table)


@pressed("rematch")
async def rematch(call: Call, game_id: int) -> None:
    """The first press opens a lobby like the old one, and later presses join it."""
    query = "SELECT * FROM games WHERE id = ? AND guild_id = ? AND stage = 'finished'"
    if not (rows := await call.services.database.read(query, game_id, call.guild_id)):
        raise RefusalError("table_over")
    require_table_room(call)
    setup = replace(setup_from(rows[0]), opened_at=call.at, language=call.say_publicly.language, tournament_id=None)
    async with call.hall.door(call.guild_id):
        lobbies = (table for table in call.hall.in_server(call.guild_id) if table.sitting.stage is Stage.LOBBY)
        waiting = next((table for table in lobbies if table.sitting.rematch_of == game_id), None)
        table = waiting or await call.hall.open_lobby(setup, person_of(call), rematch_of=game_id)
    await (join(call, table.setup.id) if waiting else _announce(call, table))


async def _announce(call: Call, table: Table) -> None:
    shown, message_id = table.sitting, None
    try:
        if not call.answered:  # else it was slow, and what follows a deferral is private
            message_id = await call.reply(lobby_screen(table.setup, shown), public=True)
    finally:
        table.board.adopt(message_id, shown)
    await table.panel(call.user_id).open(call)  # so that the host's hand appears when others fill the table


@pressed("join")
async def join(call: Call, game_id: int) -> None:
    """The answer is the player's panel, which comes alive when the game starts."""
    table = call.hall.get(call.guild_id, game_id)
    async with call.hall.door(call.guild_id):
        call.hall.require_free(call.guild_id, call.user_id, apart_from=table)
        async with table.runner.change() as change:
            change.join(person_of(call))
            if change.sitting.stage is Stage.LOBBY and len(change.sitting.seats) == table.setup.rules.seats:
                await _begin(call, change)
    await table.panel(call.user_id).open(call)


@pressed("start")
async def begin(call: Call, game_id: int) -> None:
    """Anyone seated may, so that an absent host holds nobody up."""
    table = call.hall.get(call.guild_id, game_id)
    async with table.runner.change() as change:
        if change.sitting.seat_of(call.user_id) is None:
            change.require(Stage.LOBBY)
            raise RefusalError("join_first")
        if change.sitting.stage is Stage.LOBBY:
            await _begin(call, change)
    await table.panel(call.user_id).open(call)


async def _begin(call: Call, change: Change) -> None:
    user_ids = [person.user_id for person in change.sitting.people.values()]
    change.unpause()
    change.start(await ledger.badges(call.services, change.setup, user_ids))


@pressed("level")
async def choose_level(call: Call, game_id: int) -> None:
    if len(call.values) != 1 or call.values[0] not in LEVELS:
        raise RefusalError("unknown_button")
    async with call.hall.get(call.guild_id, game_id).runner.change() as change:
        change.require(Stage.LOBBY)
        if change.sitting.seat_of(call.user_id) is None:
            raise RefusalError("join_first")
        change.set(level=call.values[0])


@pressed("leave")
async def leave(call: Call, game_id: int) -> None:
    table = call.hall.get(call.guild_id, game_id)
    async with table.runner.change() as change:
        change.require(Stage.LOBBY)
        change.leave(change.seat_of(call.user_id))
    table.panel(call.user_id).discard()
    await call.reply(Screen(call.say("lobby.left")))


@pressed("cancel")
async def cancel(call: Call, game_id: int) -> None:
    async with call.hall.get(call.guild_id, game_id).runner.change() as change:
        change.require(Stage.LOBBY)
        if change.sitting.seat_of(call.user_id) != 0 and not call.is_moderator:
            raise RefusalError("host_only")
        change.close(Closing.CANCELLED)
