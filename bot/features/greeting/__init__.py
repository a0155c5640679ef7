"""Telling a new server how to start."""

import discord

from bot.features.greeting.greeter import greet_if_new
from bot.play.app import App


def setup(app: App) -> None:
    def greet(guild: discord.Guild) -> None:
        app.services.spawn(greet_if_new(app, guild))

    app.on_server_seen.append(greet)
