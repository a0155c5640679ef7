"""What each player and each server has chosen. A server belongs to one process, so they can be cached."""

from dataclasses import dataclass
from typing import Any, TypeVar, cast

from bot.base.store.database import Database
from bot.base.store.json_text import from_json, to_json
from engine.variants import DEFAULT_RULES

T = TypeVar("T")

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
    upright: bool = False
    avatar: bool = True
    reactions: bool = True


@dataclass(frozen=True)
class ServerSettings:
    """A feature keeps its own settings in a class like this one. No two of them may have a field of one name."""

    rules: str = DEFAULT_RULES
    length: str = ""  # else each rule set's own
    clock: str = "normal"
    pauses: bool = True
    channels: tuple[int, ...] = ()  # none means all
    ranked_people: int = 2
    time_zone: str = "UTC"
    language: str = ""  # else Discord's
    broadcast: bool = False


class Choices:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._people: dict[tuple[int, int], Preferences] = {}
        self._servers: dict[int, dict[type, Any]] = {}

    async def preferences(self, guild_id: int, user_id: int) -> Preferences:
        if (key := (guild_id, user_id)) not in self._people:
            rows = await self._database.read("SELECT choices FROM preferences WHERE guild_id = ? AND user_id = ?", *key)
            if len(self._people) >= _CACHED:
                del self._people[next(iter(self._people))]
            self._people.setdefault(key, from_json(Preferences, rows[0][0] if rows else "{}"))
        return self._people[key]

    async def set_preferences(self, guild_id: int, user_id: int, chosen: Preferences) -> None:
        await self._database.write("REPLACE INTO preferences VALUES (?, ?, ?)", guild_id, user_id, to_json(chosen))
        self._people[guild_id, user_id] = chosen

    def uncache(self, guild_id: int, user_id: int) -> None:
        self._people.pop((guild_id, user_id), None)

    def uncache_people(self) -> None:
        self._people.clear()

    def uncache_server(self, guild_id: int) -> None:
        self._servers.pop(guild_id, None)
        self._people = {key: chosen for key, chosen in self._people.items() if key[0] != guild_id}

    async def server(self, guild_id: int) -> ServerSettings:
        return await self.of_server(guild_id, ServerSettings)

    async def of_server(self, guild_id: int, kind: type[T]) -> T:
        known = self._servers.setdefault(guild_id, {})
        if kind not in known:
            rows = await self._database.read("SELECT choices FROM servers WHERE guild_id = ?", guild_id)
            known.setdefault(kind, from_json(kind, rows[0][0] if rows else "{}"))
        return cast(T, known[kind])

    async def set_server(self, guild_id: int, chosen: object) -> None:
        """Settings of any other class stay as they are."""
        statement = "INSERT INTO servers VALUES (?1, ?2) ON CONFLICT DO UPDATE SET choices = json_patch(choices, ?2)"
        await self._database.write(statement, guild_id, to_json(chosen))
        self._servers.setdefault(guild_id, {})[type(chosen)] = chosen
