"""Whether the database lies where Kawa can write it, and where it will outlive a container."""

import os
import re
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from bot.base.errors import HostError
from bot.base.settings import Settings

MOUNTS = Path("/proc/self/mountinfo")
_IN_MEMORY = ("tmpfs", "ramfs")
_UNNAMED_VOLUME = re.compile(r"/volumes/[0-9a-f]{64}/_data$")  # as Docker and Podman name one
_VOLUME_HELP = "mount a named volume at /data, as deploy/compose.yaml or `docker run -v kawa:/data` does"


class Mount(NamedTuple):
    point: Path
    source: str  # the folder that is mounted, within its own file system
    kind: str


def check_disk(settings: Settings) -> None:
    """Raises `HostError` with the remedy."""
    database = settings.database.resolve()
    if settings.require_volume:
        _require_volume(database.parent, "the database", "KAWA_DATABASE")
        if settings.backup_folder and settings.backup_hours:
            _require_volume(settings.backup_folder.resolve(), "the backups", "KAWA_BACKUP_FOLDER")
    for path in database.parent, database:
        if os.access(path, os.F_OK) and not os.access(path, os.W_OK):
            raise HostError(f"{path} cannot be written: {_how_to_write(path, in_container=settings.require_volume)}")


def _require_volume(folder: Path, what: str, setting: str) -> None:
    mount = _mount_of(folder)
    if not mount or mount.point == Path("/"):
        place = "on no volume"
    elif mount.kind in _IN_MEMORY:
        place = "in memory"
    elif _UNNAMED_VOLUME.search(mount.source):
        place = "on a volume with no name"
    else:
        return
    raise HostError(
        f"{folder} is {place}, so {what} would be lost with the container: {_VOLUME_HELP}, and keep {setting} inside it"
    )


def _mount_of(folder: Path) -> Mount | None:
    try:
        lines = MOUNTS.read_text("utf-8", "surrogateescape").splitlines()
    except OSError:
        raise HostError("KAWA_REQUIRE_VOLUME is for Linux containers, and this is none: remove it") from None
    above = [mount for mount in map(_parse_mount, reversed(lines)) if folder.is_relative_to(mount.point)]
    return max(above, key=lambda mount: len(mount.point.parts), default=None)  # of two alike, the later covers


def _parse_mount(line: str) -> Mount:
    """See proc_pid_mountinfo(5)."""
    fields = line.split(" ")
    point = re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), fields[4])
    return Mount(Path(point), source=fields[3], kind=fields[fields.index("-") + 1])


def _how_to_write(path: Path, *, in_container: bool) -> str:
    if sys.platform == "win32":
        return "clear its Read-only box, or set KAWA_DATABASE to a file in a folder of your own"
    if os.statvfs(path).f_flag & os.ST_RDONLY:
        return "it is mounted read-only, so mount it for writing, or set KAWA_DATABASE to a file elsewhere"
    user = os.getuid()
    quoted = shlex.quote(str(path))
    if path.stat().st_uid == user:
        return f"run `chmod u+w {quoted}`"
    if in_container:
        once = f"docker compose run --rm --user root --entrypoint chown kawa -R {user} {quoted}"
        return f"it belongs to another user, so hand it over with `{once}`, or have your host run the container as root"
    return "it belongs to another user, so run Kawa as that user, or set KAWA_DATABASE to a file in a folder of yours"
