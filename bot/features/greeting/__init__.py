"""The menu in a channel: as a greeting to a new server, and wherever a manager wants it."""

import discord

from bot.features.greeting import commands
from bot.features.greeting.greeter import greet_if_new
from bot.play.app import App


def setup(app: App) -> None:
    def greet(guild: discord.Guild) -> None:
        app.services.spawn(greet_if_new(app, guild))

    app.on_server_seen.append(greet)
    app.routes.include(commands.routes)
    app.offers.admin_pages.append(commands.posting_button)
