"""What its buttons and menus stand for."""

from bot.chat.button_id import ButtonId


class ChoosePurpose(ButtonId, kind="roles-purpose"):
    pass


class ChooseRole(ButtonId, kind="roles-set"):
    purpose: str


class ChooseCooldown(ButtonId, kind="roles-cooldown"):
    pass
