"""Work that must stay off the event loop: on a thread while there is little of it, and in processes when there is more.

So whatever is handed over must survive pickling: a module's own function, and plain data. It gets copies, and can
change nothing. Import nothing heavy here, since each worker process loads this package.
"""

import math
from collections.abc import Awaitable, Callable
from enum import Enum
from typing import ParamSpec, Protocol, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Worker(Protocol):
    def __call__(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]: ...


class Urgency(float, Enum):
    """When work piles up, each kind gets turns in inverse proportion to its number. The first two never wait."""

    ANSWER = -math.inf  # to a press
    TURN = 0.0  # what someone whose clock is running cannot do without
    COMPUTER = 0.05
    AWAITED = 0.1  # the picture of someone who must decide; its text has gone ahead
    POST = 1.0  # a new public message
    PUBLIC = 4.0  # the public table, once it is there
    WATCHING = 5.0  # a panel between its player's turns
    SPARE = 30.0  # the broadcast
