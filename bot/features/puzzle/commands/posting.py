"""A manager has the puzzle posted each day."""

from dataclasses import replace

from bot.base.calendar import day_of
from bot.base.errors import RefusalError
from bot.base.hindrance import UntoldError
from bot.base.store.choices import Choices
from bot.chat.message import Button, MemberMenu, Menu, Option, Part
from bot.chat.routing import Routes
from bot.features.admin import save_settings, show_settings
from bot.features.puzzle.buttons import OpenPosting, SetPosting
from bot.features.puzzle.daily import post_puzzle
from bot.features.puzzle.store import PuzzleSettings
from bot.play.call import Call
from render.captions import Say

HOURS = range(24)

routes = Routes()


def posting_button(say: Say) -> Button:
    return Button(OpenPosting(), say("puzzle.posting"))


def _controls(settings: PuzzleSettings, say: Say) -> list[Part]:
    chosen = (settings.puzzle_channel,) if settings.puzzle_channel else ()
    hours = tuple(Option(str(hour), f"{hour}:00", chosen=hour == settings.puzzle_hour) for hour in HOURS)
    return [
        f"-# {say('puzzle.posting_about')}",
        MemberMenu(SetPosting("channel"), "channel", say("admin.choose_channel"), least=0, chosen=chosen),
        Menu(SetPosting("hour"), hours),
    ]


@routes.pressed(OpenPosting)
async def open_posting(call: Call, button: OpenPosting) -> None:
    settings = await call.services.choices.of_server(call.guild_id, PuzzleSettings)
    await show_settings(call, button, _controls(settings, call.say))


@routes.pressed(SetPosting)
async def set_posting(call: Call, button: SetPosting) -> None:
    """A new channel is sent today's at once, which proves that Kawa can post there."""
    before = await call.services.choices.of_server(call.guild_id, PuzzleSettings)
    settings = replace(before, puzzle_language=call.say_publicly.language)
    if button.what == "channel":
        settings = replace(settings, puzzle_channel=call.chosen_number if call.values else None)
    elif call.chosen_number in HOURS:
        settings = replace(settings, puzzle_hour=call.chosen_number)
    else:
        raise RefusalError("unknown_button")
    channel = settings.puzzle_channel
    if channel and channel != before.puzzle_channel:
        today = day_of(call.at, call.server.time_zone)
        try:
            await post_puzzle(call.app, call.guild_id, channel, settings.puzzle_language, today)
        except UntoldError:
            warning = f"⚠️ {call.say('refused.cannot_post', channel=channel)}"
            await show_settings(call, OpenPosting(), _controls(before, call.say), warning)
            return
    await save_settings(call, settings, OpenPosting(), _controls(settings, call.say))


async def setting_line(choices: Choices, guild_id: int, say: Say) -> str:
    settings = await choices.of_server(guild_id, PuzzleSettings)
    if not settings.puzzle_channel:
        return say("admin.no_puzzle")
    return say("admin.puzzle", channel=settings.puzzle_channel, hour=settings.puzzle_hour)
