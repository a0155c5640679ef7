"""The list of erasures. It is kept in the database, and in two files that no restore replaces.

An entry is a random number, a key, and the mark of what was erased. One that a file has and the database lacks was
made after the database was backed up.
"""

import asyncio
import logging
import os
import re
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from bot.base.settings import Settings
from bot.base.store import marks
from bot.base.store.backup_folder import BackupFolder, sync_folder
from bot.base.store.database import Database, Transaction
from bot.base.store.json_text import to_json

_ENTRY = re.compile(r"[0-9a-f]{16} [0-9a-f]{32} [0-9a-f]{32}")
log = logging.getLogger(__name__)


# In the database


async def add(transaction: Transaction, subject: str) -> None:
    key = await marks.key_within(transaction)
    await take_in(transaction, [f"{secrets.token_hex(8)} {key} {marks.mark_of(key, subject)}"])


async def take_in(transaction: Transaction, entries: Iterable[str]) -> set[str]:
    """Returns those that were new to the database."""
    statement = "INSERT OR IGNORE INTO erasures (entry) SELECT value FROM json_each(?) RETURNING entry"
    return {row[0] for row in await transaction.execute_fetchall(statement, (to_json(list(entries)),))}


async def in_database(database: Database) -> set[str]:
    return {row[0] for row in await database.read("SELECT entry FROM erasures")}


async def count(database: Database) -> int:
    """It rises with each erasure, whichever process makes it."""
    return int((await database.read("SELECT coalesce(max(id), 0) FROM erasures"))[0][0])


def recogniser(entries: Iterable[str]) -> Callable[[str], bool]:
    """Tells whether a subject is among them. A backup from before keys were kept gets a new one, so they can differ."""
    by_key = defaultdict(set)
    for entry in entries:
        _, key, mark = entry.split()
        by_key[key].add(mark)
    return lambda subject: any(marks.mark_of(key, subject) in known for key, known in by_key.items())


# In files


def beside_database(settings: Settings) -> Path:
    return settings.database.with_name(f"{settings.database.name}.erasures")


def _files(settings: Settings) -> list[Path]:
    return [beside_database(settings), BackupFolder(settings.database, settings.backup_folder).erasures]


def in_files(settings: Settings) -> set[str]:
    found: set[str] = set()
    for file in _files(settings):
        try:
            found |= read(file)
        except OSError as error:
            log.error("the list of erasures %s cannot be read: %s", file, error.strerror)
    return found


async def write_out(database: Database, settings: Settings) -> None:
    """Adds to each file what it lacks. The database keeps them all, so a later call makes up for a failure."""
    if not (entries := await in_database(database)):
        return
    for file in _files(settings):
        try:
            await asyncio.to_thread(extend, file, entries)
        except OSError as error:
            log.error("the list of erasures %s cannot be written, and will be tried again: %s", file, error.strerror)


def read(file: Path) -> set[str]:
    """A line that a crash has cut short is passed over."""
    try:
        return set(_ENTRY.findall(file.read_text("ascii", errors="replace")))
    except FileNotFoundError:
        return set()


def extend(file: Path, entries: set[str]) -> None:
    """Returns once they are on the disk."""
    if not (missing := entries - read(file)):
        return
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.touch(mode=0o600)
    with file.open("a", encoding="ascii") as opened:
        opened.write("".join(f"{entry}\n" for entry in missing))
        opened.flush()
        os.fsync(opened.fileno())
    sync_folder(file.parent)
