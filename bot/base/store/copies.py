"""Copying the database out to a backup, and putting one back."""

import contextlib
import os
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from bot.base.errors import HostError
from bot.base.store.backup_folder import STAMP, sync_folder
from bot.base.store.damage import cause_of, check_everything, is_damage, table_names
from bot.base.store.database import connect_existing, version_of
from bot.base.store.shard_locks import claim_whole_database

TOKEN_TABLES = ("panels", "spare_panels")
SHOWN_TABLES = ("leagues", "gatherings", "tournaments")  # a row of each can have a message that follows it
_MARK_RESTORED = (
    "UPDATE open_tables SET sitting = json_set(sitting, '$.restored', json('true')) WHERE json_valid(sitting)"
)


def write_copy(source: sqlite3.Connection, copy: Path) -> int:
    """Checks the source, and copies it without its interaction tokens. Returns the number of games.

    The copy gets its name only once it is whole and on the disk.
    """
    check_everything(source)
    unfinished = copy.with_name(f"{copy.name}.unfinished")
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(mode=0o600)
        source.execute("VACUUM INTO ?", [str(unfinished.resolve())])  # one snapshot, which holds up no writer
        games = _make_fit_to_keep(unfinished)
        with unfinished.open("rb+") as written:
            os.fsync(written.fileno())
        unfinished.replace(copy)
        sync_folder(copy.parent)
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise
        raise HostError(f"the copy to {copy} failed: {getattr(error, 'strerror', error)}") from None
    finally:
        with contextlib.suppress(OSError):
            unfinished.unlink()
    return games


def _make_fit_to_keep(copy: Path) -> int:
    """Removes the tokens, and marks the open tables so that they get new walls if they are ever resumed.

    Returns the number of games.
    """
    with contextlib.closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA secure_delete = ON")
        for table in table_names(connection).intersection(TOKEN_TABLES):
            connection.execute(f"DELETE FROM {table}")
        connection.execute(_MARK_RESTORED)
        if "generation" in table_names(connection):
            connection.execute("UPDATE generation SET number = number + 1")
        return int(connection.execute("SELECT count(*) FROM games").fetchone()[0])


def restore(backup: Path, database: Path) -> tuple[int, Path | None]:
    """Returns the number of games, and where the file that was replaced now is."""
    database = database.resolve()
    incoming = database.with_name(f"{database.name}.restoring")
    with claim_whole_database(database):
        try:
            with contextlib.closing(connect_existing(backup)) as source:
                if not version_of(source, backup):
                    raise HostError(f"{backup} is empty, so nothing was changed")
                games = write_copy(source, incoming)
            _outdate_messages(incoming)
        except (OSError, sqlite3.Error) as error:
            state = "is damaged" if is_damage(error) else "cannot be read"
            raise HostError(f"the backup {backup} {state} ({cause_of(error)}), so nothing was changed") from None
        try:
            replaced = _set_aside(database)
            incoming.replace(database)
            sync_folder(database.parent)
        except OSError as error:
            raise HostError(f"{incoming} cannot be moved to {database}: {error.strerror}") from None
    return games, replaced


def _outdate_messages(copy: Path) -> None:
    """Those that keep themselves current still show what came after the backup."""
    with contextlib.closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        for table in table_names(connection).intersection(SHOWN_TABLES):
            connection.execute(f"UPDATE {table} SET revision = revision + 1 WHERE message_id IS NOT NULL")


def _set_aside(database: Path) -> Path | None:
    """Its log goes with it: that holds its latest moves, and would damage any other file."""
    name = f"{database.name}.replaced-{datetime.now(UTC):{STAMP}}"
    while any(database.with_name(name + suffix).exists() for suffix in ("", "-wal")):
        name += "+"
    existed = database.exists()
    for suffix in "-shm", "-wal", "-journal", "":
        with contextlib.suppress(FileNotFoundError):
            database.with_name(database.name + suffix).rename(database.with_name(name + suffix))
    return database.with_name(name) if existed else None
