"""The day's board, and playing the day's deal."""

from datetime import date

from bot.base.calendar import day_of, start_of
from bot.base.errors import RefusalError
from bot.base.store.database import Transaction
from bot.chat.routing import Routes
from bot.features.daily.buttons import OpenDeal, PlayDeal, ShareDeal, TurnDeal
from bot.features.daily.dealing import todays_deal
from bot.features.daily.par import Pars
from bot.features.daily.private_games import start_private
from bot.features.daily.screens.board import BoardPage, Progress, board_screen, share_line
from bot.features.daily.standings import ONE_DAY, load_standings
from bot.features.daily.store import deals, tries
from bot.features.daily.store.deals import Deal
from bot.features.daily.store.tries import Try
from bot.play.buttons import MyHand
from bot.play.call import Call
from bot.play.commands.panel import my_hand
from bot.play.pages import show, turn
from bot.play.sharing import share

DAYS_TO_FINISH = 2  # the deal's own, and the next

routes = Routes()


@routes.command("daily")
async def daily(call: Call) -> None:
    await show(call, board_screen, await board_page(call, today_of(call)))


@routes.pressed(OpenDeal)
async def open_deal(call: Call, button: OpenDeal) -> None:
    await show(call, board_screen, await board_page(call, today_of(call)))


@routes.pressed(TurnDeal)
async def turn_day(call: Call, button: TurnDeal) -> None:
    await turn(call, board_screen, await board_page(call, button.day))


@routes.pressed(PlayDeal)
async def play(call: Call, button: PlayDeal) -> None:
    """Begins the person's one try, or goes on with it."""
    call.defer_late()
    async with call.tables.seating_lock(call.guild_id):
        if own := await tries.of_person(call.services.database, call.guild_id, call.user_id, button.day):
            if not own.is_open:
                raise RefusalError("deal_tried")
            game_id = own.game_id
        else:
            game_id = await _begin(call, button.day)
    await my_hand(call, MyHand(game_id))


async def _begin(call: Call, day: date) -> int:
    if day != today_of(call):
        raise RefusalError("deal_over")
    deal = await todays_deal(call.services, call.guild_id, day)
    if await tries.is_spent(call.services.database, deal, call.user_id):
        raise RefusalError("deal_tried")

    async def note(transaction: Transaction, game_id: int) -> None:
        await tries.add(transaction, deal, call.user_id, game_id)

    kept_until = start_of(day + DAYS_TO_FINISH * ONE_DAY, call.server.time_zone)
    game_id = await start_private(call, deal.rules, deal.script, note, kept_until=kept_until, hints=False)
    if deal.par is None:
        call.services.spawn(call.app.chores.attempt(call.app.get(Pars).settle(deal)))
    return game_id


@routes.pressed(ShareDeal)
async def share_result(call: Call, button: ShareDeal) -> None:
    deal, _ = await finished_try(call, button.day)
    await share(call, share_line(await load_standings(call.app, deal, call.user_id), call.say_publicly))


def today_of(call: Call) -> date:
    return day_of(call.at, call.server.time_zone)


async def finished_try(call: Call, day: date) -> tuple[Deal, Try]:
    """The caller's. Whatever shows more of a deal than its totals must come through here."""
    own = await tries.of_person(call.services.database, call.guild_id, call.user_id, day)
    if not own or own.points is None:
        raise RefusalError("deal_unfinished")
    return await deals.by_id(call.services.database, own.deal_id), own


async def board_page(call: Call, day: date) -> BoardPage:
    database = call.services.database
    today = today_of(call)
    if day == today:
        async with call.tables.seating_lock(call.guild_id):
            await todays_deal(call.services, call.guild_id, today)
    if not (deal := await deals.shown_to(database, call.guild_id, day, call.user_id)):
        raise RefusalError("deal_unknown")
    yesterday = await tries.of_person(database, call.guild_id, call.user_id, today - ONE_DAY)
    return BoardPage(
        standings=await load_standings(call.app, deal, call.user_id),
        cards=deal.cards,
        progress=await _progress(call, deal),
        today=today,
        next_deal_at=start_of(today + ONE_DAY, call.server.time_zone),
        day_before=await deals.day_before(database, call.guild_id, day),
        yesterday_is_open=bool(yesterday and yesterday.is_open),
    )


async def _progress(call: Call, deal: Deal) -> Progress:
    database = call.services.database
    if own := await tries.of_person(database, call.guild_id, call.user_id, deal.day):
        if own.points is not None:
            return "finished"
        return "begun" if own.is_open else "spent"
    if await tries.is_spent(database, deal, call.user_id):
        return "spent"
    return "new" if deal.day == today_of(call) else "missed"
