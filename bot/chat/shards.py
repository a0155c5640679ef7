"""Which servers are this process's, and which of them the gateway says that Kawa is in."""

from collections.abc import Collection

import discord


class Shards:
    def __init__(self, client: discord.Client, own_ids: Collection[int]) -> None:
        """With no `own_ids`, the process has every shard."""
        self._client = client
        self._own_ids = own_ids
        self._connected: set[int] = set()
        self._before_drop: dict[int, list[discord.Guild]] = {}  # by shard
        self._left_over: set[int] = set()  # servers

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self._client.shard_count or 1)

    def owns(self, guild_id: int) -> bool:
        return not self._own_ids or self.shard_of(guild_id) in self._own_ids

    def is_connected(self, guild_id: int) -> bool:
        return self.shard_of(guild_id) in self._connected

    def is_member(self, guild_id: int) -> bool:
        """A server that is only unavailable still has Kawa."""
        return self._client.get_guild(guild_id) is not None and guild_id not in self._left_over

    # What the gateway says

    def note_connection(self, shard_id: int) -> None:
        self._connected.add(shard_id)

    def note_drop(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self._before_drop[shard_id] = [guild for guild in self._client.guilds if guild.shard_id == shard_id]

    def note_login(self, shard_id: int) -> None:
        """discord.py makes a new object for each server of a new session, and keeps the old ones of the others."""
        for guild in self._before_drop.pop(shard_id, ()):
            if self._client.get_guild(guild.id) is guild:
                self._left_over.add(guild.id)

    def note_server(self, guild_id: int) -> None:
        self._left_over.discard(guild_id)
