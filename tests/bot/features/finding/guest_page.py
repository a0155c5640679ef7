"""A lobby's page for guests."""


async def page_of(parlour, host, **options):
    lobby = await parlour.open_lobby(host, **options)
    return lobby, await parlour.press(host, lobby, "Invite")
