"""The WebSocket gateway: shards, heartbeats and resumable sessions."""

from __future__ import annotations

import asyncio
import contextlib
import json
import secrets
from collections import deque
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING

from aiohttp import WSCloseCode, WSMsgType, web
from discord import Intents

from bot.sandbox.protocol import Json

if TYPE_CHECKING:
    from bot.sandbox.world import World

PRIVILEGED_INTENTS = Intents(members=True, presences=True, message_content=True).value
BAD_TOKEN = 4004
BAD_SHARD = 4010
DISALLOWED_INTENTS = 4014
ROUND_TRIP = 0.2  # discord.py notes a heartbeat after sending it, and takes an earlier answer for a very late one
Outbox = asyncio.Queue[str | int]  # a frame to send, or a code to close with


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    RECONNECT = 7
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


def frame(op: Op, data: object = None, **more: object) -> str:
    return json.dumps({"op": op, "d": data, **more})


@dataclass
class Session:
    shard: int
    shard_count: int
    intents: int
    outbox: Outbox | None  # None while disconnected
    sequence: int = 0
    backlog: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=500))

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.shard_count == self.shard

    def emit(self, event: str, data: Json) -> None:
        self.sequence += 1
        text = frame(Op.DISPATCH, data, s=self.sequence, t=event)
        self.backlog.append((self.sequence, text))
        if self.outbox:
            self.outbox.put_nowait(text)


class Gateway:
    def __init__(self, world: World, shards: int) -> None:
        self.world = world
        self.shards = shards
        self.token = f"sandbox.{secrets.token_hex(4)}.{secrets.token_hex(16)}"
        self.sessions: dict[str, Session] = {}
        self.refusal: int | None = None  # the close code that every login gets
        self.logins = 0
        self.resumes = 0
        self.heartbeats = 0
        self._unanswered: list[Outbox] | None = None  # heartbeats, while it is muted

    def mute(self, muted: bool) -> None:
        for outbox in self._unanswered or ():
            outbox.put_nowait(frame(Op.HEARTBEAT_ACK))
        self._unanswered = [] if muted else None

    @property
    def url(self) -> str:
        return self.world.address.replace("http", "ws", 1) + "/gateway"

    @property
    def connected(self) -> list[Session]:
        return [session for session in self.sessions.values() if session.outbox]

    def reaches(self, guild_id: int) -> bool:
        return any(session.serves(guild_id) for session in self.connected)

    def dispatch(self, guild_id: int, event: str, data: Json, intent: int = 0) -> None:
        for session in self.sessions.values():
            if session.serves(guild_id) and session.intents & intent == intent:
                session.emit(event, data)

    def interrupt(self, last_word: str | int) -> None:
        """Sends every connection one more frame, or a close code, and then nothing."""
        for session in self.connected:
            assert session.outbox
            session.outbox.put_nowait(last_word)
            self._detach(session)

    def _detach(self, session: Session) -> None:
        session.outbox = None
        self.world.interactions.excuse(session.serves)
        self.world.changes.announce()

    def _identify(self, data: Json, outbox: Outbox) -> None:
        shard, count = data.get("shard", (0, 1))
        if data["intents"] & PRIVILEGED_INTENTS:
            self.world.record.violation("asked for a privileged intent")
            return outbox.put_nowait(DISALLOWED_INTENTS)
        if not 0 <= shard < count:
            return outbox.put_nowait(BAD_SHARD)
        self.logins += 1
        self.sessions = {key: old for key, old in self.sessions.items() if old.outbox or old.shard != shard}
        key = secrets.token_hex(16)
        session = Session(shard, count, data["intents"], outbox)
        self.sessions[key] = session
        guilds = [guild for guild in self.world.guilds.values() if guild.has_bot and session.serves(guild.id)]
        ready = {
            "v": 10,
            "user": self.world.bot.user,
            "application": {"id": str(self.world.bot.id), "flags": 0},
            "session_id": key,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.emit("READY", ready)
        for guild in guilds if session.intents & Intents(guilds=True).value else ():
            session.emit("GUILD_CREATE", {**guild.payload, "unavailable": False})
        return None

    def _resume(self, data: Json, outbox: Outbox) -> None:
        session = self.sessions.get(data["session_id"])
        if not session or session.backlog[0][0] > data["seq"] + 1:
            outbox.put_nowait(frame(Op.INVALID_SESSION, data=False))
            return
        self.resumes += 1
        for sequence, text in session.backlog:
            if sequence > data["seq"]:
                outbox.put_nowait(text)
        session.outbox = outbox
        session.emit("RESUMED", {})

    def _receive(self, packet: Json, outbox: Outbox) -> None:
        if packet["op"] == Op.HEARTBEAT:
            self.heartbeats += 1
        if packet["op"] == Op.HEARTBEAT and self._unanswered is not None:
            self._unanswered.append(outbox)
        elif packet["op"] == Op.HEARTBEAT:
            asyncio.get_running_loop().call_later(ROUND_TRIP, outbox.put_nowait, frame(Op.HEARTBEAT_ACK))
        elif packet["op"] in (Op.IDENTIFY, Op.RESUME):
            if refusal := self.refusal if packet["d"]["token"] == self.token else BAD_TOKEN:
                outbox.put_nowait(refusal)
            else:
                (self._identify if packet["op"] == Op.IDENTIFY else self._resume)(packet["d"], outbox)
            self.world.changes.announce()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        outbox = Outbox()
        outbox.put_nowait(frame(Op.HELLO, {"heartbeat_interval": 41250}))

        async def write() -> None:
            with contextlib.suppress(ConnectionError):
                while isinstance(item := await outbox.get(), str):
                    await socket.send_str(item)
                await socket.close(code=item)

        writer = asyncio.create_task(write())
        try:
            async for received in socket:
                if received.type is WSMsgType.TEXT:
                    self._receive(json.loads(received.data), outbox)
        finally:
            writer.cancel()
            for key, session in list(self.sessions.items()):
                if session.outbox is outbox:
                    self._detach(session)
                    if socket.close_code == WSCloseCode.OK:  # a clean goodbye cannot be resumed
                        del self.sessions[key]
        return socket
