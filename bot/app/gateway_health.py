"""Stops the tables of a shard while presses cannot reach the bot."""

from functools import partial

from bot.chat.gateway_watch import GatewayWatch
from bot.play.app import App
from bot.tables.table import Table

WATCH_EVERY = 1.0


class GatewayHealth:
    def __init__(self, app: App) -> None:
        self._app = app
        self._clock = app.services.clock
        self._watches: dict[int, GatewayWatch] = {}  # by connected shard
        self._offline: set[int] = set()
        self._watching = False
        app.tables.on_open.append(self._take_in)

    def note_connection(self, shard_id: int) -> None:
        on_silent = partial(self._go_offline, shard_id)
        on_heard = partial(self._go_online, shard_id)
        self._watches[shard_id] = GatewayWatch(self._app.client, shard_id, on_silent, on_heard)
        self._go_online(shard_id)

    def note_drop(self, shard_id: int) -> None:
        self._watches.pop(shard_id, None)
        self._go_offline(shard_id, 0)

    def _go_online(self, shard_id: int) -> None:
        self._offline.discard(shard_id)
        for table in self._on_shard(shard_id):
            table.go_online()
        self._keep_watching()

    def _go_offline(self, shard_id: int, seconds_ago: float) -> None:
        self._offline.add(shard_id)
        for table in self._on_shard(shard_id):
            table.go_offline(self._clock.now() - seconds_ago)

    def _take_in(self, table: Table) -> None:
        """A table can be opened by the clock while the gateway is down."""
        if self._shard_of(table) in self._offline:
            table.go_offline(self._clock.now())
        self._keep_watching()

    def _keep_watching(self) -> None:
        if self._app.tables.by_game and not self._watching:
            self._watching = True
            self._app.services.later(WATCH_EVERY, self._watch)

    async def _watch(self) -> None:
        self._watching = False
        self._keep_watching()
        for shard_id, watch in list(self._watches.items()):
            deadlines = [due for table in self._on_shard(shard_id) for due in table.snapshot.due.values()]
            if deadlines or watch.is_silent:
                await watch.check(seconds_left=min(deadlines, default=0) - self._clock.now())

    def _shard_of(self, table: Table) -> int:
        return self._app.shards.shard_of(table.snapshot.setup.guild_id)

    def _on_shard(self, shard_id: int) -> list[Table]:
        return [table for table in self._app.tables.by_game.values() if self._shard_of(table) == shard_id]
