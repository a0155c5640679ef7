"""The list of a server's finished games."""

from collections.abc import Sequence

import discord

from bot.base.errors import RefusalError
from bot.chat.message import Screen
from bot.chat.routing import Routes
from bot.features.leagues import Scorecard, card_text, club_players, leagues, real_game_heading
from bot.features.records.buttons import TurnHistory
from bot.features.records.screens.history import PAGE, history_screen
from bot.features.records.store import latest_of_all_tables
from bot.play.call import Call
from bot.tables.store import history
from bot.tables.store.history import Finished
from engine.play.outcomes import Standing

LAST_PAGE = 1 << 32

routes = Routes()


@routes.command("history")
async def list_games(call: Call, player: discord.User | None = None) -> None:
    await call.reply(await _page(call, player.id if player else 0, 0))


@routes.pressed(TurnHistory)
async def turn_page(call: Call, button: TurnHistory) -> None:
    await call.update(await _page(call, button.user_id, min(button.page, LAST_PAGE)))


async def _page(call: Call, user_id: int, page: int) -> Screen:
    games = await latest_of_all_tables(call.services.database, call.guild_id, user_id or None, PAGE + 1, page * PAGE)
    if not games:
        raise RefusalError("no_games_of_player" if user_id else "no_games", user=user_id)
    listed = [await _entry(call, game) for game in games[:PAGE]]
    return history_screen(listed, user_id, page, call.say, more=len(games) > PAGE)


async def _entry(call: Call, game: Finished | Scorecard) -> tuple[Finished, Sequence[Standing]] | str:
    database = call.services.database
    if isinstance(game, Finished):
        return game, await history.standings(database, game)
    log = await leagues.log_of(database, game.league_id) if game.league_id else []
    players = await club_players.in_server(database, call.guild_id)
    return card_text(game, real_game_heading(game, call.say), log, players, call.say)
