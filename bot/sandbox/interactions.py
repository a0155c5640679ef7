"""The life of an interaction: three seconds to answer, then a token for fifteen minutes."""

from __future__ import annotations

import secrets
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from discord import InteractionResponseType as Response
from discord import InteractionType as Kind

from bot.sandbox import editing, validate
from bot.sandbox.message import Message
from bot.sandbox.protocol import EPHEMERAL, FILE_SIZE_LIMIT, LOADING, ApiError, Json, Uploads
from bot.sandbox.wording import ClientError

if TYPE_CHECKING:
    from bot.sandbox.person import User
    from bot.sandbox.places import TextChannel
    from bot.sandbox.world import World

TOKEN_LIFE = 900.0
PATIENCE = 15.0  # for a bot that is logging in again, or "thinking"
MOST_TOKENS = 100_000  # a stopped clock expires none
CREATING = {Response.channel_message, Response.deferred_channel_message}
UPDATING = {Response.message_update, Response.deferred_message_update}
RESPONSES = {
    Kind.application_command: CREATING,
    Kind.component: CREATING | UPDATING | {Response.modal},
    Kind.modal_submit: CREATING | UPDATING,
    Kind.autocomplete: {Response.autocomplete_result},
}
COMMAND_REPLY = 20  # a type of message


@dataclass(eq=False)
class Interaction:
    id: int
    kind: Kind
    name: str  # the command, or the custom_id
    person: User
    channel: TextChannel
    pressed: Message | None
    expires: float
    token: str = field(default_factory=lambda: secrets.token_hex(24), repr=False)
    began: float = field(default_factory=time.monotonic)
    seconds: float | None = None  # until it was answered
    original: Message | None = None
    created: list[Message] = field(default_factory=list)
    choices: list[Json] = field(default_factory=list)
    form: Json | None = None  # the modal that it was answered with
    excused: bool = False  # a fault got in its way, so no answer is no violation
    lost: bool = False  # it can no longer be answered
    death: int | None = None  # the error that its token gives

    @property
    def answered(self) -> bool:
        return self.seconds is not None

    @property
    def message(self) -> Message | None:
        """The reply: the last message that it created, or else the pressed one that it updated."""
        return self.created[-1] if self.created else self.original

    @property
    def thinking(self) -> Message | None:
        """The placeholder that a deferred answer left, until it is filled."""
        return self.created[0] if self.created and self.created[0].thinking else None

    def kill_token(self, code: int) -> None:
        self.death = code
        self.excuse()

    def excuse(self) -> None:
        self.excused = True
        self.channel.changes.announce()

    def reach(self, key: str) -> Message | None:
        """The message that this token knows by that id."""
        known = {str(message.id): message for message in (*self.created, self.pressed) if message}
        return self.original if key == "@original" else known.get(key)

    def draft(self, flags: int | None) -> Message:
        bot = self.channel.world.bot
        message = self.channel.draft(bot, self.person if (flags or 0) & EPHEMERAL else None)
        source = {"id": str(self.id), "type": self.kind.value, "user": self.person.user}
        message.payload |= {"webhook_id": str(bot.id), "application_id": str(bot.id)}
        message.payload["interaction_metadata"] = {**source, "authorizing_integration_owners": {}}
        if self.kind is Kind.application_command and not self.created:
            message.payload |= {"type": COMMAND_REPLY, "interaction": {**source, "name": self.name}}
        return message

    def post(self, body: Json, uploads: Uploads) -> Message:
        """Sends a message. The first one after "thinking" takes its place, and its privacy."""
        if self.thinking:
            return editing.write(self.thinking, body, uploads, by_token=True)
        self.created.append(editing.write(self.draft(body.get("flags")), body, uploads, by_token=True))
        return self.created[-1]


