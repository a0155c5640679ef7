"""The Discord client: gateway events in, handlers and tables out."""

import contextlib
from collections.abc import Sequence
from functools import partial

import discord

from bot import metrics
from bot.app.departures import Departures
from bot.app.registration import command_tree, register
from bot.chat.emoji import TileEmoji
from bot.chat.gateway_watch import GatewayWatch
from bot.chat.wire import Wire
from bot.club import forgetting, league_games, ledger, unconfirmed
from bot.club.archivist import Archivist
from bot.club.matchmaker import Matchmaker
from bot.club.scheduler import Scheduler
from bot.club.season_import import Upload
from bot.club.tournament_director import TournamentDirector
from bot.commands import routing
from bot.errors import RefusalError
from bot.presenters.announcer import Announcer
from bot.presenters.gathering_news import GatheringNews
from bot.presenters.greeter import greet_if_new
from bot.presenters.league_standings import LeagueStandings
from bot.presenters.role_keeper import RoleKeeper
from bot.presenters.score_pings import ScorePings
from bot.presenters.spectators import Spectators
from bot.presenters.table_messages import Presenters
from bot.services import Services
from bot.tables.open_tables import OpenTables
from bot.tables.runner import Runner
from bot.tables.state import Closing

WATCH_EVERY = 1.0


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
        self.wire = Wire(self)
        self.tile_emoji = TileEmoji(self, services)
        self.tables = OpenTables(services)
        self.presenters = Presenters(services, self.tables, self.wire, self.tile_emoji)
        self.archivist = Archivist(services)
        self.announcer = Announcer(services, self)
        self.tables.open_thread = self.announcer.open_table_thread
        self.director = TournamentDirector(services, self.tables, self.announcer)
        self.spectators = Spectators(services, self.tables, self.presenters, self.announcer, self)
        self.matchmaker = Matchmaker(services, self.tables, GatheringNews(self.announcer))
        self.role_keeper = RoleKeeper(services, self)
        self.scheduler = Scheduler(services, self.announcer, self.director, self.owns)
        self.scheduler.chores.append(partial(unconfirmed.drop_lapsed, services.database, self.tables, self.owns))
        self.departures = Departures(services, self.tables, self, self.wire, self._is_connected)
        self.scheduler.chores.insert(0, self.departures.delete_overdue)  # before any other wakes what it deletes
        self.league_standings = LeagueStandings(services, self.announcer, self.owns)
        self.score_pings = ScorePings(services, self.announcer, self.owns)
        self.scheduler.chores.append(self.score_pings.sweep)
        self.uploads: dict[int, Upload] = {}  # by server
        services.on_finish.append(partial(ledger.record, services))
        services.on_finish += league_games.count_game, self.league_standings.game_finished
        self._watches: dict[int, GatewayWatch] = {}  # by connected shard
        self._offline: set[int] = set()
        self._watching = False
        self.tables.on_open.append(self._take_in)
        self.tables.on_release += self.archivist.table_released, self.role_keeper.table_released
        self.tree = command_tree(self)

    def owns(self, guild_id: int) -> bool:
        """Whether the server is on one of this process's shards."""
        mine = self.services.settings.shard_ids
        return not mine or self._shard_of(guild_id) in mine

    async def setup_hook(self) -> None:
        settings = self.services.settings
        if settings.gateway_url and not self.shard_count:  # else discord.py would use the address that comes with it
            self.shard_count, _, _ = await self.wire.timed(self.http.get_bot_gateway())
        if settings.shard_ids:
            self.services.rates.share(len(settings.shard_ids) / self.shard_count)
        first = not settings.shard_ids or 0 in settings.shard_ids  # one process speaks for the application
        if first:
            await register(self.tree, self.wire)
        await forgetting.erase_again(self.services)
        await self.tables.resume(self.owns)
        await self.presenters.resume()
        await self.spectators.resume(self.owns)
        self.scheduler.start()
        self.league_standings.start()
        for keeper in self.archivist, self.matchmaker, self.role_keeper:
            await keeper.resume(self.owns)
        self.services.spawn(self.tile_emoji.keep_up(uploading=first))

    async def close(self) -> None:
        await self.services.stop()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await routing.route_press(interaction)
        if interaction.guild_id and not self.departures.is_member(interaction.guild_id):
            await self.departures.start_over(interaction.guild_id)  # a server can have the commands without the bot

    # The gateway

    async def on_shard_connect(self, shard_id: int) -> None:
        self._watches[shard_id] = GatewayWatch(
            self, shard_id, partial(self._go_offline, shard_id), partial(self._go_online, shard_id)
        )
        self._go_online(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._watches.pop(shard_id, None)
        self.departures.shard_dropped(shard_id)
        self._go_offline(shard_id, 0)

    def _go_online(self, shard_id: int) -> None:
        self._offline.discard(shard_id)
        for runner in self._on_shard(shard_id):
            runner.go_online()
        self._keep_watching()

    def _go_offline(self, shard_id: int, seconds_ago: float) -> None:
        self._offline.add(shard_id)
        for runner in self._on_shard(shard_id):
            runner.go_offline(self.services.clock.now() - seconds_ago)

    def _take_in(self, runner: Runner) -> None:
        """A tournament can open a table while the gateway is down."""
        if self._shard_of(runner.snapshot.setup.guild_id) in self._offline:
            runner.go_offline(self.services.clock.now())
        self._keep_watching()

    def _keep_watching(self) -> None:
        if self.tables.runners and not self._watching:
            self._watching = True
            self.services.later(WATCH_EVERY, self._watch)

    async def _watch(self) -> None:
        self._watching = False
        self._keep_watching()
        for shard_id, watch in list(self._watches.items()):
            deadlines = [due for runner in self._on_shard(shard_id) for due in runner.snapshot.due.values()]
            if deadlines or watch.is_silent:
                await watch.check(seconds_left=min(deadlines, default=0) - self.services.clock.now())

    # Servers

    async def on_shard_ready(self, shard_id: int) -> None:
        """As it waits for no server, discord.py announces none of those that came along with the login."""
        self.departures.shard_logged_in(shard_id)
        for guild in self.guilds:
            if guild.shard_id == shard_id and not guild.unavailable and self.departures.is_member(guild.id):
                await self.on_guild_available(guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.services.spawn(self.departures.joined(guild.id))
        self.services.spawn(greet_if_new(self.services, self.announcer, guild))

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.on_guild_join(guild)  # it may have been invited while it was not running
        self.role_keeper.look_soon(guild.id)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        self.role_keeper.look_soon(after.guild.id)

    # Channels

    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.user:
            for runner in self.tables.in_channel(message.channel.id):
                self.presenters.of(runner).board.chat += 1

    async def on_raw_message_delete(self, deleted: discord.RawMessageDeleteEvent) -> None:
        for runner in self.tables.in_channel(deleted.channel_id):
            board = self.presenters.of(runner).board
            if board.postings.message_id == deleted.message_id:
                board.lose_message()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_gone(self.tables.in_channel(channel.id))

    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._close_gone(self.tables.in_channel(deleted.thread_id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.departures.removed(guild.id)
        await self._close_gone(self.tables.in_server(guild.id))

    async def _close_gone(self, runners: Sequence[Runner]) -> None:
        with contextlib.suppress(RefusalError):  # if it cannot be saved now, the next message finds the place gone
            await self.tables.close(runners, Closing.GONE)

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self.shard_count or 1)

    def _is_connected(self, guild_id: int) -> bool:
        return self._shard_of(guild_id) in self._watches

    def _on_shard(self, shard_id: int) -> list[Runner]:
        runners = self.tables.runners.values()
        return [runner for runner in runners if self._shard_of(runner.snapshot.setup.guild_id) == shard_id]
