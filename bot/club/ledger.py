"""Where a table meets the club."""

from collections.abc import Iterable

from bot.services import Services
from bot.store.database import Transaction
from bot.tables.change import Change
from bot.tables.sitting import Badge, Setup
from render.captions import Say


async def badges(services: Services, setup: Setup, user_ids: Iterable[int]) -> dict[int, Badge]:
    return {}


async def record(services: Services, transaction: Transaction, change: Change) -> None:
    """Called in the transaction that finishes a game."""


async def notes(services: Services, setup: Setup, say: Say) -> dict[int, list[str]]:
    """By seat, for the standings."""
    return {}


def rank_name(rank: int, say: Say) -> str:
    return str(rank)
