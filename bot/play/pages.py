"""What the commands that teach have in common: which rules are meant, and answering in private."""

from collections.abc import Callable, Sequence
from typing import Concatenate, NamedTuple, ParamSpec

import discord

from bot.base.errors import RefusalError
from bot.chat.message import Picture, Screen
from bot.play.call import Call
from bot.play.options import resolve_rules
from bot.play.reader import Reader
from bot.play.tile_faces import TileFaces
from bot.tables.store import games
from bot.tables.store.games import setup_from
from bot.tables.stored_tables import plays_for_stakes
from engine.rules import Rules
from engine.variants.mix import compose

P = ParamSpec("P")


class Subject(NamedTuple):
    rules: Rules
    game: int = 0  # the game that the reader came from, if any
    played: str = ""  # the name of its rule set
    has_set_hands: bool = False  # they, and not the rules' length, say when that game ends


def present_game(call: Call) -> int:
    """The caller's table, else the newest in the channel, else 0."""
    if table := call.tables.seating(call.guild_id, call.user_id):
        return table.snapshot.setup.id
    here = (table.snapshot.setup for table in call.tables.in_server(call.guild_id))
    return max((setup.id for setup in here if setup.channel_id == call.channel_id), default=0)


async def subject_of(call: Call, game: int, name: str | None = None) -> Subject:
    """The named rules, else the game's, else the server's. The game's own come with its length and cards."""
    if not game:
        return Subject((await resolve_rules(call, name)).rules)
    if not (row := await games.find(call.services.database, call.guild_id, game)):
        raise RefusalError("game_unknown")
    setup = setup_from(row)
    played = setup.rules
    if not row["begun"]:  # a lobby's cards stay unseen until the start
        played = compose(played.name, played.length)
    named = (await resolve_rules(call, name or played.name)).rules
    return Subject(played if named.name == played.name else named, game, played.name, setup.is_private)


async def show(call: Call, build: Callable[Concatenate[Reader, P], Screen], *args: P.args, **kwargs: P.kwargs) -> None:
    """As a new private message."""
    await call.reply(await call.study(build, Reader(call.say, call.preferences), *args, **kwargs))


async def turn(call: Call, build: Callable[Concatenate[Reader, P], Screen], *args: P.args, **kwargs: P.kwargs) -> None:
    """In place of the private page that was pressed."""
    call.private_page()
    await call.update(await call.study(build, Reader(call.say, call.preferences), *args, **kwargs))


async def turn_keeping_picture(
    call: Call, build: Callable[Concatenate[Reader, P], Screen], *args: P.args, **kwargs: P.kwargs
) -> None:
    """For a press that leaves the picture as it is: sending it again would be slow, and could flicker."""
    kept_id = _picture_id(call.private_page().components)
    screen = await call.study(build, Reader(call.say, call.preferences), *args, **kwargs)

    async def redraw() -> Picture | None:
        return screen.picture

    if kept_id and screen.picture:
        await call.update(screen.with_picture(screen.picture.kept_as(kept_id)), redraw)
    else:
        await call.update(screen)


def _picture_id(components: Sequence[discord.Component]) -> int | None:
    galleries = (part for part in components if isinstance(part, discord.MediaGalleryComponent))
    return next((gallery.items[0].media.attachment_id for gallery in galleries), None)


def faces_for(call: Call) -> TileFaces:
    return TileFaces(call.say, call.app.tile_emoji.known, spoken=call.preferences.text_only)


def within(page: int, pages: int) -> int:
    if page >= pages:
        raise RefusalError("unknown_button")
    return page


async def require_no_stakes(call: Call) -> None:
    """Before anything that would judge a hand of the caller's choosing, which could be the one that they hold."""
    if await plays_for_stakes(call.services.database, call.user_id):
        raise RefusalError("no_help_in_play")
