"""`kawa backup`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot.base.catalogue import in_english
from bot.base.settings import environment, read_settings
from bot.base.store.backup_folder import BackupFolder
from bot.base.store.copies import write_copy
from bot.base.store.database import inspect_database
from engine.errors import InputError


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("copy", type=Path, metavar="FILE", help="where to write the copy; it must not exist yet")


def run(options: Namespace) -> int:
    copy: Path = options.copy
    settings = read_settings(environment())
    with inspect_database(settings.database, BackupFolder(settings.database, settings.backup_folder)) as source:
        _require_free(copy)
        games = write_copy(source, copy)
    print(in_english("Copied {games:,} {games:game|games} to {copy}", games=games, copy=copy))
    return 0


def _require_free(copy: Path) -> None:
    """Leaves no empty file, which could be taken for a backup if the copy is cut short."""
    try:
        copy.touch(mode=0o600, exist_ok=False)
        copy.unlink()
    except OSError as error:
        raise InputError(f"{copy} cannot be written: {error.strerror}") from None
