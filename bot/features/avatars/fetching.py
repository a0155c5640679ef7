"""Fetching a seated player's avatar in the background. Until it comes, and if it fails, they have their initial."""

import contextlib
import logging
import sqlite3
from collections.abc import AsyncIterator, Collection

import aiohttp
import discord
from yarl import URL

from bot.base.avatars import Avatar, Avatars
from bot.base.services import Services
from bot.base.store.eraser import Eraser
from bot.play.app import App
from render.portraits.avatars import small_avatar

AVATAR_SIDE = 128  # pixels
LARGEST_FILE = 128 << 10  # twice an uncompressed picture of that side
FETCH_TIMEOUT = 5.0
log = logging.getLogger(__name__)


async def notice_player(app: App, interaction: discord.Interaction) -> None:
    """Each interaction names its user's avatar, so none need be stored or looked up."""
    services = app.services
    user = interaction.user
    guild_id = interaction.guild_id or 0
    asset = getattr(user, "guild_avatar", None) or user.avatar
    try:
        is_wanted = asset and (await services.choices.preferences(guild_id, user.id)).avatar
    except sqlite3.DatabaseError:
        return
    if not asset or not is_wanted:
        services.avatars.drop(guild_id, user.id)
    elif app.tables.seating(guild_id, user.id) or app.tables.private_game(guild_id, user.id):
        address = asset.replace(size=AVATAR_SIDE, format="png").url
        if services.settings.cdn_url:
            address = services.settings.cdn_url + URL(address).raw_path_qs
        if avatar := services.avatars.renew(guild_id, user.id, address):
            services.spawn(_fill(services, avatar))


async def _fill(services: Services, avatar: Avatar) -> None:
    try:
        png = await _download(avatar.address)
    except (aiohttp.ClientError, TimeoutError) as error:
        log.info("an avatar could not be fetched: %s", type(error).__name__)
    else:
        avatar.image = await services.study(small_avatar, png)


async def _download(address: str) -> bytes:
    """Empty if it is too large. discord.py's own `Asset.read` has no such limit."""
    timeout = aiohttp.ClientTimeout(total=FETCH_TIMEOUT)
    png = b""
    async with aiohttp.request("GET", address, timeout=timeout, allow_redirects=False, raise_for_status=True) as answer:
        async for chunk in answer.content.iter_any():
            png += chunk
            if len(png) > LARGEST_FILE:
                return b""
    return png


class AvatarEraser(Eraser):
    def __init__(self, avatars: Avatars) -> None:
        self._avatars = avatars

    @contextlib.asynccontextmanager
    async def around(self, user_id: int, guild_id: int | None, servers: Collection[int]) -> AsyncIterator[None]:
        yield
        self._avatars.drop(guild_id, user_id)
