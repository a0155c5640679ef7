"""A manager, Aki, at the page of the server's settings. Each of these returns the answer."""


async def admin_page(parlour, tab=None):
    page = await parlour.command(parlour.aki, "mahjong-admin")
    return await parlour.press(parlour.aki, page, tab) if tab else page


async def _choose(parlour, tab, menu, values):
    return await parlour.press(parlour.aki, await admin_page(parlour, tab), menu, [str(each) for each in values])


async def set_default(parlour, what, value):
    return await _choose(parlour, "admin:tables", f"admin-default:{what}", [value])


async def set_server(parlour, what, *values):
    return await _choose(parlour, "admin:server", f"admin-server:{what}", values)


async def type_default(parlour, what, **typed):
    return await parlour.fill_in(parlour.aki, await admin_page(parlour, "admin:tables"), f"admin-{what}", **typed)


async def set_zone(parlour, zone):
    return await parlour.fill_in(parlour.aki, await admin_page(parlour, "admin:server"), "admin-zone", zone=zone)


async def save_rules(parlour, name, rules=""):
    page = await admin_page(parlour, "admin:saved")
    return await parlour.fill_in(parlour.aki, page, "admin-save", name=name, rules=rules)


async def send_reports_to(parlour, *channels):
    return await _choose(parlour, "reports", "reports-channel", [each.id for each in channels])
