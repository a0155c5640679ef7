"""What a button or a menu stands for, as a value that writes and reads its own `custom_id`."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import MISSING, Field, dataclass, fields
from datetime import date
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, Self, dataclass_transform, get_args, get_origin

from bot.base.errors import RefusalError

LARGEST = (1 << 63) - 1  # that SQLite can hold


@dataclass_transform(frozen_default=True)
class ButtonId:
    """`class Join(ButtonId, kind="join")` with a field `game_id: int` is written `join:12`.

    A field is a whole number, a bool, text without a colon, a `Literal`, a `StrEnum`, a date, or a tuple of whole
    numbers, and may be optional. The last can be a union of other ids. Buttons outlive releases in people's channels,
    so keep the kinds and the order of fields, and add a field only at the end, with a default.
    """

    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str = "") -> None:
        cls.kind = kind
        dataclass(frozen=True)(cls)

    def __str__(self) -> str:
        """Fields at the end are left out while they have their defaults."""
        values = [*vars(self).values()]
        for default in _last_defaults(type(self)):
            if values[-1] != default:
                break
            values.pop()
        text = self.kind
        for value in values:
            write = _WRITERS.get(type(value))
            text = f"{text}:{write(value) if write else value!s}"
        return text

    @property
    def meaning(self) -> Hashable:
        """Two buttons with one face and one meaning are the same to a thumb, as "Next" is on every page."""
        return self.kind

    @property
    def takes_two_taps(self) -> bool:
        """Else the second of two quick taps on it does nothing."""
        return False

    @property
    def is_harmless(self) -> bool:
        """It only shows something, so it works even in a place that meant something else a moment ago."""
        return False

    @classmethod
    def read(cls, texts: Sequence[str]) -> Self:
        """From what follows the kind, split at its colons. Raises `RefusalError` for what it cannot have written."""
        known = _fields(cls)
        if known and len(texts) > len(known) and _holds_ids(known[-1].type):
            last = len(known) - 1
            texts = [*texts[:last], ":".join(texts[last:])]
        required = sum(field.default is MISSING for field in known)
        if not required <= len(texts) <= len(known):
            raise RefusalError("unknown_button")
        try:
            return cls(*(_read(text, field.type) for field, text in zip(known, texts, strict=False)))
        except (ValueError, KeyError):
            raise RefusalError("unknown_button") from None


def whole(text: str) -> int:
    """A number out of a `custom_id`, or out of a menu's value."""
    if not (text.isascii() and text.isdecimal() and int(text) <= LARGEST):
        raise RefusalError("unknown_button")
    return int(text)


_fields: Callable[[type], tuple[Field[Any], ...]] = cache(fields)


def _defaults_backwards(button: type) -> tuple[object, ...]:
    return tuple(field.default for field in reversed(fields(button)) if field.default is not MISSING)


_last_defaults: Callable[[type], tuple[object, ...]] = cache(_defaults_backwards)
_WRITERS: dict[type, Callable[[Any], str]] = {  # any other value is written by `str`
    NoneType: lambda _: "",
    bool: lambda value: str(int(value)),
    tuple: lambda numbers: ".".join(map(str, numbers)),
}


def _read(text: str, kind: Any) -> object:
    members = get_args(kind)
    if kind is int:
        return whole(text)
    if kind is bool:
        return {"0": False, "1": True}[text]
    if kind is date:
        return date.fromisoformat(text)
    if get_origin(kind) is Literal:
        return {str(member): member for member in members}[text]
    if get_origin(kind) is tuple:
        return tuple(map(whole, text.split("."))) if text else ()
    if NoneType in members:
        return _read(text, members[0]) if text else None
    if _holds_ids(kind):
        name, *texts = text.split(":")
        return {member.kind: member for member in members}[name].read(texts)
    return kind(text)


def _holds_ids(kind: Any) -> bool:
    return isinstance(kind, UnionType) and all(issubclass(member, ButtonId) for member in get_args(kind))
