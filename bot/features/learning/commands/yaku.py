"""The list of yaku."""

from bot.chat.message import Screen
from bot.chat.routing import Routes
from bot.features.learning.buttons import OpenYakuList, TurnYakuList
from bot.features.learning.screens.yaku import pages_of, yaku_list_screen
from bot.play.call import Call
from bot.play.pages import Subject, present_game, show, subject_of, turn, within
from bot.play.reader import Reader

routes = Routes()


def _page(reader: Reader, subject: Subject, page: int) -> Screen:
    return yaku_list_screen(reader, subject.rules, subject.game, within(page, len(pages_of(subject.rules))))


@routes.pressed(OpenYakuList)
async def open_list(call: Call, button: OpenYakuList) -> None:
    """With no rules named, those of the caller's table."""
    game = button.game_id if button.rules else present_game(call)
    await show(call, _page, await subject_of(call, game, button.rules), 0)


@routes.pressed(TurnYakuList)
async def turn_list(call: Call, button: TurnYakuList) -> None:
    page = call.chosen_number if button.page is None else button.page
    await turn(call, _page, await subject_of(call, button.game_id, button.rules), page)
