"""`kawa backup`."""

import contextlib
import sqlite3
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot.errors import HostError
from bot.settings import environment, read_settings
from bot.store.database import inspect_database
from engine.errors import InputError


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("copy", type=Path, metavar="FILE", help="where to write the copy; it must not exist yet")


def run(options: Namespace) -> int:
    copy: Path = options.copy
    with inspect_database(read_settings(environment()).database) as source:
        try:
            copy.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise InputError(f"{copy} cannot be written: {error.strerror}") from None
        try:
            source.execute("VACUUM INTO ?", [str(copy.resolve())])  # one snapshot, which holds up no writer
        except sqlite3.Error as error:
            copy.unlink()
            raise HostError(f"the copy to {copy} failed: {error}") from None
    with contextlib.closing(sqlite3.connect(copy)) as written:
        (games,) = written.execute("SELECT count(*) FROM games").fetchone()
    print(f"Copied {games:,} games to {copy}")
    return 0
