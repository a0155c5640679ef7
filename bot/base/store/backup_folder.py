"""The folder of scheduled backups: their names, and which to keep."""

import contextlib
import glob
import os
import sys
from datetime import UTC, datetime
from pathlib import Path

STAMP = "%Y-%m-%dT%H%M%SZ"


class BackupFolder:
    """Knows only the files named after its database and a time, so it never deletes any other."""

    def __init__(self, database: Path, path: Path | None = None) -> None:
        self.path = path or database.with_name(f"{database.name}.backups")
        self._prefix = f"{database.stem}-"
        self.erasures = self.path / f"{self._prefix}erasures.txt"

    def file_for(self, moment: datetime) -> Path:
        return self.path / f"{self._prefix}{moment.astimezone(UTC):{STAMP}}.sqlite3"

    def times(self) -> list[datetime]:
        """When each backup was made, oldest first."""
        found = []
        for file in self.path.glob("*.sqlite3"):
            with contextlib.suppress(ValueError):
                moment = datetime.strptime(file.stem.removeprefix(self._prefix), STAMP).replace(tzinfo=UTC)
                if file == self.file_for(moment):
                    found.append(moment)
        return sorted(found)

    def newest(self) -> Path | None:
        times = self.times()
        return self.file_for(times[-1]) if times else None

    def rotate(self, just_made: Path, keep: int) -> None:
        """The one just made stays, even if the system clock has stepped back."""
        newest_first = [self.file_for(moment) for moment in reversed(self.times())]
        others = [file for file in newest_first if file != just_made]
        for file in others[keep - 1 :]:
            file.unlink()

    def remove_unfinished(self) -> None:
        """What a process left when it was killed in the middle of a copy."""
        for file in self.path.glob(f"{glob.escape(self._prefix)}????-??-??T??????Z.sqlite3.unfinished*"):
            file.unlink()


def sync_folder(path: Path) -> None:
    """So that a new or renamed file keeps its name through a power cut."""
    if sys.platform != "win32":  # where a folder cannot be opened
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
