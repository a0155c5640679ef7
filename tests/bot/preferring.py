"""Changing a player's settings by pressing their buttons."""

from bot.base.store.choices import Preferences

DISPLAYS = {"Table and hand": "table", "Hand only": "hand_only", "Data saver": "data_saver", "Text only": "text_only"}


async def choose(parlour, person, *switches):
    """By their labels. A display is chosen from its menu."""
    settings = await parlour.command(person, "mahjong settings")
    for label in switches:
        if label in DISPLAYS:
            await parlour.press(person, settings, "prefer-display", [DISPLAYS[label]])
        else:
            await parlour.press(person, settings, label)
    return settings


async def prefer(parlour, person, **settings):
    """Without pressing, for a test in any language."""
    await parlour.services.choices.set_preferences(parlour.guild.id, person.id, Preferences(**settings))
