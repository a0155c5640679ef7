"""Events as JSON values. Stored games are in this format: add fields with defaults, and rename nothing."""

import dataclasses
from collections.abc import Callable
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from engine.errors import InputError
from engine.play import events
from engine.play.events import Event
from engine.play.wall import Wall
from engine.tiles import HIDDEN, Tile, spell

Json = Any
T = TypeVar("T")

_TYPES = {
    name: kind
    for name, kind in vars(events).items()
    if isinstance(kind, type) and issubclass(kind, Event) and dataclasses.is_dataclass(kind)
}
_FINISH_MARKS = ("", "", "g", "")  # the notation has no mark for glass
_TILE_TEXT = [spell([tile]) + _FINISH_MARKS[tile & 3] for tile in range(HIDDEN)]
_TILES = {text: tile for tile, text in enumerate(_TILE_TEXT) if tile & 3 or (tile % 36 == 16 and tile < 108)}


class _Coder(NamedTuple):
    write: Callable[[Any], Json]
    read: Callable[[Json], Any]


def encode(event: Event) -> dict[str, Json]:
    return {"type": type(event).__name__, **_coder(type(event)).write(event)}


def decode(data: Json) -> Event:
    try:
        event: Event = _coder(_TYPES[data["type"]]).read({key: data[key] for key in data if key != "type"})
    except (KeyError, TypeError, ValueError, AttributeError, IndexError) as error:
        raise InputError(f"an event cannot be read ({type(error).__name__})") from None
    return event


def encode_value(value: object) -> Json:
    """For a dataclass that is made of what events are made of."""
    kind: Any = type(value)
    return _coder(kind).write(value)


def decode_value(kind: type[T], data: Json) -> T:
    value: T = _coder(cast(Any, kind)).read(data)
    return value


def encode_wall(wall: Wall) -> Json:
    return _coder(Wall).write(wall)


def decode_wall(data: Json) -> Wall:
    wall: Wall = _coder(Wall).read(data)
    return wall


@cache
def _coder(hint: Any) -> _Coder:
    origin = get_origin(hint)
    arguments = get_args(hint)
    if origin is Annotated:
        return _Coder(_TILE_TEXT.__getitem__, _TILES.__getitem__)
    if hint == tuple[Tile, ...]:
        return _Coder(
            lambda tiles: " ".join([_TILE_TEXT[tile] for tile in tiles]),
            lambda text: tuple([_TILES[word] for word in text.split()]),
        )
    if origin is tuple:
        item = _coder(arguments[0])
        return _Coder(lambda values: list(map(item.write, values)), lambda data: tuple(map(item.read, data)))
    if origin in (Union, UnionType):
        some = _coder(next(argument for argument in arguments if argument is not NoneType))
        return _Coder(lambda v: None if v is None else some.write(v), lambda d: None if d is None else some.read(d))
    if dataclasses.is_dataclass(hint):
        return _record_coder(hint)
    if issubclass(hint, Enum):
        return _Coder(lambda member: member.value, hint)
    return _Coder(hint, lambda data: _exactly(hint, data))


def _record_coder(kind: Any) -> _Coder:
    coders = {name: _coder(hint) for name, hint in get_type_hints(kind, include_extras=True).items()}
    optional = [each for each in dataclasses.fields(kind) if each.metadata.get("optional")]

    def write(record: Any) -> Json:
        data = {name: coder.write(getattr(record, name)) for name, coder in coders.items()}
        for each in optional:  # left out at its default, so that an earlier game's record keeps its checksum
            if getattr(record, each.name) == each.default:
                del data[each.name]
        return data

    return _Coder(write, lambda data: kind(**{name: coders[name].read(value) for name, value in data.items()}))


def _exactly(kind: type, data: Json) -> Json:
    if type(data) is not kind:
        raise TypeError(data)
    return data
