"""Discord's numbers, and its way of saying no."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

Json = dict[str, Any]
Uploads = dict[str, tuple[str, bytes]]  # the n of files[n] -> filename, bytes

EPHEMERAL = 1 << 6
LOADING = 1 << 7
COMPONENTS_V2 = 1 << 15
ENTRY_POINT = 4  # the type of an Activity's command
FILE_SIZE_LIMIT = 10 << 20


class Part(IntEnum):
    """The types of message component."""

    ROW = 1
    BUTTON = 2
    SELECT = 3
    INPUT = 4
    USER_SELECT = 5
    ROLE_SELECT = 6
    CHANNEL_SELECT = 8
    SECTION = 9
    TEXT = 10
    THUMBNAIL = 11
    GALLERY = 12
    FILE = 13
    SEPARATOR = 14
    CONTAINER = 17
    LABEL = 18


MENUS = {Part.SELECT, Part.USER_SELECT, Part.ROLE_SELECT, Part.CHANNEL_SELECT}
ERRORS = {
    0: (500, "Internal Server Error"),
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10011: (404, "Unknown Role"),
    10013: (404, "Unknown User"),
    10014: (404, "Unknown Emoji"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation"),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
}


class ApiError(Exception):
    """An error answer. It is `avoidable` when a correct bot would never have drawn it."""

    def __init__(self, code: int, text: str = "", *, status: int | None = None, avoidable: bool = False) -> None:
        usual_status, usual_text = ERRORS.get(code, (400, "Bad Request"))
        super().__init__(text or usual_text)
        self.code = code
        self.status = status or usual_status
        self.avoidable = avoidable


def walk(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        if "accessory" in component:
            yield component["accessory"]


def text_of(body: Json) -> str:
    """The content and text displays of a message, in order."""
    displays = (item["content"] for item in walk(body["components"]) if item["type"] == Part.TEXT)
    return "\n".join(filter(None, [body["content"], *displays]))
