"""The games that have a replay: those played in Discord, and those recorded from a log."""

from bot.features.leagues import logged_games
from bot.play import finished
from bot.play.call import Call
from bot.tables.store.history import Finished


async def finished_game(call: Call, game_id: int) -> Finished:
    logged = await logged_games.find(call.services.database, call.guild_id, game_id)
    return logged or await finished.finished_game(call, game_id)
