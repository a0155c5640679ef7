"""Where features meet a game: as it starts, and as it finishes."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.base.store.database import Transaction
from bot.tables.state import Badge, TableState
from bot.tables.store.games import Setup
from engine.play.events import Event
from engine.play.outcomes import Standing


@dataclass(frozen=True)
class GameEnd:
    setup: Setup
    state: TableState
    events: Sequence[Event]
    standings: Sequence[Standing]
    hands: int
    at: float


async def _no_badges(setup: Setup, user_ids: Iterable[int]) -> Mapping[int, Badge]:
    return {}


@dataclass
class GameHooks:
    badges: Callable[[Setup, Iterable[int]], Awaitable[Mapping[int, Badge]]] = _no_badges  # by user
    # Each is called inside the transaction that finishes a game.
    on_finish: list[Callable[[Transaction, GameEnd], Awaitable[None]]] = field(default_factory=list)
    on_private_finish: list[Callable[[Transaction, GameEnd], Awaitable[None]]] = field(default_factory=list)
