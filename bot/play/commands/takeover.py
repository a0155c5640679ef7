"""A person asks for a computer player's seat, and the players answer."""

from bot.chat.message import Screen
from bot.chat.routing import Routes
from bot.play.buttons import AnswerRequest, AskForSeat
from bot.play.call import Call
from bot.play.messages.takeover_screens import asked_screen, offer_screen, request_screen
from bot.play.options import person_of, require_patience
from bot.tables import admission
from bot.tables.table import Table

routes = Routes()


async def offer_takeover(call: Call, table: Table) -> bool:
    """To someone with no seat who wants one. Returns whether there was anything to offer."""
    setup = table.snapshot.setup
    state = table.snapshot.state
    request = state.request_of(call.user_id)
    may_ask = admission.can_take_over(setup, state, call.user_id) and admission.is_welcome(
        state, call.user_id, call.role_ids
    )
    if request and request.status in ("asked", "granted"):
        await call.reply(asked_screen(setup, call.say))
    elif not request and may_ask:
        await call.reply(offer_screen(setup, call.say))
    else:
        return False
    return True


@routes.pressed(AskForSeat)
async def ask_or_withdraw(call: Call, button: AskForSeat) -> None:
    table = call.tables.get(call.guild_id, button.game_id)
    call.private_page()
    if button.action == "ask":
        await _ask(call, table)
    else:
        await table.withdraw_request(call.user_id)
        await call.update(Screen(call.say("takeover.withdrawn")))


async def _ask(call: Call, table: Table) -> None:
    setup = table.snapshot.setup
    call.tables.require_free(call.guild_id, call.user_id)
    admission.require_may_ask(setup, table.snapshot.state, call.user_id, call.role_ids)  # a refusal costs no patience
    require_patience(call)
    await table.ask_for_seat(person_of(call), call.role_ids)
    await call.update(asked_screen(setup, call.say))
    await call.panel(table).await_seat(call)


@routes.pressed(AnswerRequest)
async def answer(call: Call, button: AnswerRequest) -> None:
    table = call.tables.get(call.guild_id, button.game_id)
    async with call.tables.seating_lock(call.guild_id):
        is_free = call.tables.is_free(call.guild_id, button.user_id)
        request = await table.answer_request(call.user_id, button.user_id, agrees=button.agrees, is_free=is_free)
    await call.update(request_screen(table.snapshot.setup, table.snapshot.state, request, ()))
