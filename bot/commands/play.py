"""Opening the private panel, and the presses on it."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any

from bot.chat.call import Call
from bot.chat.routing import command, pressed, whole
from bot.chat.screen import Screen
from bot.errors import RefusalError
from bot.screens.moves import EXCHANGED
from bot.screens.panel import LOOKS
from bot.screens.scene import Draft, arranged
from bot.tables.sitting import Stage
from bot.tables.table import Table
from bot.tables.timing import open_to
from bot.workshop import Urgency
from engine.coach import advise

HINTS = 3


@command("hand")
async def hand(call: Call) -> None:
    if not (table := call.hall.seating(call.guild_id, call.user_id)):
        raise RefusalError("no_table")
    await my_hand(call, table.setup.id)


@pressed("hand")
async def my_hand(call: Call, game_id: int) -> None:
    table = call.hall.get(call.guild_id, game_id)
    if table.sitting.seat_of(call.user_id) is None:
        raise RefusalError("no_seat")
    panel = table.panel(call.user_id)
    panel.draft = replace(panel.draft, page="", note="")
    with contextlib.suppress(RefusalError):  # the hand can be shown even while nothing can be saved
        await _take_seat(call, table)
    await panel.open(call)


async def _take_seat(call: Call, table: Table) -> None:
    seat = table.sitting.seat_of(call.user_id)
    if seat is not None and (table.sitting.pause or table.sitting.people[seat].away):
        async with table.runner.change() as change:
            change.come_back(change.seat_of(call.user_id))
            change.unpause()  # if the channel is still closed to the bot, its next message pauses the table again


@contextlib.asynccontextmanager
async def _on_panel(call: Call, game_id: int, seat: int | None = None) -> AsyncIterator[Table]:
    """Redraws the panel after the block; a refusal is written on the panel, not in a message that would push it up."""
    table = call.hall.get(call.guild_id, game_id)
    own = table.sitting.seat_of(call.user_id)
    if own is None or seat not in (None, own):
        raise RefusalError("no_seat")
    if table.sitting.stage is Stage.LOBBY:
        raise RefusalError("not_started")
    panel = table.panel(call.user_id)
    panel.draft = replace(panel.current_draft(), note="")
    try:
        yield table
    except RefusalError as refusal:
        panel.draft = replace(panel.current_draft(), note=call.explain(refusal))
    await panel.refresh(call)


@pressed("move")
async def move(call: Call, game_id: int, seat: int, number: int, action: str, detail: str = "", slot: str = "") -> None:
    """`slot` only keeps the ids of like tiles apart."""
    async with _on_panel(call, game_id, seat) as table:
        panel = table.panel(call.user_id)
        if action in ("play", "next"):
            await _take_seat(call, table)
            async with table.runner.change() as change:
                change.press(change.seat_of(call.user_id), number, whole(detail) if action == "play" else None)
            panel.draft = Draft()
        elif number != table.runner.number or table.sitting.has_answered(seat):
            raise RefusalError("stale")
        elif action == "verb":
            panel.draft = Draft(number, verb=detail, advice=panel.draft.advice)
        elif action == "pick":
            picked = tuple(dict.fromkeys(whole(place) for place in detail.split(".") if place))
            panel.draft = Draft(number, picked=picked[:EXCHANGED], advice=panel.draft.advice)
        else:
            raise RefusalError("unknown_button")


@pressed("hint")
async def hint(call: Call, game_id: int) -> None:
    async with _on_panel(call, game_id) as table:
        if not table.setup.hints:
            raise RefusalError("no_hints")
        panel = table.panel(call.user_id)
        async with call.services.workshop.turn(Urgency.TURN) as work:
            if not (scene := panel.scene()) or not scene.moves:
                raise RefusalError("nothing_to_decide")
            ranked = await work(advise, scene.view.snapshot(), scene.moves)
        if scene.number == table.runner.number:
            best = [advice for advice in ranked if advice.move in open_to(scene.person, scene.moves)]
            panel.draft = replace(panel.current_draft(), advice=tuple(best[:HINTS]))


@pressed("switch")
async def switch(call: Call, game_id: int, name: str, on: int) -> None:
    async with _on_panel(call, game_id) as table, table.runner.change() as change:
        seat = change.seat_of(call.user_id)
        change.come_back(seat)
        if name in ("auto_win", "no_calls", "auto_discard"):
            change.update(seat, **{name: bool(on)})
            table.panel(call.user_id).draft = Draft()
        elif name != "slam":
            raise RefusalError("unknown_button")
        elif change.sitting.people[seat].slam == "used":
            raise RefusalError("slam_used")
        else:
            change.update(seat, slam="armed" if on else "ready")
            table.panel(call.user_id).draft = Draft()


@pressed("look")
async def look(call: Call, game_id: int, name: str, on: int) -> None:
    if name not in LOOKS:
        raise RefusalError("unknown_button")
    async with _on_panel(call, game_id) as table:
        changes: dict[str, Any] = {name: bool(on)}
        chosen = replace(call.preferences, **changes)
        await call.services.choices.set_preferences(call.guild_id, call.user_id, chosen)
        call.preferences, panel = chosen, table.panel(call.user_id)
        panel.draft = replace(panel.draft, picked=())


@pressed("page")
async def page(call: Call, game_id: int, name: str) -> None:
    async with _on_panel(call, game_id) as table:
        table.panel(call.user_id).draft = Draft(table.runner.number, page=name)


@pressed("arrange")
async def arrange(call: Call, game_id: int, place: int, lifted: str) -> None:
    """The first tap lifts a tile, and the second puts it in the tapped place."""
    async with _on_panel(call, game_id) as table:
        panel = table.panel(call.user_id)
        if not lifted:
            panel.draft = Draft(table.runner.number, picked=(place,), page="arrange")
            return
        async with table.runner.change() as change:
            seat = change.seat_of(call.user_id)
            tiles = arranged(table.runner.view(seat), change.sitting.people[seat].order)
            if panel.draft.picked != (whole(lifted),) or whole(lifted) >= len(tiles):
                raise RefusalError("stale")
            tiles.insert(place, tiles.pop(whole(lifted)))
            change.update(seat, order=tuple(tiles))
            panel.draft = Draft(table.runner.number, page="arrange")


@pressed("seat")
async def seat(call: Call, game_id: int, action: str) -> None:
    if action == "leave":
        table = call.hall.get(call.guild_id, game_id)
        async with table.runner.change() as change:
            change.leave(change.seat_of(call.user_id))
        await call.update(Screen(call.say("panel.left")))
        return
    async with _on_panel(call, game_id) as table:
        table.panel(call.user_id).draft = Draft()
        if action == "away":
            async with table.runner.change() as change:
                change.step_away(change.seat_of(call.user_id))
        else:
            await _take_seat(call, table)
