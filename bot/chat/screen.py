"""A message as plain data, and its form in Components V2.

Views are stopped before they are sent, so discord.py keeps none: every press is routed by its `custom_id`.
"""

import io
import re
from dataclasses import dataclass

import discord
from discord import ButtonStyle, ui

_MARKUP = re.compile(r"[\\*_~|`<>#\[\]:@-]|(?<=^\d)\.", re.MULTILINE)


def plain(text: str) -> str:
    """Users' text as text: no markup, link, emoji or mention comes of it."""
    unlinked = re.sub(r"(?<=\w)\.(?=[a-z]{2,}/)", ".\u200b", discord.utils.escape_mentions(text), flags=re.IGNORECASE)
    return _MARKUP.sub(r"\\\g<0>", unlinked)


def timestamp(moment: float, style: str = "R") -> str:
    """Discord shows it in the reader's language and time zone, and counts down by itself."""
    return f"<t:{int(moment)}:{style}>"


@dataclass(frozen=True, slots=True)
class Button:
    id: str
    label: str = ""
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True
    emoji: discord.PartialEmoji | str | None = None


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    label: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    id: str
    options: tuple[Option, ...]
    placeholder: str = ""
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class Picture:
    name: str
    png: bytes
    alt: str


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    data: bytes


Part = str | Picture | Document | Menu | list[Button]  # a list is a row


class Screen:
    """Empty parts are left out. With an accent colour, the parts are framed."""

    def __init__(self, *parts: Part | None, accent: int | None = None, pings: tuple[int, ...] = ()) -> None:
        self.parts, self.accent, self.pings = [part for part in parts if part], accent, pings

    def view(self) -> ui.LayoutView:
        view, items = ui.LayoutView(timeout=None), [_item(part) for part in self.parts]
        for item in items if self.accent is None else [ui.Container(*items, accent_colour=self.accent)]:
            view.add_item(item)
        view.stop()
        return view

    def files(self) -> list[discord.File]:
        return [
            discord.File(io.BytesIO(part.png if isinstance(part, Picture) else part.data), part.name)
            for part in self.parts
            if isinstance(part, Picture | Document)
        ]

    def mentions(self) -> discord.AllowedMentions:
        users = [discord.Object(user_id) for user_id in self.pings]
        return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)


def _item(part: Part) -> ui.Item[ui.LayoutView]:
    match part:
        case str():
            return ui.TextDisplay(part)
        case Picture():
            return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{part.name}", description=part.alt))
        case Document():
            return ui.File(f"attachment://{part.name}")
        case Menu():
            options = [
                discord.SelectOption(label=o.label, value=o.value, description=o.description or None, default=o.chosen)
                for o in part.options
            ]
            menu: ui.Select[ui.LayoutView] = ui.Select(
                custom_id=part.id,
                options=options,
                placeholder=part.placeholder or None,
                min_values=part.least,
                max_values=part.most,
            )
            return ui.ActionRow(menu)
    return ui.ActionRow(*map(_button, part))


def _button(button: Button) -> ui.Button[ui.LayoutView]:
    label, disabled = button.label or None, not button.enabled
    return ui.Button(custom_id=button.id, label=label, style=button.style, disabled=disabled, emoji=button.emoji)
