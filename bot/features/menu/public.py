"""The menu as it stands in a channel, for everyone."""

from bot.base.catalogue import Words
from bot.base.store.choices import Preferences
from bot.chat.message import Screen
from bot.features.menu.screens import home_screen, menu_rows, play_button
from bot.play.app import App
from bot.play.reader import Reader


async def public_menu(app: App, say: Words, footnote: str, *, text_only: bool = False) -> Screen:
    """Whoever sees it may never have played, so it also offers the first steps."""
    rows = [*menu_rows(app.offers, play_button(say), say), [offer(say) for offer in app.offers.first_steps]]
    reader = Reader(say, Preferences(text_only=text_only))
    welcome = app.with_links(say("menu.welcome"))
    return await app.services.study(home_screen, reader, welcome, rows, app.with_links(f"-# {footnote}"))
