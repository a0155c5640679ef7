"""What its buttons and menus stand for."""

from bot.chat.button_id import ButtonId


class OpenPreferences(ButtonId, kind="settings"):
    pass


class Prefer(ButtonId, kind="prefer"):
    name: str
    on: bool


class ChooseLanguage(ButtonId, kind="language"):
    pass


class PreferDisplay(ButtonId, kind="prefer-display"):
    pass
