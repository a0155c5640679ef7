"""Telling a tap that was aimed from one that was not. Its times are by the loop's clock.

A thumb that is on its way cannot be stopped. So a tap does nothing if it is the second of a double tap, or if the
place where it lands meant something else a moment ago.
"""

import asyncio
import contextlib
import math
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from discord import ComponentType

from bot.chat.payload import Json

T = TypeVar("T")

REACTION = 0.75  # of the time for a double tap: how long an eye needs to see a change and stop the thumb
REMEMBERED = 4096  # messages, and people
FORGET_AFTER = 3.0  # seconds after a version of a message was replaced
SLOWEST_ARRIVAL = 1.5  # seconds; an edit whose answer took longer was probably seen well before it
SHIFTS_APART = 3.0  # seconds, so that a stream of chat cannot lock a player out
STILL_TAPPING = 15 * 60.0  # seconds after a press, in which a person may have been aiming at another message
# Heights, in lines of text.
_ROW_HEIGHT = 2
_PICTURE_HEIGHT = 15
_ROW = ComponentType.action_row.value
_TEXT = ComponentType.text_display.value
_CONTAINER = ComponentType.container.value


Layout = dict[int, list[Json]]  # rows of buttons, by their height above the foot, where a chat rests


@dataclass(slots=True)
class Version:
    layout: Layout
    shown_at: float


@dataclass(slots=True)
class History:
    """Of one message."""

    versions: list[Version] = field(default_factory=list)
    appeared_at: float = -math.inf  # or was pushed up the screen


class Press(NamedTuple):
    message_id: int
    custom_id: str
    at: float


class TapGuard:
    """One bot's. It is told of every message that is sent."""

    def __init__(self) -> None:
        self._messages: OrderedDict[int, History] = OrderedDict()
        self._presses: OrderedDict[int, Press] = OrderedDict()  # each user's latest
        self._replaced: deque[tuple[float, History]] = deque()  # when each old version gave way to the next
        self._deleted: deque[tuple[float, int]] = deque()  # messages, and when

    def note_new(self, message_id: int, body: Json, *, is_private: bool) -> None:
        """A private message appears under the thumb that asked for it. A public one is nobody's in particular."""
        now = _now()
        history = History([Version(layout_of(body), now)], now if is_private else -math.inf)
        _remember(self._messages, message_id, history)

    @contextlib.contextmanager
    def editing(self, message_id: int, body: Json) -> Iterator[None]:
        """Around the request, since people can see the edit at any time between its start and its answer."""
        began = _now()
        history = self._messages.get(message_id) or History()
        _remember(self._messages, message_id, history)
        versions = history.versions
        version = Version(layout_of(body), began)
        if not versions or versions[-1].layout != version.layout:
            if versions:
                self._replaced.append((began, history))
            versions.append(version)
        while self._replaced and self._replaced[0][0] < began - FORGET_AFTER - SLOWEST_ARRIVAL:
            del self._replaced.popleft()[1].versions[0]
        yield
        if _now() - began < SLOWEST_ARRIVAL:
            version.shown_at = _now()

    def note_deletion(self, message_id: int) -> None:
        """It is remembered for as long as a tap on it may be on its way."""
        now = _now()
        self._deleted.append((now, message_id))
        while self._deleted[0][0] < now - FORGET_AFTER:
            _, gone = self._deleted.popleft()
            self._messages.pop(gone, None)

    def note_shift(self, message_id: int) -> None:
        """Another message has come in below this one, and lifted it."""
        history = self._messages.get(message_id)
        if history and _now() - history.appeared_at > SHIFTS_APART:
            history.appeared_at = _now()

    def admits(
        self,
        user_id: int,
        message_id: int,
        custom_id: str,
        *,
        double_tap: float,
        meaning_of: Callable[[str], Hashable],
        takes_two_taps: bool,
        is_harmless: bool = False,
    ) -> bool:
        """Whether this tap was aimed. `double_tap` is in seconds, and `meaning_of` reads a `custom_id`."""
        now = _now()
        before = self._presses.get(user_id)
        if before and now - before.at < double_tap:
            is_repeat = before.custom_id == custom_id and not takes_two_taps
            if is_repeat or before.message_id != message_id:
                return False
            is_harmless = False  # it is the second of a double tap
        if not is_harmless and (history := self._messages.get(message_id)):
            aimed_at = now - double_tap * REACTION
            is_tapping = before is not None and now - before.at < STILL_TAPPING
            came_between = is_tapping and history.appeared_at > aimed_at
            if came_between or _meant_otherwise(history.versions, custom_id, aimed_at, meaning_of):
                return False
        _remember(self._presses, user_id, Press(message_id, custom_id, now))
        return True


def layout_of(body: Json) -> Layout:
    layout: Layout = {}
    height = 0
    for part in reversed(_parts(body)):
        if part["type"] == _ROW:
            layout[height] = part["components"]
            height += _ROW_HEIGHT
        elif part["type"] == _TEXT:
            height += part["content"].count("\n") + 1
        else:
            height += _PICTURE_HEIGHT
    return layout


def _parts(body: Json) -> list[Json]:
    """A frame holds all of a message, or none of it."""
    parts: list[Json] = body.get("components", [])
    if parts and parts[0]["type"] == _CONTAINER:
        return _parts(parts[0])
    return parts


def _face(button: Json) -> tuple[str, str]:
    return button.get("label", ""), button["emoji"]["name"] if "emoji" in button else ""


def _meant_otherwise(
    versions: list[Version], custom_id: str, aimed_at: float, meaning_of: Callable[[str], Hashable]
) -> bool:
    """Whether another button has lain in the place of the tapped one since that moment."""
    if not versions or versions[-1].shown_at <= aimed_at:
        return False
    tapped: tuple[Json, int, int] | None = None
    for version in reversed(versions):
        if tapped:
            button, height, column = tapped
            for other in _lying_at(version.layout, height, column):
                if _face(other) != _face(button) or meaning_of(other["custom_id"]) != meaning_of(custom_id):
                    return True
        else:
            tapped = _find(version.layout, custom_id)
        if version.shown_at <= aimed_at:
            break
    return False


def _find(layout: Layout, custom_id: str) -> tuple[Json, int, int] | None:
    for height, row in layout.items():
        for column, button in enumerate(row):
            if button["custom_id"] == custom_id and not button.get("disabled"):
                return button, height, column
    return None


def _lying_at(layout: Layout, height: int, column: int) -> Iterator[Json]:
    """A row overlaps those a line above and below it, and the last button of a shorter row may be a wide one."""
    for near in range(height - _ROW_HEIGHT + 1, height + _ROW_HEIGHT):
        if row := layout.get(near):
            button = row[min(column, len(row) - 1)]
            if not button.get("disabled"):
                yield button


def _remember(known: OrderedDict[int, T], key: int, value: T) -> None:
    known[key] = value
    known.move_to_end(key)
    if len(known) > REMEMBERED:
        known.popitem(last=False)


def _now() -> float:
    return asyncio.get_running_loop().time()
