"""Values as the JSON text that the database holds."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=vars)


def from_json(kind: type[T], text: str) -> T:
    """A field that the text lacks has its default, and one that `kind` lacks is passed over."""
    adapter: TypeAdapter[T] = _adapter(kind)
    return adapter.validate_json(text)


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
