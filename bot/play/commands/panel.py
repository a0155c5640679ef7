"""Opening the private panel, and the presses on it that make no move."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace

from bot.base.errors import RefusalError
from bot.base.workers import Urgency
from bot.chat.message import Screen
from bot.chat.routing import Routes
from bot.play.buttons import (
    Adjourn,
    Arrange,
    ChangeSeat,
    ChooseDisplay,
    Hint,
    MyHand,
    React,
    SetLook,
    SetSwitch,
    ShowPicture,
    ShowRules,
    TurnPanel,
)
from bot.play.call import Call
from bot.play.commands.takeover import offer_takeover
from bot.play.displays import switches_for
from bot.play.panel.presenter import PanelPresenter
from bot.play.panel.screens.scene import Draft
from bot.play.preferring import save_preferences
from bot.play.resuming import resume
from bot.tables.state import Stage
from bot.tables.switches import open_to
from bot.tables.table import Table
from engine.coach import advise

routes = Routes()


@routes.command("hand")
async def hand(call: Call) -> None:
    tables = call.tables
    if table := tables.seating(call.guild_id, call.user_id) or tables.private_game(call.guild_id, call.user_id):
        await my_hand(call, MyHand(table.snapshot.setup.id))
    else:
        await call.reply(Screen(call.say("refused.no_table"), [offer(call.say) for offer in call.app.offers.own_games]))


@routes.pressed(MyHand)
async def my_hand(call: Call, button: MyHand) -> None:
    call.defer_late()
    table = await call.tables.get_own(call.guild_id, button.game_id, call.user_id)
    if table.snapshot.state.seat_of(call.user_id) is None:
        if await offer_takeover(call, table):
            return
        raise RefusalError("no_seat")
    panel = call.panel(table)
    panel.draft = replace(panel.draft, page="", note="")
    try:
        await resume(call, table)
    except RefusalError as refusal:  # the hand can be shown even while the game cannot go on
        if table.snapshot.state.is_saved:
            panel.draft = replace(panel.current_draft(), note=call.explain(refusal))
    await panel.open(call)


async def own_panel(call: Call, game_id: int, seat: int | None = None) -> PanelPresenter:
    table = await call.tables.get_own(call.guild_id, game_id, call.user_id)
    own = table.snapshot.state.seat_of(call.user_id)
    if own is None or seat not in (None, own):
        raise RefusalError("no_seat")
    if table.snapshot.state.stage is Stage.LOBBY:
        raise RefusalError("not_started")
    return call.panel(table)


@contextlib.asynccontextmanager
async def on_panel(call: Call, game_id: int, seat: int | None = None) -> AsyncIterator[PanelPresenter]:
    """Redraws the panel after the block; a refusal is written on the panel, not in a message that would push it up."""
    panel = await own_panel(call, game_id, seat)
    await _come_back(call, panel.table)
    panel.draft = replace(panel.current_draft(), note="")
    try:
        yield panel
    except RefusalError as refusal:
        panel.draft = replace(panel.current_draft(), note=call.explain(refusal))
    await panel.answer_press(call)


async def _come_back(call: Call, table: Table) -> None:
    """Any press on a panel takes the seat back from the substitute."""
    state = table.snapshot.state
    seat = state.seat_of(call.user_id)
    if seat is not None and state.people[seat].away:
        with contextlib.suppress(RefusalError):  # a page can be turned even while nothing can be saved
            await table.take_seat(call.user_id)


async def _come_back_for_rules(call: Call, button: ShowRules) -> None:
    """The public table has this button too, for anyone."""
    message = call.interaction.message
    table = call.tables.seating(call.guild_id, call.user_id)
    if message and message.flags.ephemeral and table and table.snapshot.setup.id == button.game_id:
        await _come_back(call, table)


routes.guard(ShowRules, _come_back_for_rules)


@routes.pressed(Hint)
async def hint(call: Call, button: Hint) -> None:
    async with on_panel(call, button.game_id) as panel:
        if not panel.table.snapshot.setup.hints:
            raise RefusalError("no_hints")
        if (draft := panel.current_draft()).advice:
            panel.draft = replace(draft, numbers=not draft.numbers)
            return
        async with call.services.table_work.turn(Urgency.TURN) as work:
            if not (scene := panel.scene()) or not scene.moves:
                raise RefusalError("nothing_to_decide")
            ranked = await work(advise, scene.view, scene.moves)
        if scene.number == panel.table.snapshot.number:
            best = [advice for advice in ranked if advice.move in open_to(scene.person, scene.moves)]
            panel.draft = replace(panel.current_draft(), advice=tuple(best))


@routes.pressed(SetSwitch)
async def switch(call: Call, button: SetSwitch) -> None:
    async with on_panel(call, button.game_id) as panel:
        await panel.table.switch(call.user_id, button.name, on=button.on)
        panel.draft = replace(panel.draft, page="")


@routes.pressed(SetLook)
async def look(call: Call, button: SetLook) -> None:
    async with on_panel(call, button.game_id):
        await save_preferences(call, **{button.name: button.on})


@routes.pressed(ChooseDisplay)
async def display(call: Call, button: ChooseDisplay) -> None:
    async with on_panel(call, button.game_id) as panel:
        await save_preferences(call, **switches_for(call.choice))
        panel.draft = replace(panel.draft, page="")


@routes.pressed(React)
async def react(call: Call, button: React) -> None:
    async with on_panel(call, button.game_id) as panel:
        await panel.table.react(call.user_id, button.reaction)


@routes.pressed(ShowPicture)
async def picture(call: Call, button: ShowPicture) -> None:
    """With the data saver on."""
    async with on_panel(call, button.game_id) as panel:
        panel.draft = replace(panel.draft, picture=button.on)


@routes.pressed(TurnPanel)
async def page(call: Call, button: TurnPanel) -> None:
    async with on_panel(call, button.game_id) as panel:
        lifts_tiles = "arrange" in (button.page, panel.draft.page)
        panel.draft = replace(panel.draft, page=button.page, picked=() if lifts_tiles else panel.draft.picked)


@routes.pressed(Arrange)
async def arrange(call: Call, button: Arrange) -> None:
    """The first tap lifts a tile, and the second puts it in the tapped place, even if the panel had yet to show it."""
    async with on_panel(call, button.game_id) as panel:
        picked = panel.draft.picked if panel.draft.page == "arrange" else ()
        if button.lifted is not None and picked != (button.lifted,):
            raise RefusalError("stale")
        panel.draft = Draft(panel.draft.number, picked=() if picked else (button.place,), page="arrange")
        if picked:
            await panel.table.move_tile(call.user_id, picked[0], button.place)


@routes.pressed(ChangeSeat)
async def seat(call: Call, button: ChangeSeat) -> None:
    if button.action == "leave":
        table = await call.tables.get_own(call.guild_id, button.game_id, call.user_id)
        await table.leave(call.user_id)
        call.panel(table).let_go()
        await call.update(Screen(call.say("panel.left")))
        return
    async with on_panel(call, button.game_id) as panel:
        panel.draft = Draft()
        if button.action == "away":
            await panel.table.step_away(call.user_id)
        else:
            await resume(call, panel.table)


@routes.pressed(Adjourn)
async def adjourn(call: Call, button: Adjourn) -> None:
    async with on_panel(call, button.game_id) as panel:
        panel.draft = replace(panel.draft, page="")
        await panel.table.vote_to_adjourn(call.user_id, agrees=button.agrees)
