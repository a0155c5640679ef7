"""Players' Discord avatars, as their portraits at the table."""

from functools import partial

from bot.features.avatars.fetching import AvatarEraser, notice_player
from bot.play.app import App


def setup(app: App) -> None:
    app.after_interaction.append(partial(notice_player, app))
    app.erasers.append(AvatarEraser(app.services.avatars))
