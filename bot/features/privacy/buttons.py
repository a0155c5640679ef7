"""What its buttons and menus stand for."""

from typing import Literal

from bot.chat.button_id import ButtonId


class AskToForget(ButtonId, kind="forget-ask"):
    pass


class Forget(ButtonId, kind="forget"):
    user_id: int
    scope: Literal["here", "everywhere", "keep"]
