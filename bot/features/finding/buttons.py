"""What its buttons and menus stand for."""

from typing import Literal

from bot.chat.button_id import ButtonId
from bot.play.buttons import AboutGame

GatheringAction = Literal["queue", "sign-up", "leave", "now", "cancel", "cancel-sure", "skip-sure"]
GuestSetting = Literal["invite", "role", "close", "open", "call", "thread"]


class AtGathering(ButtonId, kind="gathering"):
    gathering_id: int
    action: GatheringAction


class ShowGathering(ButtonId, kind="gathering-show"):
    pass


class OpenGuests(AboutGame, kind="guests"):
    pass


class SetGuests(AboutGame, kind="guests-set"):
    what: GuestSetting


class StopCalls(ButtonId, kind="stop-calls"):
    pass


class StartCalls(ButtonId, kind="start-calls"):
    pass


class FindPlayers(ButtonId, kind="find"):
    pass


class JoinQueue(ButtonId, kind="find-now"):
    pass


class SetTime(ButtonId, kind="find-time"):
    pass
