"""Keeps two processes from running the same tables. The system frees the locks when a process dies."""

import contextlib
import math
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import HostError
from bot.settings import Settings
from bot.store.database import migrate, unusable


@contextlib.contextmanager
def claim_shards(settings: Settings) -> Iterator[None]:
    path = settings.database.resolve()
    folder = path.with_name(f"{path.name}.locks")
    mine = [(shard, settings.shard_count or 1) for shard in settings.shard_ids] or [(0, 1)]
    with contextlib.ExitStack() as held:
        try:
            folder.mkdir(exist_ok=True)
            with FileLock(folder / "start"):
                for other in folder.glob("*-of-*"):
                    if _overlaps(other, mine) and _is_held(other):
                        raise HostError(f"another Kawa is already running on {path} with the same shards")
                for shard, count in mine:
                    held.enter_context(FileLock(folder / f"{shard}-of-{count}"))
                migrate(path)  # one process at a time
        except (OSError, sqlite3.Error) as error:
            raise unusable(path, error) from None
        yield


def _overlaps(lock: Path, mine: list[tuple[int, int]]) -> bool:
    shard, count = map(int, lock.name.split("-of-"))
    return any((shard - own) % math.gcd(count, own_count) == 0 for own, own_count in mine)


def _is_held(lock: Path) -> bool:
    try:
        with FileLock(lock, blocking=False):
            return False
    except Timeout:
        return True
