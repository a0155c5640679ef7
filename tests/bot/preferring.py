"""Changing a player's settings by pressing their buttons."""

from bot.base.store.choices import Preferences


async def choose(parlour, person, *switches):
    settings = await parlour.command(person, "mahjong settings")
    for label in switches:
        await parlour.press(person, settings, label)
    return settings


async def prefer(parlour, person, **settings):
    """Without pressing, for a test in any language."""
    await parlour.services.choices.set_preferences(parlour.guild.id, person.id, Preferences(**settings))
