"""What its buttons and menus stand for."""

from datetime import date

from bot.chat.button_id import ButtonId
from bot.features.admin import AboutSettings
from bot.play.buttons import AboutGame

PAR = 0  # in place of a rival's user id


class OpenDeal(ButtonId, kind="deal"):
    pass


class TurnDeal(ButtonId, kind="deal-day"):
    day: date


class PlayDeal(ButtonId, kind="deal-play"):
    day: date


class ShareDeal(ButtonId, kind="deal-share"):
    day: date


class Compare(ButtonId, kind="deal-compare"):
    day: date
    rival: int = PAR
    hand: int | None = None  # that is pictured; else the one that made the most difference


class ChooseRival(ButtonId, kind="deal-rival"):
    day: date
    among_all: bool = False  # it only keeps apart the ids of two menus


class TryHand(AboutGame, kind="try-hand"):
    hand: int
    seat: int


# A manager's


class OpenDealSettings(AboutSettings, kind="deal-settings"):
    pass


class ChooseDealRules(AboutSettings, kind="deal-rules"):
    pass


class PostDealBoard(AboutSettings, kind="deal-post"):
    on: bool
