"""What its buttons and menus stand for."""

from typing import Literal

from bot.chat.button_id import ButtonId

Section = Literal["learn", "club", "personal"]
Page = Literal["home", "modes", Section]


class TurnMenu(ButtonId, kind="menu"):
    page: Page


class PlayNow(ButtonId, kind="play-now"):
    pass


class PlayMode(ButtonId, kind="mode"):
    name: str


class HostMode(ButtonId, kind="mode-lobby"):
    pass


class ExplainMode(ButtonId, kind="mode-rules"):
    pass
