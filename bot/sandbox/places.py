"""Servers, channels and threads, and what their moderators can do to them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from discord import Intents, Permissions

from bot.sandbox.changes import Changes
from bot.sandbox.message import Message
from bot.sandbox.protocol import EPHEMERAL, ApiError, Json
from bot.sandbox.roles import Role

if TYPE_CHECKING:
    from bot.sandbox.person import User
    from bot.sandbox.world import World

T = TypeVar("T")
# No more than the invite link asks for, so that leaning on anything else fails here.
GUILDS_INTENT = Intents(guilds=True).value
EVERYONE = Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True, send_messages_in_threads=True
)
TEXT_CHANNEL = 0
VOICE_CHANNEL = 2
PUBLIC_THREAD = 11
PRIVATE_THREAD = 12
BOT_ROLE_POSITION = 100


class Guild:
    def __init__(self, world: World, guild_id: int, name: str, locale: str) -> None:
        self.world = world
        self.id = guild_id
        self.name = name
        self.locale = locale
        self.blocked_words: set[str] = set()
        self.commands_for_all = False  # as when a server overrides the commands' default permissions
        self.has_bot = True  # else only its commands were installed
        self.invited_at: str | None = None  # None for long ago
        self.system_channel: TextChannel | None = None
        self.roles: dict[int, Role] = {}
        self.bot_role = Role(guild_id + 1, "Kawa", BOT_ROLE_POSITION, managed=True, holders={world.bot.id})
        self.roles[self.bot_role.id] = self.bot_role

    def add_role(self, name: str, *, mentionable: bool = True, above_bot: bool = False, **permissions: bool) -> Role:
        position = len(self.roles) + (BOT_ROLE_POSITION if above_bot else 0)
        role = Role(self.world.new_id(), name, position, Permissions(**permissions), mentionable)
        self.roles[role.id] = role
        self.dispatch("GUILD_ROLE_CREATE", {"guild_id": str(self.id), "role": role.payload})
        return role

    def allow(self, *permissions: str) -> None:
        """Gives the bot these beyond the invite link's, by discord.py's names, in place of any given before."""
        self.bot_role.permissions = Permissions(**dict.fromkeys(permissions, True))
        self.dispatch("GUILD_ROLE_UPDATE", {"guild_id": str(self.id), "role": self.bot_role.payload})

    def member(self, person: User) -> Json:
        return {**person.member, "roles": [str(role.id) for role in self.roles.values() if person.id in role.holders]}

    @property
    def channels(self) -> list[TextChannel]:
        return [channel for channel in self.world.channels.values() if channel.guild is self]

    @property
    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.world.owner.id),
            "preferred_locale": self.locale,
            "member_count": len(self.world.people),
            "roles": [role.payload for role in (Role(self.id, "@everyone", 0, EVERYONE), *self.roles.values())],
            "members": [self.member(self.world.bot) | ({"joined_at": self.invited_at} if self.invited_at else {})],
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "channels": [channel.payload for channel in self.channels if not channel.parent],
            "threads": [each.payload for each in self.channels if each.parent and each.has_bot and not each.archived],
        }

    def dispatch(self, event: str, data: Json, intent: int = GUILDS_INTENT) -> None:
        if self.has_bot:
            self.world.gateway.dispatch(self.id, event, data, intent)
        self.world.changes.announce()

    def invite_bot(self) -> None:
        """As if the bot were added to the server now."""
        self.has_bot = True
        self.invited_at = self.world.timestamp()
        self.dispatch("GUILD_CREATE", self.payload)

    def set_locale(self, locale: str) -> None:
        self.locale = locale
        self.dispatch("GUILD_UPDATE", self.payload)

    def block_word(self, word: str) -> None:
        """From now on AutoMod refuses public messages that hold it."""
        self.blocked_words.add(word.casefold())

    def delete(self) -> None:
        for channel in self.channels:
            channel.forget()
        del self.world.guilds[self.id]
        self.dispatch("GUILD_DELETE", {"id": str(self.id)})


class TextChannel:
    """A text channel or, with a parent, a thread."""

    def __init__(self, guild: Guild, name: str, parent: TextChannel | None = None) -> None:
        self.world = guild.world
        self.guild = guild
        self.name = name
        self.parent = parent
        self.id = self.world.new_id()
        self.archived = False
        self.locked = False
        self.is_voice = False
        self.is_private = False
        self.has_bot = True  # a private thread lacks it until it is mentioned there
        self.changes = Changes()
        self.stored: dict[int, Message] = {}  # the longest unchanged comes first
        self._denied = 0
        self._hidden_from: list[User] = []
        self._last_message_id: str | None = None

    def __repr__(self) -> str:
        return f"#{self.name}"

    def messages(self, viewer: User | None = None) -> list[Message]:
        """What that person sees, oldest first; with no viewer, the public messages."""
        seen = (m for m in self.stored.values() if m.viewer in (None, viewer) and not m.dismissed)
        return sorted(seen, key=lambda message: message.id)

    def find(self, kind: str, viewer: User | None = None) -> Message | None:
        """The newest message with an enabled control of that kind."""
        return next((message for message in reversed(self.messages(viewer)) if message.controls(kind)), None)

    async def until(self, predicate: Callable[[], T], timeout: float = 10) -> T:
        """As `Sandbox.until`, but woken by this channel's messages alone, which is cheaper among many tables."""
        return await self.world.until(predicate, timeout, self.changes)

    @property
    def permissions(self) -> Permissions:
        """The bot's."""
        granted = Permissions((EVERYONE | self.guild.bot_role.permissions).value & ~(self.parent or self)._denied)
        return granted if granted.view_channel and self.guild.has_bot else Permissions.none()

    @property
    def is_open_to_bot(self) -> bool:
        return self.has_bot and self.permissions.view_channel

    @property
    def payload(self) -> Json:
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        common_and_last = {**common, "last_message_id": self._last_message_id}
        if not self.parent:
            denied = {person.id: Permissions(view_channel=True).value for person in self._hidden_from}
            denied[self.world.bot.id] = self._denied
            overwrites = [{"id": str(who), "type": 1, "allow": "0", "deny": str(what)} for who, what in denied.items()]
            kind = (
                {"type": VOICE_CHANNEL, "bitrate": 64000, "user_limit": 0} if self.is_voice else {"type": TEXT_CHANNEL}
            )
            return {**common_and_last, **kind, "position": 0, "permission_overwrites": overwrites}
        state = {"archived": self.archived, "locked": self.locked, "auto_archive_duration": 1440}
        return {
            **common_and_last,
            "type": PRIVATE_THREAD if self.is_private else PUBLIC_THREAD,
            "parent_id": str(self.parent.id),
            "owner_id": str(self.world.owner.id),
            "message_count": len(self.stored),
            "member_count": 1,
            "thread_metadata": {**state, "archive_timestamp": self.world.timestamp()},
        }

    def announce(self, what: str) -> None:
        if self.has_bot:
            self.guild.dispatch(f"{'THREAD' if self.parent else 'CHANNEL'}_{what}", self.payload)

    def add_bot(self) -> None:
        if not self.has_bot:
            self.has_bot = True
            self.announce("CREATE")

    def deny(self, *permissions: str) -> None:
        """Takes permissions, by discord.py's names, from the bot. A thread shares its parent's."""
        owner = self.parent or self
        owner._denied |= Permissions(**dict.fromkeys(permissions, True)).value
        owner.announce("UPDATE")

    def hide_from(self, person: User) -> None:
        """Tells the bot that the person lacks View Channel here."""
        self._hidden_from.append(person)
        self.announce("UPDATE")

    def restore_permissions(self) -> None:
        owner = self.parent or self
        owner._denied = 0
        owner.announce("UPDATE")

    def archive(self) -> None:
        self._set_state(archived=True, locked=self.locked)

    def lock(self) -> None:
        self._set_state(archived=True, locked=True)

    def reopen(self) -> None:
        self._set_state(archived=False, locked=False)

    def _set_state(self, *, archived: bool, locked: bool) -> None:
        if not self.parent:
            raise ValueError(f"{self} is not a thread")
        self.archived = archived
        self.locked = locked
        self.announce("UPDATE")

    def delete(self) -> None:
        for thread in self.guild.channels:
            if thread.parent is self:
                thread.forget()
        self.forget()
        self.announce("DELETE")

    def forget(self) -> None:
        for message in list(self.stored.values()):
            self._drop(message)
        del self.world.channels[self.id]
        self.changes.announce()

    def admit(self, *, new: bool) -> None:
        """Refuses a public send or edit that a closed thread would. A send reopens an archived one."""
        if self.archived and not new:
            raise ApiError(50083)
        if self.locked:
            raise ApiError(160005)
        if self.archived:
            self.reopen()

    def draft(self, author: User, viewer: User | None = None) -> Message:
        """A message that does not exist until it is stored."""
        if self.id not in self.world.channels:
            raise ApiError(10003)
        message_id = self.world.new_id()
        payload: Json = {
            "id": str(message_id),
            "channel_id": str(self.id),
            "author": author.user,
            "timestamp": self.world.timestamp(),
            "edited_timestamp": None,
            "type": 0,
            "flags": EPHEMERAL if viewer else 0,
            "content": "",
            **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
            **{key: [] for key in ("components", "attachments", "embeds", "mentions", "mention_roles")},
        }
        return Message(message_id, self, author, payload, viewer)

    def store(self, message: Message) -> Message:
        new = self.stored.pop(message.id, None) is None
        self.stored[message.id] = message
        message.revision += 1
        if new and not message.ephemeral:
            self._last_message_id = str(message.id)
        if len(self.stored) > self.world.history:
            self._drop(next(iter(self.stored.values())))
        # Without the privileged intent, a bot reads only its own words.
        content = message.payload["content"] if message.author is self.world.bot else ""
        self._tell(message, "MESSAGE_CREATE" if new else "MESSAGE_UPDATE", {**message.payload, "content": content})
        return message

    def remove(self, message: Message) -> None:
        self._drop(message)
        self._tell(message, "MESSAGE_DELETE", {"id": str(message.id), "channel_id": str(self.id)})

    def touch(self) -> None:
        self.changes.announce()
        self.world.changes.announce()

    def _drop(self, message: Message) -> None:
        del self.stored[message.id]
        message.deleted = True
        message.attachments = []
        message.files = []

    def _tell(self, message: Message, event: str, data: Json) -> None:
        if not message.ephemeral and self.is_open_to_bot:
            self.guild.dispatch(event, {**data, "guild_id": str(self.guild.id)}, Intents(guild_messages=True).value)
        self.touch()
