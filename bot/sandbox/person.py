"""Someone at a Discord client: typing commands, pressing things, chatting."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from discord import InteractionType as Kind
from discord import Permissions

from bot.sandbox import commands
from bot.sandbox.message import Control, Message
from bot.sandbox.places import EVERYONE, TextChannel
from bot.sandbox.protocol import MENUS, Json, Part
from bot.sandbox.wording import ClientError

if TYPE_CHECKING:
    from bot.sandbox.interactions import Interaction
    from bot.sandbox.world import World

MEMBER = EVERYONE | Permissions(use_application_commands=True, read_message_history=True)
MODERATOR = MEMBER | Permissions(manage_guild=True, manage_messages=True, manage_roles=True)
LONGEST_CHAT = 2000


def _choose(message: Message, wanted: Control | str) -> Control:
    if isinstance(wanted, Control):
        found = [] if wanted.disabled else [wanted]
    else:
        found = [control for control in message.controls() if control.custom_id == wanted] or message.controls(wanted)
    if not found:
        raise ClientError("no_control", name=getattr(wanted, "custom_id", wanted))
    return found[0]


def _offered(menu: Control, channel: TextChannel) -> set[str]:
    if menu.payload["type"] == Part.USER_SELECT:
        return {str(user_id) for user_id in (*channel.world.people, channel.world.bot.id)}
    if menu.payload["type"] == Part.ROLE_SELECT:
        return set(map(str, channel.guild.roles))
    if menu.payload["type"] == Part.CHANNEL_SELECT:
        fitting = (each for each in channel.guild.channels if each.payload["type"] in menu.payload["channel_types"])
        return {str(each.id) for each in fitting}
    return set(menu.options)


class User:
    def __init__(
        self, world: World, name: str, locale: str = "en-US", *, moderator: bool = False, bot: bool = False
    ) -> None:
        self.world = world
        self.id = world.new_id()
        self.name = name
        self.locale = locale
        self.moderator = moderator
        self.bot = bot
        self.avatar = b""  # a PNG

    def __repr__(self) -> str:
        return f"@{self.name}"

    @property
    def permissions(self) -> Permissions:
        return MODERATOR if self.moderator else MEMBER

    @property
    def user(self) -> Json:
        names = {"username": f"user{self.id}", "global_name": self.name, "discriminator": "0"}
        avatar = hashlib.sha256(self.avatar).hexdigest()[:32] if self.avatar else None
        return {"id": str(self.id), **names, "avatar": avatar, "bot": self.bot}

    @property
    def member(self) -> Json:
        joined = {"joined_at": "2020-01-01T00:00:00+00:00", "deaf": False, "mute": False, "flags": 0}
        return {"user": self.user, "nick": None, "roles": [], "permissions": str(self.permissions.value), **joined}

    async def command(self, channel: TextChannel, name: str, /, **options: object) -> Interaction:
        """Runs a command such as "mahjong start". A user option takes a Person, and a channel option a Channel."""
        return await self._invoke(Kind.application_command, channel, name, options)

    async def autocomplete(self, channel: TextChannel, name: str, /, **options: object) -> list[Json]:
        """The choices that the bot offers while the last of the options is being typed."""
        return (await self._invoke(Kind.autocomplete, channel, name, options)).choices

    async def _invoke(self, kind: Kind, channel: TextChannel, name: str, options: dict[str, object]) -> Interaction:
        words = name.removeprefix("/").split()
        command = commands.find(self, channel.guild, words)
        if extra := words[len(command.path) :]:
            raise ClientError("no_command", name=" ".join([command.name, *extra]), known=f"/{command.name}")
        data = commands.invocation(command, channel, options, typing=kind is Kind.autocomplete)
        return await self.world.interactions.run(kind, command.name, self, channel, data)

    async def press(
        self, message: Message, control: Control | str, values: Sequence[str] | None = None, *, forged: bool = False
    ) -> Interaction:
        """Presses a control, named by its custom_id or as the first of its kind. A snapshot makes the press stale.

        A `forged` press skips the client's checks: any custom_id and values, on anyone's message.
        """
        if forged:
            custom_id = control.custom_id if isinstance(control, Control) else control
            item: Json = {"custom_id": custom_id, "id": 1, "type": Part.BUTTON if values is None else Part.SELECT}
        else:
            self._must_see(message)
            chosen = _choose(message, control)
            item = chosen.payload
            picked = set(values or ())
            low, high = (item.get("min_values", 1), item.get("max_values", 1)) if item["type"] in MENUS else (0, 0)
            if not (low <= len(picked) <= high and picked <= _offered(chosen, message.channel)):
                raise ClientError("bad_selection", value=list(values or ()))
        data = {"id": item["id"], "custom_id": item["custom_id"], "component_type": item["type"]}
        if item["type"] in MENUS:
            data["values"] = list(values or ())
        if item["type"] in (Part.USER_SELECT, Part.ROLE_SELECT):
            data["resolved"] = commands.resolved(message.channel.guild, set(map(int, values or ())))
        return await self.world.interactions.run(
            Kind.component, item["custom_id"], self, message.channel, data, message
        )

    async def submit(self, opened: Interaction, /, **typed: str) -> Interaction:
        """Fills in the form that a press has opened. A field that is left out keeps what it had."""
        if not opened.form or not opened.pressed:
            raise ClientError("gone")
        labels = []
        for label in opened.form["components"]:
            line = label["component"]
            value = typed.get(line["custom_id"], line.get("value", ""))
            if not int(line["required"]) <= len(value) <= line["max_length"]:
                raise ClientError("bad_length", name=label["label"], low=int(line["required"]), high=line["max_length"])
            filled = {"type": Part.INPUT, "custom_id": line["custom_id"], "value": value}
            labels.append({"type": Part.LABEL, "component": filled})
        custom_id = opened.form["custom_id"]
        data = {"custom_id": custom_id, "components": labels}
        run = self.world.interactions.run
        return await run(Kind.modal_submit, custom_id, self, opened.channel, data, opened.pressed)

    async def say(self, channel: TextChannel, text: str) -> Message:
        if not 1 <= len(text := text.strip()) <= LONGEST_CHAT:
            raise ClientError("bad_length", name=text[:20], low=1, high=LONGEST_CHAT)
        channel.admit(new=True)
        if f"<@{self.world.bot.id}>" in text:
            channel.add_bot()
        message = channel.draft(self)
        message.sent["content"] = text
        message.payload["content"] = text
        return channel.store(message)

    def dismiss(self, message: Message) -> None:
        """The bot is not told, and its later edits succeed unseen."""
        if not message.ephemeral:
            raise ClientError("not_ephemeral")
        self._must_see(message)
        message.live.dismissed = True
        message.channel.touch()

    def _must_see(self, message: Message) -> None:
        if message.viewer not in (None, self) or message.dismissed:
            raise ClientError("not_visible", name=self.name)
