"""A message as plain data. `screens` make these, and `chat` sends them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import discord
from discord import ButtonStyle, ChannelType

from bot.base.clock import by_system_clock
from bot.chat.button_id import ButtonId

MOST_CHARACTERS = 4000
ACCENT = 0x1F6B4F
_MARKUP = re.compile(r"[\\*_~|`<>#\[\]:@-]|(?<=^\d)\.", re.MULTILINE)
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_HEBREW_OR_ARABIC = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT = re.compile(f"{_HEBREW_OR_ARABIC}+(?: {_HEBREW_OR_ARABIC}+)*")  # it would draw a score to its far side


def plain(text: str) -> str:
    """Users' text as text: no markup, link, emoji or mention comes of it, and it reorders nothing around it."""
    text = _RIGHT_TO_LEFT.sub("\N{FIRST STRONG ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}", undirected(text))
    unlinked = re.sub(r"(?<=\w)\.(?=[a-z]{2,}/)", ".\u200b", discord.utils.escape_mentions(text), flags=re.IGNORECASE)
    return _MARKUP.sub(r"\\\g<0>", unlinked)


def undirected(text: str) -> str:
    """Without the invisible characters that change the direction of what follows."""
    return _DIRECTION_CONTROLS.sub("", text)


def length_of(text: str) -> int:
    """As Discord counts it, in UTF-16: an emoji may count as two."""
    return len(text.encode("utf-16-le")) // 2


def mentions(user_ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def timestamp(moment: float, style: str = "R") -> str:
    """Discord shows it in the reader's language and time zone, and counts down by itself."""
    return f"<t:{int(by_system_clock(moment))}:{style}>"


@dataclass(frozen=True, slots=True)
class Button:
    id: ButtonId
    label: str = ""
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True
    emoji: discord.PartialEmoji | str | None = None


def in_rows(buttons: Sequence[Button], width: int) -> list[list[Button]]:
    return [list(buttons[first : first + width]) for first in range(0, len(buttons), width)]


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    label: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    id: ButtonId
    options: tuple[Option, ...]
    placeholder: str = ""
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class MemberMenu:
    """Discord fills it with the server's people, its roles, or its channels of some types."""

    id: ButtonId
    kind: Literal["user", "role", "channel"]
    placeholder: str = ""
    least: int = 1
    most: int = 1
    chosen: tuple[int, ...] = ()
    channel_types: tuple[ChannelType, ...] = (ChannelType.text, ChannelType.news)


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    longest: int
    about: str = ""
    value: str = ""
    required: bool = True


@dataclass(frozen=True, slots=True)
class Form:
    """Up to five lines to type, which Discord shows over the chat."""

    title: str
    fields: tuple[Field, ...]


@dataclass(frozen=True, slots=True)
class Picture:
    name: str
    png: bytes  # empty to keep the file that the message already has
    alt: str
    attachment_id: int | None = None  # Discord's id for that file

    def kept_as(self, attachment_id: int | None) -> "Picture":
        return replace(self, png=b"", attachment_id=attachment_id)


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    data: bytes


Part = str | Picture | Document | Menu | MemberMenu | list[Button]  # a list is a row


class Screen:
    """Empty parts are left out. With an accent colour, the parts are framed. One that pings has only text and rows.

    So has one that is `bare`, which is what an edit of a ping must be.
    """

    def __init__(
        self,
        *parts: Part | None,
        accent: int | None = None,
        pings: tuple[int, ...] = (),
        role_pings: tuple[int, ...] = (),
        bare: bool = False,
    ) -> None:
        self.parts = [part for part in parts if part]
        self.accent = accent
        self.pings = pings
        self.role_pings = role_pings
        self.bare = bare or bool(pings or role_pings)

    @property
    def picture(self) -> Picture | None:
        return next((part for part in self.parts if isinstance(part, Picture)), None)

    def without_pictures(self) -> "Screen":
        """With their alt text in their place, as far as there is room."""
        room = MOST_CHARACTERS - sum(len(part) for part in self.parts if isinstance(part, str))
        each = room // max(1, sum(isinstance(part, Picture) for part in self.parts))
        return self._changed(lambda part: plain(part.alt)[:each] if isinstance(part, Picture) else part)

    def with_picture(self, picture: Picture | None) -> "Screen":
        """In place of the one that it has."""
        return self._changed(lambda part: picture if isinstance(part, Picture) else part)

    def without_words(self, words: Iterable[str]) -> "Screen":
        """With each of these, as typed or as `plain` has it, struck out of the texts, alt texts and menus."""
        spellings = {spelling for word in words if word.strip() for spelling in (word, plain(word))}
        if not spellings:
            return self
        pattern = re.compile("|".join(map(re.escape, sorted(spellings, key=len, reverse=True))))
        return self._changed(lambda part: _reworded(part, lambda text: pattern.sub("…", text)))

    def without_text(self, notice: str) -> "Screen":
        """Only its files and buttons, under a notice: nothing is left that a user can have written."""
        kept = [_reworded(part, lambda _: notice) for part in self.parts if not isinstance(part, str | Menu)]
        return Screen(notice, *kept, accent=self.accent)

    def _changed(self, change: Callable[[Part], Part | None]) -> "Screen":
        parts = map(change, self.parts)
        return Screen(*parts, accent=self.accent, pings=self.pings, role_pings=self.role_pings, bare=self.bare)


def _reworded(part: Part, reword: Callable[[str], str]) -> Part:
    match part:
        case str():
            return reword(part)
        case Picture():
            return replace(part, alt=reword(part.alt))
        case Menu():
            return replace(part, options=tuple(replace(each, label=reword(each.label)) for each in part.options))
    return part
