"""Values as the JSON text that the database holds."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


def to_json(value: object) -> str:
    return _adapter(type(value)).dump_json(value).decode()


def from_json(kind: type[T], text: str) -> T:
    """A field that the text lacks has its default, and one that `kind` lacks is passed over."""
    adapter: TypeAdapter[T] = _adapter(kind)
    return adapter.validate_json(text)


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
