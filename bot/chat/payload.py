"""A screen as Discord's JSON.

It is written directly: discord.py's views cost several times as much, and nothing here needs them, since every press
is routed by its `custom_id`.
"""

from typing import Any, NamedTuple

from discord import ComponentType, MessageFlags, PartialEmoji, TextStyle

from bot.chat.button_id import ButtonId
from bot.chat.message import Button, Document, Field, Form, MemberMenu, Menu, Option, Part, Picture, Screen, undirected

Json = dict[str, Any]

EPHEMERAL = MessageFlags(ephemeral=True).value
_COMPONENTS_V2 = MessageFlags(components_v2=True).value
_ROW = ComponentType.action_row.value
_BUTTON = ComponentType.button.value
_MOST_CONTENT = 2000


class Payload(NamedTuple):
    body: Json
    files: tuple[Document, ...] = ()


def payload_of(screen: Screen, *, private: bool = False) -> Payload:
    body: Json = {"allowed_mentions": {"parse": [], "users": [str(user_id) for user_id in screen.pings]}}
    if screen.role_pings:
        body["allowed_mentions"]["roles"] = [str(role_id) for role_id in screen.role_pings]
    flags = EPHEMERAL if private else 0
    if screen.bare:  # a phone shows a blank notification for a ping in Components V2
        body["content"] = "\n".join(part for part in screen.parts if isinstance(part, str))[:_MOST_CONTENT]
        body["components"] = [_component(part) for part in screen.parts if isinstance(part, list | Menu)]
        return Payload(body | {"flags": flags})
    components = [_component(part) for part in screen.parts]
    if screen.accent is not None:
        components = [{"type": ComponentType.container.value, "accent_color": screen.accent, "components": components}]
    body |= {"components": components, "flags": flags | _COMPONENTS_V2}
    body["attachments"] = []  # all that the message is to have
    uploads: list[Document] = []
    for part in screen.parts:
        if isinstance(part, Picture) and not part.png:
            body["attachments"].append({"id": str(part.attachment_id), "filename": part.name})
        elif isinstance(part, Picture | Document):
            body["attachments"].append({"id": len(uploads), "filename": part.name})
            uploads.append(_file(part))
    return Payload(body, tuple(uploads))


def form_payload(form: Form, opener: ButtonId) -> Payload:
    """It comes back filled in, under the id of the button that opened it."""
    return Payload({"custom_id": str(opener), "title": form.title, "components": list(map(_field, form.fields))})


def _field(field: Field) -> Json:
    line: Json = {"type": ComponentType.text_input.value, "custom_id": field.name, "style": TextStyle.short.value}
    line |= {"max_length": field.longest, "required": field.required}
    if field.value:
        line["value"] = field.value
    found: Json = {"type": ComponentType.label.value, "label": field.label, "component": line}
    if field.about:
        found["description"] = field.about
    return found


def picture_id(holder: Json) -> int | None:
    """Of the picture in a message from Discord, whose `attachments` leaves out the files that a component shows."""
    for component in holder.get("components", ()):
        if component["type"] == ComponentType.media_gallery.value:
            found = component["items"][0]["media"].get("attachment_id")
        else:
            found = picture_id(component)
        if found:
            return int(found)
    return None


def _file(part: Picture | Document) -> Document:
    return Document(part.name, part.png) if isinstance(part, Picture) else part


def _component(part: Part) -> Json:
    match part:
        case list():
            return {"type": _ROW, "components": [_button(button) for button in part]}
        case str():
            return {"type": ComponentType.text_display.value, "content": part}
        case Picture():
            item = {"media": {"url": f"attachment://{part.name}"}, "description": undirected(part.alt)}
            return {"type": ComponentType.media_gallery.value, "items": [item]}
        case Document():
            return {"type": ComponentType.file.value, "file": {"url": f"attachment://{part.name}"}}
        case MemberMenu():
            return {"type": _ROW, "components": [_member_menu(part)]}
    return {"type": _ROW, "components": [_menu(part)]}


def _member_menu(menu: MemberMenu) -> Json:
    found: Json = {
        "type": ComponentType[f"{menu.kind}_select"].value,
        "custom_id": str(menu.id),
        "placeholder": menu.placeholder,
        "min_values": menu.least,
        "max_values": menu.most,
        "default_values": [{"id": str(each), "type": menu.kind} for each in menu.chosen],
    }
    if menu.kind == "channel":
        found["channel_types"] = [each.value for each in menu.channel_types]
    return found


def _menu(menu: Menu) -> Json:
    found: Json = {"type": ComponentType.select.value, "custom_id": str(menu.id)}
    found |= {"options": [_option(each) for each in menu.options], "min_values": menu.least, "max_values": menu.most}
    if menu.placeholder:
        found["placeholder"] = menu.placeholder
    return found


def _option(option: Option) -> Json:
    found: Json = {"label": undirected(option.label), "value": option.value, "default": option.chosen}
    if option.description:
        found["description"] = undirected(option.description)
    return found


def _button(button: Button) -> Json:
    found: Json = {
        "type": _BUTTON,
        "custom_id": str(button.id),
        "style": button.style.value,
        "disabled": not button.enabled,
    }
    if button.label:
        found["label"] = undirected(button.label)
    if isinstance(button.emoji, PartialEmoji):
        found["emoji"] = {"id": str(button.emoji.id), "name": button.emoji.name}
    elif button.emoji:
        found["emoji"] = {"name": button.emoji}
    return found
