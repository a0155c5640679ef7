"""Whatever shows something of a server's leagues, and must catch up when they change."""

from collections.abc import Callable


class LeagueWatchers:
    def __init__(self) -> None:
        self._watchers: list[Callable[[int], None]] = []

    def add(self, *watchers: Callable[[int], None]) -> None:
        """Each is given the server."""
        self._watchers += watchers

    def wake(self, guild_id: int) -> None:
        for watcher in self._watchers:
            watcher(guild_id)
