"""A database that a container would lose, or that Kawa may not write."""

import os
import sys
from pathlib import Path

import pytest

from bot.app import disk
from bot.base.errors import HostError
from bot.base.settings import Settings
from tests.bot.process import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these are Linux containers")
IMAGE = "1 0 0:50 / / rw,relatime master:1 - overlay overlay rw,lowerdir=/a,upperdir=/b"
NAMED = "2 1 8:1 /var/lib/docker/volumes/kawa/_data /kawa-data rw,relatime master:1 - ext4 /dev/sda1 rw"
UNNAMED = NAMED.replace("volumes/kawa", f"volumes/{'0f' * 32}")
MEMORY = "3 1 0:60 / /kawa-data rw - tmpfs tmpfs rw"
ONE_FILE = "4 1 8:1 /srv/kawa.sqlite3 /kawa-data/kawa.sqlite3 rw - ext4 /dev/sda1 rw"


@pytest.fixture
def check(tmp_path, monkeypatch):
    def check_among(mounts, database="/kawa-data/kawa.sqlite3", **more):
        monkeypatch.setattr(disk, "MOUNTS", tmp_path / "mountinfo")
        disk.MOUNTS.write_text("\n".join([IMAGE, *mounts]) + "\n")
        try:
            disk.check_disk(Settings(**{"database": Path(database), "require_volume": True} | more))
        except HostError as error:
            return str(error)
        return "fine"

    return check_among


@pytest.mark.parametrize(
    ("mounts", "place"),
    [
        ([], "on no volume"),
        ([NAMED.replace(" /kawa-data ", " /kawa ")], "on no volume"),
        ([ONE_FILE], "on no volume"),  # its write-ahead log would lie outside
        ([UNNAMED], "on a volume with no name"),
        ([NAMED, MEMORY], "in memory"),
    ],
)
def test_a_database_that_would_be_lost_is_refused(check, mounts, place):
    assert check(mounts).startswith(f"/kawa-data is {place}, so the database would be lost with the container: mount")


def test_a_named_volume_is_taken(check):
    assert check([NAMED]) == "fine"
    assert check([NAMED.replace(" /kawa-data ", r" /my\040games ")], "/my games/club/kawa.sqlite3") == "fine"
    assert check([], require_volume=False) == "fine"


def test_backups_need_a_volume_too(check):
    assert "the backups would be lost" in check([NAMED], backup_folder=Path("/kawa-backups"))


def test_a_volume_of_another_user_gives_the_command_that_hands_it_over(check, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: mode == os.F_OK)
    monkeypatch.setattr(os, "getuid", lambda: 99_999)
    said = check([NAMED.replace(" /kawa-data ", f" {tmp_path} ")], tmp_path / "kawa.sqlite3")
    assert f"`docker compose run --rm --user root --entrypoint chown kawa -R 99999 {tmp_path}`" in said


def test_the_image_asks_for_a_volume_and_makes_no_nameless_one():
    lines = (ROOT / "deploy/Dockerfile").read_text().splitlines()
    assert any(line.startswith("ENV") and "KAWA_REQUIRE_VOLUME=1" in line for line in lines)
    assert not any(line.startswith("VOLUME") for line in lines)
