"""What its buttons and menus stand for."""

from typing import Literal

from bot.chat.button_id import ButtonId
from bot.play.buttons import AboutGame

Tab = Literal["tables", "server", "saved"]
TableSetting = Literal["rules", "length", "clock", "pauses", "broadcast"]


class AboutSettings(ButtonId):
    """It is refused to anyone who cannot manage the server."""


class OpenTab(AboutSettings, kind="admin"):
    tab: Tab


class SetDefault(AboutSettings, kind="admin-default"):
    what: TableSetting


class TypeRules(AboutSettings, kind="admin-rules"):
    pass


class TypeClock(AboutSettings, kind="admin-clock"):
    pass


class SetServer(AboutSettings, kind="admin-server"):
    what: Literal["channels", "ranked", "language"]


class TypeZone(AboutSettings, kind="admin-zone"):
    pass


class SaveRules(AboutSettings, kind="admin-save"):
    pass


class ChooseSaved(AboutSettings, kind="admin-saved"):
    pass


class MakeDefault(AboutSettings, kind="admin-saved-default"):
    key: str


class DeleteSaved(AboutSettings, kind="admin-saved-delete"):
    key: str


class ListTables(ButtonId, kind="end-list"):
    pass


class EndTable(AboutGame, kind="end"):
    pass
