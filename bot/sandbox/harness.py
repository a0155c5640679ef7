"""The sandbox as a test holds it."""

import itertools
import time
from collections.abc import Callable
from typing import Self, TypeVar

from aiohttp import WSCloseCode

from bot.sandbox import loopback
from bot.sandbox.faults import PLAY_PATHS, USUAL_PATHS, Fault
from bot.sandbox.gateway import Op, frame
from bot.sandbox.person import User
from bot.sandbox.places import Guild, TextChannel
from bot.sandbox.protocol import ENTRY_POINT, Json
from bot.sandbox.record import Traffic
from bot.sandbox.server import API, Server
from bot.sandbox.world import World

T = TypeVar("T")


class Sandbox:
    """`latency` is a request's mean round trip in seconds, and `faults` the share answered with 500 or 503.

    `upload` is the mean time that files add. `odd_refusals` is the share refused with a 4xx of no known cause, and
    `hangs` the share that is never answered.
    A channel keeps the `history` messages that changed last, and forgets the rest as if they were deleted.
    `deadline` is the time to answer an interaction.
    """

    def __init__(
        self,
        *,
        now: Callable[[], float] = time.time,
        rate_limits: bool = True,
        latency: float = 0,
        faults: float = 0,
        shards: int = 1,
        log: bool = False,
        history: int = 200,
        deadline: float = 3,
        seed: int = 0,
        upload: float = 0,
        odd_refusals: float = 0,
        hangs: float = 0,
    ) -> None:
        record = Traffic(logging=log)
        self._record = record
        self.violations = record.violations
        self.log = record.log
        self.ack_seconds = record.ack_seconds
        self.rate_limited = record.rate_limited
        self.refusals = record.refusals
        self.world = World(now, record, shards, history, deadline)
        self._gateway = self.world.gateway
        self._server = Server(self.world, rate_limits, latency, faults, seed)
        self._server.upload_seconds = upload
        self._server.refusal_rate = odd_refusals
        self._server.hang_rate = hangs
        self._guild_numbers = itertools.count()

    async def __aenter__(self) -> Self:
        self._runner, self.world.address = await loopback.listen(self._server.app, 0)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._gateway.interrupt(WSCloseCode.GOING_AWAY)
        await self._runner.cleanup()

    @property
    def environment(self) -> dict[str, str]:
        """The settings that point a bot here."""
        return {
            "DISCORD_TOKEN": self._gateway.token,
            "DISCORD_API_URL": self.world.address + API,
            "DISCORD_CDN_URL": self.world.address,
            "DISCORD_GATEWAY_URL": self._gateway.url,
        }

    def add_guild(self, locale: str = "en-US", name: str = "Club", *, has_bot: bool = True) -> Guild:
        """Guilds go to the shards in turn: the first to shard 0, the next to shard 1."""
        first = 720720 << 18  # a multiple of every shard count up to 16
        guild = Guild(self.world, (first + next(self._guild_numbers)) << 22, name, locale)
        guild.has_bot = has_bot
        self.world.guilds[guild.id] = guild
        guild.dispatch("GUILD_CREATE", guild.payload)
        return guild

    def add_channel(self, guild: Guild, name: str = "mahjong") -> TextChannel:
        return self._open(TextChannel(guild, name))

    def add_voice_channel(self, guild: Guild, name: str = "voice") -> TextChannel:
        """Its chat."""
        channel = TextChannel(guild, name)
        channel.is_voice = True
        return self._open(channel)

    def add_thread(self, channel: TextChannel, name: str = "table") -> TextChannel:
        return self._open(TextChannel(channel.guild, name, channel))

    def add_private_thread(self, channel: TextChannel, name: str = "private") -> TextChannel:
        """The bot is not in it until someone mentions it there."""
        thread = TextChannel(channel.guild, name, channel)
        thread.is_private = True
        thread.has_bot = False
        return self._open(thread)

    def enable_activities(self) -> None:
        """Discord then makes an Entry Point command."""
        launch = {"name": "launch", "description": "Launch an activity", "type": ENTRY_POINT, "handler": 2}
        self.world.commands.setdefault(None, []).append({"id": str(self.world.new_id()), **launch})

    def _open(self, channel: TextChannel) -> TextChannel:
        self.world.channels[channel.id] = channel
        channel.announce("CREATE")
        return channel

    def add_person(self, name: str, locale: str = "en-US", moderator: bool = False) -> User:
        """A member of every guild. A moderator has Manage Server and Manage Messages."""
        person = User(self.world, name, locale, moderator=moderator)
        self.world.people[person.id] = person
        return person

    async def until(self, predicate: Callable[[], T], timeout: float = 10) -> T:
        """The predicate's first true value. It is tried again whenever anything happens in the sandbox."""
        return await self.world.until(predicate, timeout, self.world.changes)

    async def ready(self, *guilds: Guild, timeout: float = 30) -> None:
        """Waits until commands are registered and the shards of these guilds, or of all, are connected."""

        def is_ready() -> bool:
            reached = all(self._gateway.reaches(guild.id) for guild in guilds or self.world.guilds.values())
            return bool(self.commands and self._gateway.connected and reached)

        await self.until(is_ready, timeout)

    @property
    def commands(self) -> list[Json]:
        return [command for stored in self.world.commands.values() for command in stored]

    @property
    def emojis(self) -> dict[str, bytes]:
        return {file.name: file.data for file in self.world.emojis.values()}

    @property
    def requests(self) -> int:
        return self._record.requests

    @property
    def logins(self) -> int:
        return self._gateway.logins

    @property
    def resumes(self) -> int:
        return self._gateway.resumes

    @property
    def latency(self) -> float:
        return self._server.latency

    @latency.setter
    def latency(self, seconds: float) -> None:
        self._server.latency = seconds

    @property
    def upload(self) -> float:
        return self._server.upload_seconds

    @upload.setter
    def upload(self, seconds: float) -> None:
        self._server.upload_seconds = seconds

    @property
    def faults(self) -> float:
        return self._server.fault_rate

    @faults.setter
    def faults(self, share: float) -> None:
        self._server.fault_rate = share

    def fail(
        self,
        code: int = 0,
        *,
        status: int | None = None,
        times: int | None = 1,
        method: str | None = None,
        path: str | None = None,
        applied: bool = False,
        only_uploads: bool = False,
        hangs: bool = False,
    ) -> Fault:
        """Answers the next matching requests with a Discord error code, or with a bare `status` such as 503 or 429.

        `path` is a regular expression, by default the routes that give this code. `times=None` lasts until `clear()`.
        If `applied`, the request takes effect all the same, as 40060 implies that it did.
        """
        fault = Fault(code, status, times, method, path or USUAL_PATHS.get(code, PLAY_PATHS), applied or code == 40060)
        fault.only_uploads = only_uploads
        fault.hangs = hangs
        self._server.ordered_faults.append(fault)
        return fault

    def kill_tokens(self, person: User | None = None, code: int = 50027) -> None:
        """Ends early every interaction token given out so far, or those of one person."""
        for interaction in self.world.interactions.by_token.values():
            if person in (None, interaction.person):
                interaction.kill_token(code)

    def reconnect(self) -> None:
        """Asks every shard to reconnect and resume."""
        self._gateway.interrupt(frame(Op.RECONNECT))

    def invalidate_sessions(self) -> None:
        """Makes every shard log in afresh. Events in between are lost."""
        self._gateway.interrupt(frame(Op.INVALID_SESSION, data=False))
        self._gateway.sessions.clear()

    def mute_gateway(self, muted: bool) -> None:
        """The connection stays open, but heartbeats go unanswered until this is undone."""
        self._gateway.mute(muted)

    def close_gateway(self, code: int) -> None:
        self._gateway.interrupt(code)

    def refuse_logins(self, code: int | None) -> None:
        """Closes every later login or resume with this code; None lets them in again."""
        self._gateway.refusal = code
