"""The commands and presses of the lobby, the panel and the public table."""

from functools import partial

from bot.base.catalogue import words
from bot.chat.threads import may_open_thread
from bot.chat.trouble import FAILURES
from bot.play.app import App
from bot.play.buttons import AboutGame
from bot.play.call import Call
from bot.play.captions import game_title
from bot.play.commands import lobby, moves, panel, rulebook, rules_editor, takeover
from bot.play.sharing import RecentShares
from bot.tables.store import games
from bot.tables.store.games import Setup


def setup(app: App) -> None:
    app.routes.include(*(each.routes for each in (lobby, rules_editor, panel, moves, takeover, rulebook)))
    app.routes.guard(AboutGame, _require_same_game)
    app.tables.open_thread = partial(_open_thread, app)
    app.keep(RecentShares())


async def _require_same_game(call: Call, button: AboutGame) -> None:
    if table := call.tables.by_game.get(button.game_id):
        call.require_newer_than(table.snapshot.setup.opened_after)
    else:
        call.require_newer_than(await games.opened_after(call.services.database, button.game_id))


async def _open_thread(app: App, setup: Setup) -> int | None:
    """For a table whose channel is full. None if Kawa may not open one there, or Discord fails to."""
    if not may_open_thread(app.client, setup.channel_id):
        return None
    try:
        return await app.announcer.open_thread(setup.channel_id, game_title(setup.rules, words(setup.language)))
    except FAILURES:
        return None
