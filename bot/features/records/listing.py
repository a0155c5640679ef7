"""One page of the history, read and worded."""

from collections.abc import Sequence

from bot.base.errors import RefusalError
from bot.chat.message import Part, Screen
from bot.features.leagues import Scorecard, card_heading, card_text, club_players, leagues, log_buttons
from bot.features.records.buttons import TurnHistory
from bot.features.records.screens.history import PAGE, game_parts, history_screen
from bot.features.records.store import latest_of_all_tables, sources_of
from bot.play.call import Call
from bot.tables.store import history
from bot.tables.store.history import Finished
from engine.club.member_record import Source

LAST_PAGE = 1 << 32


async def history_page(call: Call, user_id: int, page: int = 0, source: str = Source.ALL) -> Screen:
    """A `user_id` of 0 stands for the whole server."""
    if source not in (Source.ALL, Source.ONLINE, Source.TABLE, Source.LOG, Source.IMPORT):
        raise RefusalError("unknown_button")
    database = call.services.database
    shown = TurnHistory(user_id, min(page, LAST_PAGE), Source(source))
    games = await latest_of_all_tables(
        database, call.guild_id, user_id or None, shown.source, PAGE + 1, shown.page * PAGE
    )
    if not games:
        raise RefusalError("no_games_of_player" if user_id else "no_games", user=user_id)
    parts = [part for game in games[:PAGE] for part in await _parts(call, game)]
    sources = await sources_of(database, call.guild_id, user_id or None)
    return history_screen(parts, shown, sources, call.say, more=len(games) > PAGE)


async def _parts(call: Call, game: Finished | Scorecard) -> Sequence[Part]:
    database = call.services.database
    if isinstance(game, Finished):
        return game_parts(game, await history.standings(database, game), call.say)
    log = await leagues.log_of(database, game.league_id) if game.league_id else []
    players = await club_players.in_server(database, call.guild_id)
    return card_text(game, card_heading(game, call.say), log, players, call.say), log_buttons(game, call.say)