class Interactions:
    def __init__(self, world: World, deadline: float) -> None:
        self.world = world
        self.deadline = deadline
        self.wait_for_retry = deadline  # once a fault has got in the way; a test that expects none can shorten it
        # Reports differ on when Discord keeps a listed picture: always, not in the answer to a press, or never.
        self.keeping: Literal["listed", "patch", "never"] = "listed"
        self.by_token: OrderedDict[str, Interaction] = OrderedDict()
        self._waiting: set[Interaction] = set()

    def excuse(self, in_guild: Callable[[int], bool]) -> None:
        for interaction in self._waiting:
            if in_guild(interaction.channel.guild.id):
                interaction.excuse()

    def _event(self, interaction: Interaction, data: Json) -> Json:
        channel = interaction.channel
        guild = interaction.channel.guild
        return {
            "id": str(interaction.id),
            "application_id": str(self.world.bot.id),
            "type": interaction.kind.value,
            "data": data,
            "token": interaction.token,
            "version": 1,
            "context": 0,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
            "guild_locale": guild.locale,
            "channel_id": str(channel.id),
            "channel": channel.payload,
            "member": guild.member(interaction.person),
            "locale": interaction.person.locale,
            "app_permissions": str(channel.permissions.value),
            "attachment_size_limit": FILE_SIZE_LIMIT,
            "entitlements": [],
            "authorizing_integration_owners": {"0": str(guild.id)},
        }

    async def run(
        self, kind: Kind, name: str, person: User, channel: TextChannel, data: Json, seen: Message | None = None
    ) -> Interaction:
        """Returns once the bot has answered or run out of time. `seen` is the pressed message as the person saw it."""
        world = self.world
        tokens = self.by_token
        on = {"message": seen.payload} if seen else {}
        if not await world.changes.wait(lambda: world.gateway.reaches(channel.guild.id), PATIENCE):
            raise ClientError("offline")
        while tokens and (len(tokens) >= MOST_TOKENS or next(iter(tokens.values())).expires < world.now()):
            tokens.popitem(last=False)
        pressed = seen.live if seen else None
        interaction = Interaction(world.new_id(), kind, name, person, channel, pressed, world.now() + TOKEN_LIFE)
        tokens[interaction.token] = interaction
        world.gateway.dispatch(channel.guild.id, "INTERACTION_CREATE", self._event(interaction, data) | on)
        self._waiting.add(interaction)
        try:
            problem = await self._await_answer(interaction)
        finally:
            self._waiting.remove(interaction)
        if problem and not interaction.excused:
            world.record.violation(f"{problem} to {name}")
        return interaction

    async def _await_answer(self, interaction: Interaction) -> str | None:
        changes = interaction.channel.changes
        await changes.wait(lambda: interaction.answered or interaction.lost or interaction.excused, self.deadline)
        if interaction.excused:
            await changes.wait(lambda: interaction.answered or interaction.lost, self.wait_for_retry)
        if not interaction.answered:
            interaction.lost = True
            return f"no answer within {self.deadline:g} s"
        await changes.wait(lambda: not interaction.thinking or interaction.excused, PATIENCE)
        if interaction.excused:  # time for one retry, but the rest may never come
            await changes.wait(lambda: not interaction.thinking or interaction.death, self.wait_for_retry)
        return "nothing after a deferred answer" if interaction.thinking else None

    def respond(self, token: str, body: Json, uploads: Uploads) -> Json:
        interaction = self.by_token.get(token)
        response = Response(body["type"])
        data = body.get("data") or {}
        if interaction and interaction.answered:
            raise ApiError(40060, avoidable=not interaction.excused)
        if not interaction or interaction.lost or time.monotonic() - interaction.began > self.deadline:
            raise ApiError(10062)  # whoever waits for a late one records the violation
        validate.need(response in RESPONSES[interaction.kind], f"{response.name} in answer to {interaction.kind.name}")
        message = interaction.pressed
        match response:
            case Response.channel_message:
                message = interaction.post(data, uploads)
            case Response.deferred_channel_message:
                message = interaction.draft(data.get("flags"))
                message.payload["flags"] |= LOADING
                interaction.created.append(interaction.channel.store(message))
            case Response.message_update:
                if not message or message.deleted:
                    raise ApiError(10008)
                editing.write(message, data, uploads, by_token=True, in_answer=True)
            case Response.modal:
                validate.form(data)
                interaction.form = data
            case Response.autocomplete_result:
                validate.choices(data["choices"])
                interaction.choices = data["choices"]
        interaction.original = message
        interaction.seconds = time.monotonic() - interaction.began
        self.world.record.ack_seconds.append(interaction.seconds)
        interaction.channel.touch()
        summary: Json = {"id": str(interaction.id), "type": interaction.kind.value}
        resource: Json = {"type": response.value}
        if message:
            summary |= {"response_message_id": str(message.id), "response_message_loading": message.thinking}
            summary["response_message_ephemeral"] = message.ephemeral
            if response in (Response.channel_message, Response.message_update):
                resource["message"] = message.payload
        return {"interaction": summary, "resource": resource}

    def webhook(self, token: str) -> Interaction:
        """The interaction behind a token that still works."""
        interaction = self.by_token.get(token)
        if not interaction or self.world.now() > interaction.expires:
            raise ApiError(50027)
        if interaction.death:
            raise ApiError(interaction.death)
        if not interaction.answered:
            raise ApiError(10015, avoidable=not (interaction.excused or interaction.lost))
        return interaction
