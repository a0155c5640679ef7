"""Everything that Discord would store."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TypeVar

from discord.utils import time_snowflake

from bot.sandbox.changes import Changes
from bot.sandbox.gateway import Gateway
from bot.sandbox.interactions import Interactions
from bot.sandbox.message import File
from bot.sandbox.person import User
from bot.sandbox.places import Guild, TextChannel
from bot.sandbox.protocol import Json
from bot.sandbox.record import Traffic

T = TypeVar("T")


class World:
    def __init__(self, now: Callable[[], float], record: Traffic, shards: int, history: int, deadline: float) -> None:
        self.now = now
        self.record = record
        self.history = history
        self.address = ""  # the server's, once it listens
        self.changes = Changes()
        self._last_id = 1 << 57  # ids keep their usual length on a clock that starts at zero
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, TextChannel] = {}
        self.people: dict[int, User] = {}
        self.emojis: dict[int, File] = {}
        self.emoji_room = 2000  # how many more uploads are taken, as if within a rate limit
        self.attached: dict[int, File] = {}  # by people, to their commands
        self.avatar_requests = 0
        self.avatars_flow = asyncio.Event()  # cleared, requests for avatars hang
        self.avatars_flow.set()
        self.commands: dict[int | None, list[Json]] = {}  # by guild; None is global
        self.portal: Json = {}  # fields of the application that its owner has changed
        self.nonces: dict[str, tuple[float, Json]] = {}  # when it was used, and for which message
        self.bot = User(self, "Kawa", bot=True)
        self.owner = User(self, "Owner")
        self.gateway = Gateway(self, shards)
        self.interactions = Interactions(self, deadline)

    def new_id(self) -> int:
        self._last_id = max(self._last_id + 1, time_snowflake(datetime.fromtimestamp(self.now(), UTC)))
        return self._last_id

    def timestamp(self) -> str:
        return datetime.fromtimestamp(self.now(), UTC).isoformat()

    def attach(self, name: str, data: bytes) -> File:
        """A file for a command's option."""
        file = File(self.new_id(), name, data)
        self.attached[file.id] = file
        return file

    def attachment(self, file_id: int) -> File | None:
        if file_id in self.attached:
            return self.attached[file_id]
        messages = (message for channel in self.channels.values() for message in channel.stored.values())
        return next((file for message in messages for file in message.attachments if file.id == file_id), None)

    async def until(self, predicate: Callable[[], T], timeout: float, changes: Changes) -> T:
        if value := await changes.wait(predicate, timeout):
            return value
        raise TimeoutError(f"still not true after {timeout} s; violations: {self.record.violations[:5]}")
