"""Changing a player's settings by pressing their buttons."""


async def choose(parlour, person, *switches):
    settings = await parlour.command(person, "mahjong settings")
    for label in switches:
        await parlour.press(person, settings, label)
    return settings
