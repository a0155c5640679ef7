"""`kawa restore`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot.base.catalogue import in_english
from bot.base.errors import HostError
from bot.base.settings import Settings, environment, read_settings
from bot.base.store import erasure_list
from bot.base.store.backup_folder import BackupFolder
from bot.base.store.copies import restore
from engine.errors import InputError


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("backup", type=Path, nargs="?", metavar="FILE", help="default: the newest scheduled backup")


def run(options: Namespace) -> int:
    settings = read_settings(environment())
    folder = BackupFolder(settings.database, settings.backup_folder)
    backup: Path | None = options.backup or folder.newest()
    if backup is None:
        raise InputError(f"there is no backup in {folder.path}: name a FILE")
    if not backup.is_file():
        raise InputError(f"{backup} is not a file")
    if settings.database.exists() and backup.samefile(settings.database):
        raise InputError(f"{backup} is the database itself: name a backup")
    _bring_erasures(backup, settings)
    games, replaced = restore(backup, settings.database)
    print(in_english("Restored {games:,} {games:game|games} from {backup}", games=games, backup=backup))
    if replaced:
        print(f"The file that it replaces is now {replaced}")
    return 0


def _bring_erasures(backup: Path, settings: Settings) -> None:
    """The backup may lie in a folder that the bot will not look in, such as one from another machine."""
    beside_backup = BackupFolder(settings.database, backup.parent).erasures
    try:
        erasure_list.extend(erasure_list.beside_database(settings), erasure_list.read(beside_backup))
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}"
        raise HostError(f"the list of erasures cannot be copied ({cause}), so nothing was changed") from None
