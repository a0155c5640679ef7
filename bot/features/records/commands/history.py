"""The list of a server's finished games."""

import discord

from bot.chat.routing import Routes
from bot.features.records.buttons import ChooseHistorySource, TurnHistory
from bot.features.records.listing import history_page
from bot.play.call import Call

routes = Routes()


@routes.command("history")
async def list_games(call: Call, player: discord.User | None = None) -> None:
    await call.reply(await history_page(call, player.id if player else 0))


@routes.pressed(TurnHistory)
async def turn_page(call: Call, button: TurnHistory) -> None:
    await call.update(await history_page(call, button.user_id, button.page, button.source))


@routes.pressed(ChooseHistorySource)
async def choose_source(call: Call, button: ChooseHistorySource) -> None:
    await call.update(await history_page(call, button.user_id, source=call.choice))
