"""Commands in the language of each person's Discord."""

import discord
from discord import app_commands

from bot.base.catalogue import DEFAULT_LANGUAGE, languages, words


def localized(key: str) -> app_commands.locale_str:
    return app_commands.locale_str(words(DEFAULT_LANGUAGE)(key), key=key)


def choices(prefix: str, *values: str) -> list[app_commands.Choice[str]]:
    """Each is worded by the catalogue's `<prefix>.<value>`."""
    return [app_commands.Choice(name=localized(f"{prefix}.{value}"), value=value) for value in values]


class Translator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        say = languages().get(locale.value) or languages().get(locale.value.partition("-")[0])
        key = string.extras.get("key")
        return say(key) if say and key and say.language != DEFAULT_LANGUAGE else None
