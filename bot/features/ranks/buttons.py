"""What its buttons and menus stand for."""

from typing import Literal

from bot.chat.button_id import ButtonId
from engine.club.member_record import Source

Tab = Literal["overview", "rivals", "yaku", "rank"]
Period = Literal["month", "last", "all"]


class OpenProfile(ButtonId, kind="profile-open"):
    pass


class OpenRanking(ButtonId, kind="ranking-open"):
    pass


class TurnProfile(ButtonId, kind="profile"):
    user_id: int
    seats: int
    action: str = ""


class TurnProfilePage(ButtonId, kind="profile-page"):
    user_id: int
    seats: int
    tab: Tab
    rules: int  # a checksum of the rule set's name
    number: int
    action: str = ""  # any but "share" only keeps apart the ids of buttons that lead to one page
    source: Source = Source.ALL


class ChooseProfileRules(ButtonId, kind="profile-rules"):
    user_id: int
    seats: int
    tab: Tab
    source: Source = Source.ALL


class ChooseProfileSource(ButtonId, kind="profile-source"):
    user_id: int
    seats: int
    tab: Tab


class TurnRanking(ButtonId, kind="ranking"):
    category: str
    period: Period
    seats: int
    page: int
    action: str  # any but "pick" and "share" only keeps apart the ids of one message
