"""What a feature does when someone is forgotten."""

import contextlib
from collections.abc import AsyncIterator, Callable, Collection

from bot.base.store.database import Transaction


class Eraser:
    """Override what is needed. A person's rows in any table with a `user_id` column are deleted without it.

    Where `guild_id` is None, they are forgotten in every server.
    """

    @contextlib.asynccontextmanager
    async def around(self, user_id: int, guild_id: int | None, servers: Collection[int]) -> AsyncIterator[None]:
        """Around a person's request, for what is outside the database. `servers` are those that know them."""
        yield

    async def other_subjects(self, transaction: Transaction, user_id: int, guild_id: int | None) -> list[str]:
        """What the list of erasures must hold beside the person, for `erase_again` to recognise."""
        return []

    async def erase(self, transaction: Transaction, user_id: int, guild_id: int | None) -> None:
        """Before their rows are deleted, and their seats made anonymous."""

    async def tidy(self, transaction: Transaction, guild_id: int) -> None:
        """Afterwards, in each server that knew them."""

    async def erase_again(self, transaction: Transaction, is_erased: Callable[[str], bool]) -> None:
        """After a restore, for subjects of the feature's own."""


class Waker(Eraser):
    """For a feature whose messages only need drawing again."""

    def __init__(self, wake: Callable[[int], None]) -> None:
        """`wake` is given each server that knew the person."""
        self._wake = wake

    @contextlib.asynccontextmanager
    async def around(self, user_id: int, guild_id: int | None, servers: Collection[int]) -> AsyncIterator[None]:
        yield
        for server in servers:
            self._wake(server)
