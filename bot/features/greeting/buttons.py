"""What its buttons and menus stand for."""

from bot.features.admin import AboutSettings


class OpenMenuPosting(AboutSettings, kind="menu-posting"):
    pass


class PostMenu(AboutSettings, kind="menu-post"):
    pass
