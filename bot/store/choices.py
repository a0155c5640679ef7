"""What each player and each server has chosen. A server belongs to one process, so they can be cached."""

import json
from dataclasses import asdict, dataclass

from bot.store.database import Database
from engine.variants import DEFAULT_RULES

_CACHED = 4096


@dataclass(frozen=True)
class Preferences:
    language: str = ""  # else Discord's
    auto_win: bool = False
    no_calls: bool = False
    auto_sort: bool = True
    hand_only: bool = False
    text_only: bool = False
    indices: bool = True
    pings: bool = True
    data_saver: bool = False
    tap_twice: bool = False
    quick_pace: bool = False
    auto_pull: bool = False


@dataclass(frozen=True)
class ServerSettings:
    rules: str = DEFAULT_RULES
    clock: str = "normal"
    channels: tuple[int, ...] = ()  # none means all
    ranked_people: int = 2
    time_zone: str = "UTC"
    language: str = ""  # else Discord's
    report_channel: int | None = None
    broadcast: bool = False
    call_minutes: int = 30  # between calls of the server's role
    puzzle_channel: int | None = None
    puzzle_hour: int = 9
    puzzle_language: str = ""  # Discord's for the server, when the channel was chosen


class Choices:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._people: dict[tuple[int, int], Preferences] = {}
        self._servers: dict[int, ServerSettings] = {}

    async def preferences(self, guild_id: int, user_id: int) -> Preferences:
        if (key := (guild_id, user_id)) not in self._people:
            rows = await self._database.read("SELECT choices FROM preferences WHERE guild_id = ? AND user_id = ?", *key)
            if len(self._people) >= _CACHED:
                del self._people[next(iter(self._people))]
            self._people.setdefault(key, Preferences(**json.loads(rows[0][0])) if rows else Preferences())
        return self._people[key]

    async def set_preferences(self, guild_id: int, user_id: int, chosen: Preferences) -> None:
        await self._database.write("REPLACE INTO preferences VALUES (?, ?, ?)", guild_id, user_id, _text(chosen))
        self._people[guild_id, user_id] = chosen

    def uncache(self, guild_id: int, user_id: int) -> None:
        self._people.pop((guild_id, user_id), None)

    def uncache_people(self) -> None:
        self._people.clear()

    def uncache_server(self, guild_id: int) -> None:
        self._servers.pop(guild_id, None)
        self._people = {key: chosen for key, chosen in self._people.items() if key[0] != guild_id}

    async def server(self, guild_id: int) -> ServerSettings:
        if guild_id not in self._servers:
            rows = await self._database.read("SELECT choices FROM servers WHERE guild_id = ?", guild_id)
            saved = json.loads(rows[0][0]) if rows else {}
            saved["channels"] = tuple(saved.get("channels", ()))
            self._servers.setdefault(guild_id, ServerSettings(**saved))
        return self._servers[guild_id]

    async def set_server(self, guild_id: int, chosen: ServerSettings) -> None:
        await self._database.write("REPLACE INTO servers VALUES (?, ?)", guild_id, _text(chosen))
        self._servers[guild_id] = chosen


def _text(chosen: Preferences | ServerSettings) -> str:
    return json.dumps(asdict(chosen))
