"""Discord's limits on messages, components and commands."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Sized

from bot.sandbox.message import File
from bot.sandbox.protocol import FILE_SIZE_LIMIT, MENUS, ApiError, Json, Part, walk

BLOCKS = {Part.ROW, Part.SECTION, Part.TEXT, Part.GALLERY, Part.FILE, Part.SEPARATOR}
# What a parent may hold, and how many.
NESTING = {Part.ROW: ({Part.BUTTON, *MENUS}, 5), Part.SECTION: ({Part.TEXT}, 3), Part.CONTAINER: (BLOCKS, 40)}
LINK_STYLE = 5


def need(condition: object, problem: str) -> None:
    if not condition:
        raise ApiError(50035, f"Invalid Form Body: {problem}", avoidable=True)


def size(value: Sized | None, low: int, high: int, what: str) -> int:
    length = len(value or "")
    need(low <= length <= high, f"{what} has length {length}, not {low} to {high}")
    return length


def unique(values: list[object], what: str) -> None:
    for value, count in Counter(values).most_common(1):
        need(count == 1, f"duplicate {what} {value!r}")


def _emoji(value: Json | None, known: Container[int]) -> None:
    if value and value.get("id"):
        need(int(value["id"]) in known, f"unknown emoji {value}")
    elif value:
        name = value.get("name") or ""
        tile = any("\U0001f000" <= c <= "\U0001f0ff" and c not in "\U0001f004\U0001f0cf" for c in name)
        need(not (tile or name.isascii() or unicodedata.category(name[0]) == "Lo"), f"{name!r} is not an emoji")


def _button(item: Json, emojis: Container[int]) -> None:
    size(item.get("label"), 0 if item.get("emoji") else 1, 80, "button label")
    _emoji(item.get("emoji"), emojis)
    if item["style"] == LINK_STYLE:
        need(item.get("url") and "custom_id" not in item, "a link button has a url and no custom_id")
    else:
        size(item.get("custom_id"), 1, 100, "custom_id")


def _select(item: Json, emojis: Container[int]) -> None:
    size(item.get("custom_id"), 1, 100, "custom_id")
    size(item.get("placeholder"), 0, 150, "placeholder")
    count = size(item.get("options"), 1, 25, "menu")
    need(0 <= item.get("min_values", 1) <= item.get("max_values", 1) <= count, "min_values or max_values")
    need(sum(bool(o.get("default")) for o in item["options"]) <= item.get("max_values", 1), "too many defaults")
    unique([option["value"] for option in item["options"]], "option value")
    for option in item["options"]:
        for key, low in ("label", 1), ("value", 1), ("description", 0):
            size(option.get(key), low, 100, f"option {key}")
        _emoji(option.get("emoji"), emojis)


def _member_select(item: Json) -> None:
    size(item.get("custom_id"), 1, 100, "custom_id")
    size(item.get("placeholder"), 0, 150, "placeholder")
    need(0 <= item.get("min_values", 1) <= item.get("max_values", 1) <= 25, "min_values or max_values")
    size(item.get("default_values"), 0, item.get("max_values", 1), "default_values")


def _component(item: Json, emojis: Container[int]) -> None:
    kind = item["type"]
    if kind in NESTING:
        allowed, most = NESTING[kind]
        kinds = [child["type"] for child in item["components"]]
        size(kinds, 1, 1 if MENUS & set(kinds) else most, f"component of type {kind}")
        need(allowed >= set(kinds), f"component of type {kind} holds types {kinds}")
    match kind:
        case Part.SECTION:
            need(item.get("accessory", {}).get("type") in (Part.BUTTON, Part.THUMBNAIL), "a section needs an accessory")
        case Part.BUTTON:
            _button(item, emojis)
        case Part.SELECT:
            _select(item, emojis)
        case Part.USER_SELECT | Part.ROLE_SELECT | Part.CHANNEL_SELECT:
            _member_select(item)
        case Part.TEXT:
            size(item.get("content", "").strip(), 1, 4000, "text display")
        case Part.GALLERY:
            size(item.get("items"), 1, 10, "gallery")
    for picture in item.get("items", [item]):
        size(picture.get("description"), 0, 1024, "alt text")


def message(sent: Json, files: list[File], v2: bool, emojis: Container[int]) -> None:
    """Checks a message as it would stand after the request."""
    top = sent["components"]
    everything = list(walk(sent["components"]))
    if not (top or sent["content"].strip() or (files and not v2)):
        raise ApiError(50006, avoidable=True)
    if v2:
        need(not sent["content"], "content with Components V2")
        size(everything, 1, 40, "the list of all components")
        size("".join(item["content"] for item in everything if item["type"] == Part.TEXT), 0, 4000, "all text")
    else:
        size(top, 0, 5, "the list of rows")
    allowed = {*BLOCKS, Part.CONTAINER} if v2 else {Part.ROW}
    need({item["type"] for item in top} <= allowed, "component not allowed at the top")
    for item in everything:
        _component(item, emojis)
    unique([item["custom_id"] for item in everything if "custom_id" in item], "custom_id")
    unique([item["id"] for item in everything if item.get("id")], "component id")
    size(sent["content"], 0, 2000, "content")
    size(files, 0, 10, "attachments")
    for file in files:
        size(file.alt, 0, 1024, "alt text")
        if len(file.data) > FILE_SIZE_LIMIT:
            raise ApiError(40005, avoidable=True)


def form(sent: Json) -> None:
    """Checks a modal. Only labelled lines of text are known here."""
    size(sent.get("custom_id"), 1, 100, "custom_id")
    size(sent.get("title"), 1, 45, "form title")
    size(sent.get("components"), 1, 5, "form")
    for label in sent["components"]:
        need(label["type"] == Part.LABEL and label["component"]["type"] == Part.INPUT, "a form holds labelled inputs")
        size(label.get("label"), 1, 45, "field label")
        size(label.get("description"), 0, 100, "field description")
        size(label["component"].get("value"), 0, label["component"].get("max_length", 4000), "field value")
    unique([label["component"]["custom_id"] for label in sent["components"]], "custom_id")


def _translations(item: Json, key: str) -> list[str]:
    return [item.get(key, ""), *(item.get(f"{key}_localizations") or {}).values()]


def choices(items: list[Json]) -> None:
    size(items, 0, 25, "choices")
    for item in items:
        for text in str(item["value"]), *_translations(item, "name"):
            size(text, 1, 100, "choice")


def characters_of(item: Json) -> int:
    """What counts towards a command's size. Of each field's translations, only the longest does."""
    own = sum(max(map(len, _translations(item, key))) for key in ("name", "description"))
    parts = [*item.get("options", []), *item.get("choices", [])]
    return own + len(str(item.get("value", ""))) + sum(map(characters_of, parts))


def command(item: Json) -> None:
    """Checks a slash command, subcommand or option."""
    need(characters_of(item) <= 8000, f"command {item['name']} has {characters_of(item)} characters, not 8000 or fewer")
    for name in _translations(item, "name"):
        need(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), f"command name {name!r}")
    for text in _translations(item, "description"):
        size(text, 1, 100, f"description of {item['name']}")
    choices(item.get("choices", []))
    need(not (item.get("choices") and item.get("autocomplete")), f"{item['name']} has choices and autocomplete")
    options = item.get("options", [])
    size(options, 0, 25, "options")
    unique([name for option in options for name in set(_translations(option, "name"))], "option name")
    required = [bool(option.get("required")) for option in options]
    need(required == sorted(required, reverse=True), f"{item['name']} has a required option after an optional one")
    for option in options:
        command(option)
