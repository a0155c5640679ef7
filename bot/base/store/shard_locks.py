"""Keeps two processes from running the same tables. The system frees the locks when a process dies."""

import contextlib
import math
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from bot.base.errors import HostError
from bot.base.settings import Settings
from bot.base.store.backup_folder import BackupFolder
from bot.base.store.database import check_before_start, migrate, unusable

Shard = tuple[int, int]  # its id, and of how many
ALL_SHARDS = [(0, 1)]


@contextlib.contextmanager
def claim_shards(settings: Settings) -> Iterator[None]:
    """Also checks and migrates the database, which only one process may do at a time."""
    path = settings.database.resolve()
    mine = [(shard, settings.shard_count or 1) for shard in settings.shard_ids] or ALL_SHARDS
    with contextlib.ExitStack() as held:
        try:
            folder = _locks_folder(path)
            with FileLock(folder / "start"):
                if _any_running(folder, mine):
                    raise HostError(f"another Kawa is already running on {path} with the same shards")
                for shard, count in mine:
                    held.enter_context(FileLock(folder / f"{shard}-of-{count}"))
                check_before_start(path)
                migrate(path)
        except (OSError, sqlite3.Error) as error:
            raise unusable(path, error, BackupFolder(settings.database, settings.backup_folder)) from None
        yield


@contextlib.contextmanager
def claim_whole_database(path: Path) -> Iterator[None]:
    """Refuses beside a running bot. One that starts meanwhile waits."""
    with contextlib.ExitStack() as held:
        try:
            folder = _locks_folder(path.resolve())
            held.enter_context(FileLock(folder / "start"))
            if _any_running(folder, ALL_SHARDS):
                raise HostError(f"Kawa is running on {path}: stop it first")
        except OSError as error:
            raise unusable(path, error) from None
        yield


def _locks_folder(database: Path) -> Path:
    folder = database.with_name(f"{database.name}.locks")
    folder.mkdir(exist_ok=True)
    return folder


def _any_running(folder: Path, shards: list[Shard]) -> bool:
    return any(_overlaps(lock, shards) and _is_held(lock) for lock in folder.glob("*-of-*"))


def _overlaps(lock: Path, mine: list[Shard]) -> bool:
    shard, count = map(int, lock.name.split("-of-"))
    return any((shard - own) % math.gcd(count, own_count) == 0 for own, own_count in mine)


def _is_held(lock: Path) -> bool:
    try:
        with FileLock(lock, blocking=False):
            return False
    except Timeout:
        return True
