"""A person asks for a computer player's seat, and the players answer."""

from dataclasses import replace

from bot.club import ledger
from bot.commands.call import Call
from bot.commands.options import person_of, require_patience
from bot.commands.routing import pressed
from bot.errors import RefusalError
from bot.message import Screen
from bot.screens.guests import asked_screen, offer_screen, request_screen
from bot.tables import admission
from bot.tables.change import TableChange
from bot.tables.runner import Runner
from bot.tables.state import SeatRequest, Stage


async def offer_takeover(call: Call, runner: Runner) -> bool:
    """To someone with no seat who wants one. Returns whether there was anything to offer."""
    setup = runner.snapshot.setup
    state = runner.snapshot.state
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


@pressed("takeover")
async def ask_or_withdraw(call: Call, game_id: int, action: str) -> None:
    runner = call.tables.get(call.guild_id, game_id)
    message = call.interaction.message
    if action not in ("ask", "withdraw") or not (message and message.flags.ephemeral):
        raise RefusalError("unknown_button")
    await (_ask if action == "ask" else _withdraw)(call, runner)


async def _ask(call: Call, runner: Runner) -> None:
    call.tables.require_free(call.guild_id, call.user_id)
    badges = await ledger.badges(call.services, runner.snapshot.setup, [call.user_id])
    request = SeatRequest(replace(person_of(call), badge=badges[call.user_id]), unposted=True)
    async with runner.change() as change:
        if earlier := change.state.request_of(call.user_id):
            raise RefusalError("takeover_declined" if earlier.status == "declined" else "takeover_asked")
        if not admission.can_take_over(change.setup, change.state, call.user_id):
            raise RefusalError("no_spare_seat")
        admission.require_welcome(change.state, call.user_id, call.role_ids)
        require_patience(call)
        change.state = admission.with_request(change.state, request)
        change.set(requests_made=change.state.requests_made + 1)
    await call.update(asked_screen(runner.snapshot.setup, call.say))
    await call.panel(runner).await_seat(call)


async def _withdraw(call: Call, runner: Runner) -> None:
    async with runner.change() as change:
        if change.state.seat_of(call.user_id) is not None:
            raise RefusalError("takeover_seated")
        change.state = admission.with_request_withdrawn(change.state, call.user_id)
    await call.update(Screen(call.say("takeover.withdrawn")))


@pressed("takeover-answer")
async def answer(call: Call, game_id: int, user_id: int, agrees: int) -> None:
    runner = call.tables.get(call.guild_id, game_id)
    async with call.tables.seating_lock(call.guild_id), runner.change() as change:
        change.require(Stage.PLAYING)
        change.seat_of(call.user_id)
        request = change.state.request_of(user_id)
        if not request or request.status != "asked":
            raise RefusalError("takeover_settled")
        request = _agreed(call, change, request) if agrees else replace(request, status="declined")
        change.state = admission.with_request(change.state, request)
    await call.update(request_screen(runner.snapshot.setup, runner.snapshot.state, request, ()))


def _agreed(call: Call, change: TableChange, request: SeatRequest) -> SeatRequest:
    if not admission.spare_seats(change.state):
        raise RefusalError("no_spare_seat")
    if not call.tables.is_free(call.guild_id, request.person.user_id):
        raise RefusalError("takeover_elsewhere", user=request.person.user_id)
    request = replace(request, agreed=tuple({*request.agreed, call.user_id}))
    return request if admission.yet_to_agree(change.state, request) else replace(request, status="granted")
