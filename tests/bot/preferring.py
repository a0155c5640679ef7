"""Changing a player's settings by pressing their buttons."""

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
