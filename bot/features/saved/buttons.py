"""What its buttons and menus stand for."""

from bot.chat.button_id import ButtonId
from bot.play.buttons import AboutGame


class OpenSaved(ButtonId, kind="saved"):
    in_place: bool = False  # of the private page that was pressed


class GiveUp(AboutGame, kind="saved-quit"):
    is_sure: bool = False


# A moderator's


class OpenPausing(ButtonId, kind="pausing"):
    pass


class PauseTables(ButtonId, kind="pausing-save"):
    pass


class ResumeTables(ButtonId, kind="pausing-resume"):
    pass
