"""What a feature's `setup` is given: the running parts of the bot, and the places where it can add to them."""

import re
from collections.abc import Awaitable, Callable
from typing import TypeVar, cast

import discord

from bot.base.chores import Chores
from bot.base.services import Services
from bot.base.store.eraser import Eraser
from bot.chat.announcer import Announcer
from bot.chat.emoji import TileEmoji
from bot.chat.routing import Routes
from bot.chat.shards import Shards
from bot.chat.wire import Wire
from bot.play.league_desk import LeagueDesk
from bot.play.messages.table_messages import Presenters
from bot.play.offers import Offers
from bot.tables.open_tables import OpenTables

T = TypeVar("T")


class App:
    def __init__(self, services: Services, client: discord.Client) -> None:
        self.services = services
        self.client = client
        self.wire = Wire(client)
        self.shards = Shards(client, services.settings.shard_ids)
        self.announcer = Announcer(services, client)
        self.tile_emoji = TileEmoji(client, services)

        self.routes = Routes()
        self.command_ids: dict[str, int] = {}  # Discord's, by the command's first word
        self.chores = Chores(services)
        self.offers = Offers()
        self.league_desk = LeagueDesk()
        self.erasers: list[Eraser] = []
        self.before_tables: list[Callable[[], Awaitable[None]]] = []  # at the start, before any is resumed
        self.on_start: list[Callable[[], Awaitable[None]]] = []
        self.on_server_seen: list[Callable[[discord.Guild], None]] = []  # as it invites Kawa, and at each login
        self.on_server_lost: list[Callable[[int], None]] = []
        self.on_stray_call: list[Callable[[int], Awaitable[None]]] = []  # from a server that lacks the bot
        self.after_interaction: list[Callable[[discord.Interaction], Awaitable[None]]] = []
        self.on_roles_changed: list[Callable[[int], None]] = []

        self.tables = OpenTables(services)
        self.presenters = Presenters(services, self.tables, self.wire, self.tile_emoji, self.offers)
        self._parts: dict[type, object] = {}

    def owns(self, guild_id: int) -> bool:
        """Whether the server is on one of this process's shards."""
        return self.shards.owns(guild_id)

    def for_own_servers(self, wake: Callable[[int], None]) -> Callable[[int], None]:
        """It passes over the servers of other processes."""
        return lambda guild_id: wake(guild_id) if self.owns(guild_id) else None

    def with_links(self, text: str) -> str:
        """Each command that it names without options can then be tapped, which puts it in the message box."""

        def link(found: re.Match[str]) -> str:
            command_id = self.command_ids.get(found[1].split()[0])
            return f"</{found[1]}:{command_id}>" if command_id else found[0]

        return re.sub(r"`/([a-z -]+)`", link, text)

    def keep(self, part: T) -> T:
        """For something of a feature's that lives as long as the bot. Its handlers `get` it by its class."""
        self._parts[type(part)] = part
        return part

    def get(self, kind: type[T]) -> T:
        return cast(T, self._parts[kind])

    async def resume(self) -> None:
        """Takes up whatever was going on when the bot last stopped."""
        for prepare in self.before_tables:
            await prepare()
        await self.tables.resume(self.owns)
        await self.presenters.resume()
        for start in self.on_start:
            await start()
        self.chores.start()
