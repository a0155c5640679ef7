"""What its buttons and menus stand for."""

from bot.play.buttons import AboutGame


class EndTable(AboutGame, kind="end"):
    pass
