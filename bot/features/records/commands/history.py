"""The list of a server's finished games."""

import discord
from discord import app_commands

from bot.base.errors import RefusalError
from bot.chat.routing import Routes
from bot.features.records.buttons import ChooseHistorySource, OpenHistory, OpenReplay, TurnHistory
from bot.features.records.commands.replay import open_replay
from bot.features.records.commands.review_file import review_file
from bot.features.records.listing import history_page
from bot.play.call import Call
from bot.play.finished import GameNumber
from bot.play.options import RulesName, complete_rules

routes = Routes()


@app_commands.autocomplete(rules=complete_rules)
@routes.command("history")
async def look_back(
    call: Call,
    player: discord.User | None = None,
    game: GameNumber | None = None,
    file: discord.Attachment | None = None,
    rules: RulesName | None = None,
) -> None:
    if sum(map(bool, (player, game, file))) > 1:
        raise RefusalError("history_one_option")
    if rules and not file:
        raise RefusalError("review_rules_alone")
    if file:
        await review_file(call, file, rules)
    elif game:
        await open_replay(call, OpenReplay(game))
    else:
        await call.reply(await history_page(call, player.id if player else 0))


@routes.pressed(OpenHistory)
async def open_history(call: Call, button: OpenHistory) -> None:
    await call.reply(await history_page(call, 0))


@routes.pressed(TurnHistory)
async def turn_page(call: Call, button: TurnHistory) -> None:
    await call.update(await history_page(call, button.user_id, button.page, button.source))


@routes.pressed(ChooseHistorySource)
async def choose_source(call: Call, button: ChooseHistorySource) -> None:
    await call.update(await history_page(call, button.user_id, source=call.choice))
