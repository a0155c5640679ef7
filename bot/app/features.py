"""The list of features. One may use those above it here, and they offer their buttons in this order."""

from importlib import import_module

import discord

from bot.base.services import Services
from bot.play import commands
from bot.play.app import App

FEATURES = (
    "privacy",  # first, so that its chore deletes a server before any other wakes something of it
    "admin",
    "preferences",
    "avatars",
    "leagues",
    "ranks",
    "roles",
    "tournaments",
    "finding",
    "watching",
    "records",
    "reports",
    "learning",
    "puzzle",
    "daily",
    "saved",
    "menu",
    "greeting",
)


def build_app(services: Services, client: discord.Client) -> App:
    app = App(services, client)
    commands.setup(app)
    for name in FEATURES:
        import_module(f"bot.features.{name}").setup(app)
    return app
