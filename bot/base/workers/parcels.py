"""Jobs and their outcomes as bytes, for the pipes between the bot and a worker process."""

import copyreg
import io
import pickle
import struct
import time
import traceback
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

from engine.play import events
from engine.rules import Rules
from engine.variants.mix import compose

Job = Callable[[], Any]
Recipe = tuple[Callable[..., object], tuple[object, ...]]

LENGTH = struct.Struct("<I")  # of the parcel that follows


class Outcome(NamedTuple):
    value: Any
    error: Exception | None
    cpu_seconds: float

    def result(self) -> Any:
        if self.error:
            raise self.error
        return self.value


def carry_out(job: Job) -> Outcome:
    began = time.thread_time()
    try:
        return Outcome(job(), None, time.thread_time() - began)
    except Exception as error:
        return Outcome(None, error, time.thread_time() - began)


def pack(contents: object) -> bytes:
    parcel = io.BytesIO()
    pickler = pickle.Pickler(parcel, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {**copyreg.dispatch_table, **_RECIPES}
    pickler.dump(contents)
    return parcel.getvalue()


def answer(parcel: bytes) -> bytes:
    """From a packed job to its packed outcome."""
    value, error, cpu_seconds = carry_out(lambda: pickle.loads(parcel)())
    try:
        return pack(Outcome(value, error and _portable(error), cpu_seconds))
    except Exception as unpicklable:
        return pack(Outcome(None, _portable(unpicklable), cpu_seconds))


class _Raised(Exception):  # noqa: N818
    """It is unpickled as the error that it holds, whatever that one's constructor takes."""

    def __reduce__(self) -> Recipe:
        return _rebuilt, self.args


def _portable(error: Exception) -> Exception:
    frames = traceback.format_tb(error.__traceback__)  # for the log, since a traceback cannot be pickled
    return _Raised(type(error), error.args, vars(error) | {"frames_in_worker": frames})


def _rebuilt(kind: type[Exception], args: tuple[object, ...], attributes: dict[str, object]) -> Exception:
    error = kind.__new__(kind, *args)
    vars(error).update(attributes)
    return error


@lru_cache(256)
def _rules_by_name(rules: Rules) -> Recipe:
    """With whatever sets them apart from the rules of that name, as the red fives of an imported log can."""
    name = (rules.name, rules.length, rules.cards)
    named = compose(*name)
    own = ((each.name, getattr(rules, each.name)) for each in fields(Rules))
    if changes := {field: value for field, value in own if value != getattr(named, field)}:
        return partial(replace, **changes), (named,)
    return compose, name


def _by_fields(kind: Any) -> Callable[[Any], Recipe]:
    """Several times as quick as the way that a frozen dataclass with slots pickles itself."""
    getters = [attrgetter(each.name) for each in fields(kind)]
    return lambda event: (kind, tuple([get(event) for get in getters]))


_RECIPES: dict[type, Callable[[Any], Recipe]] = {Rules: _rules_by_name}
_RECIPES |= {kind: _by_fields(kind) for kind in vars(events).values() if isinstance(kind, type) and is_dataclass(kind)}
