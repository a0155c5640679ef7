"""Telling a server, once, how to start."""

import logging
import sqlite3

import discord

from bot.base.catalogue import words
from bot.chat.trouble import FAILURES, name_of
from bot.features.greeting import store
from bot.features.menu import public_menu
from bot.play.app import App

NEW_FOR = 7 * 24 * 3600  # seconds: a host may well invite the bot before running it
log = logging.getLogger(__name__)


async def greet_if_new(app: App, guild: discord.Guild) -> None:
    """A server where it cannot post is greeted at a later login, if it is still new and has yet to play."""
    services = app.services
    joined_at = guild.me.joined_at if guild.me else None
    if not joined_at or services.clock.now() - joined_at.timestamp() > NEW_FOR:
        return
    try:
        if not await store.is_due(services.database, guild.id):
            return
        server = await services.choices.server(guild.id)
        if channel := _welcoming_channel(guild, server.channels):
            say = words(server.language or guild.preferred_locale.value)
            footnote = f"{say('greeting.anywhere')} {say('greeting.managers')}"
            text_only = not channel.permissions_for(guild.me).attach_files
            screen = await public_menu(app, say, footnote, text_only=text_only)
            await app.announcer.send(channel.id, screen, "greeting")
            await store.mark_greeted(services.database, guild.id)
    except FAILURES as error:
        log.info("server %d could not be greeted (%s)", guild.id, name_of(error))
    except sqlite3.DatabaseError as error:
        log.warning("the database has refused: %s", error)


def _welcoming_channel(guild: discord.Guild, allowed: tuple[int, ...]) -> discord.TextChannel | None:
    """Where Discord itself welcomes people, or else the topmost channel in which everyone can write."""

    def can_write(channel: discord.TextChannel, who: discord.Member | discord.Role) -> bool:
        permissions = channel.permissions_for(who)
        return permissions.view_channel and permissions.send_messages

    usable = [each for each in guild.text_channels if can_write(each, guild.me) and (not allowed or each.id in allowed)]
    if guild.system_channel in usable:
        return guild.system_channel
    return max(usable, key=lambda each: can_write(each, guild.default_role), default=None)
