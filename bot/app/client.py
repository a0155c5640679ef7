"""The Discord client: it passes the gateway's events to the app."""

import contextlib
from collections.abc import Sequence

import discord

from bot.app.features import build_app
from bot.app.gateway_health import GatewayHealth
from bot.app.registration import command_tree, register, registered
from bot.base import metrics
from bot.base.errors import RefusalError
from bot.base.services import Services
from bot.chat.undocumented import Route
from bot.play.call import Call
from bot.tables.state import Closing
from bot.tables.table import Table


class Kawa(discord.AutoShardedClient):
    def __init__(self, services: Services) -> None:
        settings = services.settings
        super().__init__(
            # Neither is privileged. Messages arrive without their text, and are only counted, to see a table buried.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=metrics.response_counter() if settings.metrics_port else None,  # type: ignore[arg-type]
            guild_ready_timeout=0,  # no table reads the cache of servers, so nothing waits for it
        )
        self.shard_count = settings.shard_count  # type: ignore[assignment]
        self.shard_ids = list(settings.shard_ids) or None
        self.services = services
        self.app = build_app(services, self)
        self.tree = command_tree(self, self.app.routes)
        self._health = GatewayHealth(self.app)

    def call_for(self, interaction: discord.Interaction) -> Call:
        return Call(interaction, self.app)

    async def setup_hook(self) -> None:
        settings = self.services.settings
        if settings.gateway_url and not self.shard_count:  # else discord.py would use the address that comes with it
            gateway = await self.app.wire.request(Route("GET", "/gateway/bot"))
            self.shard_count = gateway["shards"]
        if settings.shard_ids:
            self.services.rates.share(len(settings.shard_ids) / self.shard_count)
        first = not settings.shard_ids or 0 in settings.shard_ids  # one process speaks for the application
        if first:
            commands = await register(self.tree, self.app.wire)
        else:
            commands = await registered(self, self.app.wire)
        self.app.command_ids = {command["name"]: int(command["id"]) for command in commands}
        await self.app.resume()
        self.services.spawn(self.app.tile_emoji.keep_up(uploading=first))

    async def close(self) -> None:
        await self.services.stop()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.app.routes.route_press(interaction)
        for follower in self.app.after_interaction:
            await follower(interaction)
        if interaction.guild_id and not self.app.shards.is_member(interaction.guild_id):
            for listener in self.app.on_stray_call:
                await listener(interaction.guild_id)

    # Shards

    async def on_shard_connect(self, shard_id: int) -> None:
        self.app.shards.note_connection(shard_id)
        self._health.note_connection(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.app.shards.note_drop(shard_id)
        self._health.note_drop(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        """As it waits for no server, discord.py announces none of those that came along with the login."""
        self.app.shards.note_login(shard_id)
        for guild in self.guilds:
            if guild.shard_id == shard_id and not guild.unavailable and self.app.shards.is_member(guild.id):
                await self.on_guild_available(guild)

    # Servers

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.app.shards.note_server(guild.id)
        for listener in self.app.on_server_seen:
            listener(guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.on_guild_join(guild)  # it may have been invited while it was not running

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        for listener in self.app.on_roles_changed:
            listener(after.guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for listener in self.app.on_server_lost:
            listener(guild.id)
        await self._close_gone(self.app.tables.in_server(guild.id))

    # Channels

    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.user:
            for table in self.app.tables.in_channel(message.channel.id):
                self.app.presenters.of(table).note_chat()

    async def on_raw_message_delete(self, deleted: discord.RawMessageDeleteEvent) -> None:
        for table in self.app.tables.in_channel(deleted.channel_id):
            board = self.app.presenters.of(table).board
            if board.postings.message_id == deleted.message_id:
                board.lose_message()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_gone(self.app.tables.in_channel(channel.id))

    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._close_gone(self.app.tables.in_channel(deleted.thread_id))

    async def _close_gone(self, tables: Sequence[Table]) -> None:
        with contextlib.suppress(RefusalError):  # if it cannot be saved now, the next message finds the place gone
            await self.app.tables.close(tables, Closing.GONE)
