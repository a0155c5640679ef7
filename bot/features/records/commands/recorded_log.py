"""The buttons under a game that was recorded from a log."""

from bot.chat.routing import Routes
from bot.features.leagues import OpenLog
from bot.features.records.buttons import OpenReplay, OpenReview
from bot.features.records.commands.replay import open_replay
from bot.features.records.commands.review import open_review
from bot.play.call import Call

routes = Routes()


@routes.pressed(OpenLog)
async def open_log(call: Call, button: OpenLog) -> None:
    if button.page == "replay":
        await open_replay(call, OpenReplay(button.game_id))
    else:
        await open_review(call, OpenReview(button.game_id))
