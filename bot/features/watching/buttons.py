"""What its buttons and menus stand for."""

from bot.chat.button_id import ButtonId
from bot.play.buttons import AboutGame


class ListGames(ButtonId, kind="tables"):
    pass


class SwitchBroadcast(AboutGame, kind="broadcast"):
    on: bool


class OpenBroadcast(AboutGame, kind="watch"):
    hand: int | None = None  # else the latest
    moment: int = 0


class StepBroadcast(AboutGame, kind="watched"):
    hand: int
    moment: int
    slot: str = ""  # it only keeps apart the ids of buttons that lead to one moment


class OfferPicks(AboutGame, kind="pick"):
    pass


class PickWinner(AboutGame, kind="picked"):
    seat: int
