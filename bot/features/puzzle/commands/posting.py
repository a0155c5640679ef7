"""A manager has the puzzle posted each day."""

from discord import app_commands

from bot.base.calendar import day_of
from bot.base.errors import RefusalError
from bot.base.hindrance import UntoldError
from bot.base.store.choices import Choices
from bot.chat.routing import Routes
from bot.features.admin import ADMIN, TextChannelId, require_manager, save_settings
from bot.features.puzzle.daily import post_puzzle
from bot.features.puzzle.store import PuzzleSettings
from bot.play.call import Call
from render.captions import Say

Hour = app_commands.Range[int, 0, 23]

routes = Routes()


@routes.command("daily-puzzle", ADMIN)
async def daily_puzzle(call: Call, channel: TextChannelId | None = None, hour: Hour | None = None) -> None:
    """With neither option it stops. A new channel is sent today's at once, which proves that Kawa can post there."""
    require_manager(call)
    before = await call.services.choices.of_server(call.guild_id, PuzzleSettings)
    if hour is None:
        hour = before.puzzle_hour
    else:
        channel = channel or before.puzzle_channel or call.channel_id
    language = call.say_publicly.language
    if channel and channel != before.puzzle_channel:
        today = day_of(call.at, call.server.time_zone)
        try:
            await post_puzzle(call.app, call.guild_id, channel, language, today)
        except UntoldError:
            raise RefusalError("cannot_post", channel=channel) from None
    await save_settings(call, PuzzleSettings(channel, hour, language))


async def setting_line(choices: Choices, guild_id: int, say: Say) -> str:
    settings = await choices.of_server(guild_id, PuzzleSettings)
    if not settings.puzzle_channel:
        return say("admin.no_puzzle")
    return say("admin.puzzle", channel=settings.puzzle_channel, hour=settings.puzzle_hour)
