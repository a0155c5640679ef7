"""Reporting a player to the server's moderators (L9)."""

import discord
from discord import app_commands

from bot.base.errors import RefusalError
from bot.base.store.choices import Choices
from bot.chat.message import Button, MemberMenu, Part, Screen, plain, timestamp
from bot.chat.routing import Routes
from bot.chat.trouble import FAILURES, Trouble, trouble_of
from bot.features.admin import save_settings, show_settings
from bot.features.records import OpenReplay
from bot.features.reports import store
from bot.features.reports.buttons import ChooseReportChannel, OpenReports
from bot.features.reports.store import ReportSettings
from bot.play.call import Call
from bot.play.captions import game_title
from bot.play.finished import GameNumber
from bot.play.offers import Entry
from bot.tables.store.games import Setup
from render.captions import Say

LONGEST_REASON = 500
ALERT = 0xC8141C

routes = Routes()


@routes.command("report")
async def report(
    call: Call, player: discord.User, reason: app_commands.Range[str, 1, LONGEST_REASON], game: GameNumber | None = None
) -> None:
    database = call.services.database
    say = call.say_publicly
    settings = await call.services.choices.of_server(call.guild_id, ReportSettings)
    if not (channel_id := settings.report_channel):
        raise RefusalError("no_report_channel")
    if player.bot or player.id == call.user_id:
        raise RefusalError("report_bot" if player.bot else "report_self")
    if not (reason := " ".join(reason.split())):
        raise RefusalError("no_reason")
    table = None if game else call.tables.seating(call.guild_id, player.id)
    if table and table.snapshot.state.seat_of(call.user_id) is not None:  # a lobby has no stored seats yet
        setup: Setup | None = table.snapshot.setup
    else:
        setup = await store.game_of(database, call.guild_id, player.id, call.user_id, game)
    if free_at := await store.claim(database, call.guild_id, call.user_id, call.at):
        raise RefusalError("too_many_reports", limit=store.MOST_REPORTS, when=timestamp(free_at))
    quoted = say("report.reason", name=plain(player.display_name), reason=plain(reason))
    whole, bare = (_report_screen(call, player.id, setup, text, say) for text in (quoted, say("report.blocked")))
    if not (sent := await _tell_moderators(call, channel_id, whole, bare)):
        await store.release(database, call.guild_id, call.user_id)
        raise RefusalError("report_lost")
    await call.reply(Screen(call.say("report.sent" if sent is whole else "report.sent_bare")))


def _report_screen(call: Call, player_id: int, setup: Setup | None, reason: str, say: Say) -> Screen:
    opening = say("report.title", player=player_id, reporter=call.user_id)
    if not setup:
        return Screen(opening, reason, say("report.no_game"), accent=ALERT)
    game = say("report.game", game=setup.id, title=game_title(setup.rules, say), channel=setup.channel_id)
    return Screen(opening, reason, game, [Button(OpenReplay(setup.id), say("table.replay"))], accent=ALERT)


def report_entry(say: Say) -> Entry:
    return Entry(say("report.entry"))


# The channel that they go to


def reports_button(say: Say) -> Button:
    return Button(OpenReports(), say("report.open"))


def _controls(settings: ReportSettings, say: Say) -> list[Part]:
    chosen = (settings.report_channel,) if settings.report_channel else ()
    menu = MemberMenu(ChooseReportChannel(), "channel", say("admin.choose_channel"), least=0, chosen=chosen)
    return [f"-# {say('report.channel_about')}", menu]


@routes.pressed(OpenReports)
async def open_settings(call: Call, button: OpenReports) -> None:
    await _show(call)


async def _show(call: Call, note: str = "") -> None:
    settings = await call.services.choices.of_server(call.guild_id, ReportSettings)
    await show_settings(call, OpenReports(), _controls(settings, call.say), note)


@routes.pressed(ChooseReportChannel)
async def choose_channel(call: Call, button: ChooseReportChannel) -> None:
    """A first message proves that reports can reach the channel."""
    channel = call.chosen_number if call.values else None
    if channel and not await _tell_moderators(call, channel, Screen(call.say_publicly("admin.reports_here"))):
        await _show(call, f"⚠️ {call.say('refused.cannot_post', channel=channel)}")
        return
    settings = ReportSettings(channel)
    await save_settings(call, settings, OpenReports(), _controls(settings, call.say))


async def setting_line(choices: Choices, guild_id: int, say: Say) -> str:
    channel_id = (await choices.of_server(guild_id, ReportSettings)).report_channel
    return say("admin.reports", channel=f"<#{channel_id}>" if channel_id else say("admin.nowhere"))


async def _tell_moderators(call: Call, channel_id: int, *screens: Screen) -> Screen | None:
    """Posts the first screen that AutoMod lets through. Returns the one that was posted."""
    for screen in screens:
        try:
            await call.app.announcer.send(channel_id, screen, f"moderators/{call.interaction.id}")
        except FAILURES as error:
            if trouble_of(error) is not Trouble.AUTOMOD:
                break
        else:
            return screen
    return None
