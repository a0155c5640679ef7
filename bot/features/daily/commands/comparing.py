"""After a private game: its outcome, and setting it beside another's play of the same hands."""

from bot.base.errors import RefusalError
from bot.chat.routing import Routes
from bot.features.daily import standings
from bot.features.daily.buttons import PAR, ChooseRival, Compare
from bot.features.daily.commands.daily import board_page, finished_try
from bot.features.daily.commands.try_hand import show_beside_original
from bot.features.daily.par import Pars
from bot.features.daily.screens.board import board_screen
from bot.features.daily.screens.comparison import Plays, deal_comparison_screen
from bot.features.daily.store import deals, tries
from bot.play.buttons import ShowOutcome
from bot.play.call import Call
from bot.play.pages import show, turn
from bot.tables.store import games

routes = Routes()


@routes.pressed(ShowOutcome)
async def show_outcome(call: Call, button: ShowOutcome) -> None:
    database = call.services.database
    own = await tries.of_game(database, button.game_id)
    if own and own.user_id == call.user_id:
        await show(call, board_screen, await board_page(call, own.day))
    elif (tried := await tries.hand_try(database, button.game_id, call.user_id)) and tried.is_finished:
        await show_beside_original(call, button.game_id, tried)
    else:
        raise RefusalError("unknown_button")


@routes.pressed(ChooseRival)
async def choose_rival(call: Call, button: ChooseRival) -> None:
    await compare(call, Compare(button.day, call.chosen_number))


@routes.pressed(Compare)
async def compare(call: Call, button: Compare) -> None:
    database = call.services.database
    deal, own = await finished_try(call, button.day)
    await call.app.get(Pars).settle(deal)
    of_day = await tries.between(database, call.guild_id, deal.day, deal.day)
    finished = {each.user_id: each for each in of_day if each.deal_id == deal.id and each.points is not None}
    if button.rival == PAR:
        name = call.say("daily.par")
        theirs = await deals.par_steps(database, deal)
    elif rival := finished.get(button.rival):
        name = rival.name
        theirs = await games.step_rows(database, rival.game_id)
    else:
        raise RefusalError("rival_unfinished", user=button.rival)
    plays = Plays(deal.rules, deal.script.seat, await games.step_rows(database, own.game_id), theirs, name)
    rivals = [line for line in standings.of_day(of_day, deal.id) if line.user_id != call.user_id]
    await turn(call, deal_comparison_screen, plays, button, rivals)
