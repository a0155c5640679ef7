"""A quicker `dataclasses.replace`, for the large records that change with every move."""

from typing import TypeVar

T = TypeVar("T")


def changed(record: T, /, **fields: object) -> T:
    """Only for a dataclass with no slots, cached properties or `__post_init__`."""
    if unknown := fields.keys() - vars(record).keys():
        raise TypeError(f"{type(record).__name__} has no field {unknown.pop()}")
    twin = object.__new__(type(record))
    vars(twin).update(vars(record), **fields)
    return twin
