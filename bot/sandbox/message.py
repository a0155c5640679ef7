"""A message as people see it."""

from __future__ import annotations

import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.sandbox.protocol import LOADING, Json, text_of, walk

if TYPE_CHECKING:
    from bot.sandbox.person import User
    from bot.sandbox.places import TextChannel


@dataclass(frozen=True)
class File:
    id: int
    name: str
    data: bytes = field(repr=False)
    alt: str = ""
    size: tuple[int, int] | None = None  # in pixels, if it is an image


@dataclass(frozen=True)
class Control:
    """A button or a menu."""

    custom_id: str
    label: str
    emoji: str  # its name, or the character itself
    style: int | None
    disabled: bool
    options: list[str]
    payload: Json = field(repr=False)

    @classmethod
    def of(cls, item: Json) -> Control:
        label = item.get("label") or item.get("placeholder") or ""
        emoji = (item.get("emoji") or {}).get("name", "")
        options = [option["value"] for option in item.get("options", [])]
        return cls(item["custom_id"], label, emoji, item.get("style"), bool(item.get("disabled")), options, item)

    @property
    def kind(self) -> str:
        return self.custom_id.partition(":")[0]


@dataclass(eq=False, repr=False)
class Message:
    """An edit replaces fields and never changes them in place, so a shallow copy is a snapshot."""

    id: int
    channel: TextChannel
    author: User
    payload: Json  # as Discord gives it out
    viewer: User | None = None  # the only one who sees it, if it is ephemeral
    sent: Json = field(default_factory=lambda: {"content": "", "components": []})  # as the bot wrote it
    attachments: list[File] = field(default_factory=list)
    files: list[File] = field(default_factory=list)  # the attachments that people can see
    mentions: list[User] = field(default_factory=list)  # who was pinged; an edit pings nobody
    revision: int = 0
    deleted: bool = False
    dismissed: bool = False
    role_mentions: list[int] = field(default_factory=list)  # which roles were pinged
    file_ids: frozenset[str] = frozenset()  # of every file that it has had

    def __post_init__(self) -> None:
        self._live: Message | None = None

    def __repr__(self) -> str:
        names = [file.name for file in self.files] + [control.custom_id for control in self.controls()]
        return f"<Message for {self.viewer or 'everyone'}: {self.text!r} {names}>"

    @property
    def live(self) -> Message:
        """The message as it is now, even if this is a snapshot."""
        return self._live or self

    @property
    def text(self) -> str:
        return text_of(self.sent)

    @property
    def ephemeral(self) -> bool:
        return self.viewer is not None

    @property
    def thinking(self) -> bool:
        return bool(self.payload["flags"] & LOADING) and not self.deleted

    def controls(self, kind: str | None = None, enabled: bool | None = True) -> list[Control]:
        """Buttons and menus in order. `enabled=False` gives the disabled ones, and `None` both."""
        found = (Control.of(item) for item in walk(self.payload["components"]) if "custom_id" in item)
        return [control for control in found if kind in (None, control.kind) and enabled is not control.disabled]

    def snapshot(self) -> Message:
        frozen = copy.copy(self)
        frozen._live = self.live
        return frozen

    def delete(self) -> None:
        self.channel.remove(self.live)
