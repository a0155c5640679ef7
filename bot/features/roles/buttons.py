"""What its buttons and menus stand for."""

from bot.features.admin import AboutSettings


class OpenRoles(AboutSettings, kind="roles"):
    pass


class ChoosePurpose(AboutSettings, kind="roles-purpose"):
    pass


class ChooseRole(AboutSettings, kind="roles-set"):
    purpose: str


class ChooseCooldown(AboutSettings, kind="roles-cooldown"):
    pass
