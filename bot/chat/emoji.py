"""Tiles as application emoji. Their ids differ by application, so they are found by name and uploaded if missing."""

import base64
import logging
from collections.abc import Mapping

import discord

from bot.base.services import Services
from bot.base.workers import Urgency
from bot.chat.payload import Json
from bot.chat.trouble import FAILURES, Trouble, name_of, trouble_of
from bot.chat.undocumented import Route
from bot.chat.wire import UPLOAD_TIMEOUT, Wire
from engine.tiles import PLAIN, RED, SUITS, Tile, finish_of, kind_of, rank_of, suit_of
from engine.variants import VARIANTS
from engine.variants.mix import compose
from render.tiles.emoji import emoji_png

FIRST_REST = 60.0  # seconds between tries; it doubles while they bring nothing new
LONGEST_REST = 3600.0
log = logging.getLogger(__name__)


def emoji_name(tile: Tile) -> str:
    kind = kind_of(tile)
    return f"kawa_{rank_of(kind)}{SUITS[suit_of(kind)]}{('_red', '', '_glass', '_opaque')[finish_of(tile)]}"


class TileEmoji:
    """`known` has no tile, the 37 ordinary ones, or all. So no hand is half labels, and panels redraw only twice."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._wire = Wire(client)
        self._all = {tile for variant in VARIANTS for tile in compose(variant.name).tiles}
        self._ordinary = {tile for tile in self._all if finish_of(tile) in (PLAIN, RED)}
        self._by_name = {emoji_name(tile): tile for tile in self._all}
        self._found: dict[Tile, discord.PartialEmoji] = {}
        self._rest = FIRST_REST
        self.known: Mapping[Tile, discord.PartialEmoji] = {}  # replaced, never changed: drawings share it

    async def keep_up(self, *, uploading: bool) -> None:
        """Only one process uploads; the others look again until all are there. Buttons have labels meanwhile."""
        found_before = len(self._found)
        try:
            for emoji in (await self._wire.request(self._route("GET")))["items"]:
                self._take(emoji)
            if uploading:
                await self._upload_missing()
        except FAILURES as error:
            log.warning("the tile emoji are not all there yet (%s): Kawa will try again", name_of(error))
        if len(self._found) == len(self._all):
            return
        if len(self._found) > found_before:
            self._rest = FIRST_REST
        self._services.later(self._rest, lambda: self.keep_up(uploading=uploading))
        self._rest = min(2 * self._rest, LONGEST_REST)

    async def _upload_missing(self) -> None:
        """One that Discord refuses does not hold up the rest."""
        refusal = None
        for tile in sorted(self._all - self._found.keys(), key=lambda tile: (tile not in self._ordinary, tile)):
            try:
                await self._upload(tile)
            except discord.HTTPException as error:
                if trouble_of(error) is Trouble.PASSING:
                    raise
                refusal = error
        if refusal:
            raise refusal

    async def _upload(self, tile: Tile) -> None:
        async with self._services.table_work.turn(Urgency.POST) as work:
            image = await work(emoji_png, tile)
        await self._services.rates.requests.wait()
        emoji = {"name": emoji_name(tile), "image": f"data:image/png;base64,{base64.b64encode(image).decode()}"}
        self._take(await self._wire.request(self._route("POST"), UPLOAD_TIMEOUT, json=emoji))

    def _route(self, method: str) -> Route:
        return Route(method, "/applications/{application_id}/emojis", application_id=self._client.application_id)

    def _take(self, emoji: Json) -> None:
        name = emoji["name"]
        if name not in self._by_name:
            return
        self._found[self._by_name[name]] = discord.PartialEmoji(name=name, id=int(emoji["id"]))
        for whole_set in self._ordinary, self._all:
            if len(self.known) < len(whole_set) and whole_set <= self._found.keys():
                self.known = {tile: self._found[tile] for tile in whole_set}
