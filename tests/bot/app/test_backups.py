"""A damaged database, scheduled backups, and restoring one."""

import asyncio
import contextlib
import os
import random
import shutil
import sqlite3
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import discord
import pytest

from bot.app import backups, serving
from bot.app.backups import BackupSchedule
from bot.base.errors import HostError
from bot.base.settings import Settings
from bot.base.store import database as store
from bot.base.store.backup_folder import BackupFolder
from bot.base.store.database import migrate, open_database
from bot.base.store.shard_locks import claim_shards
from bot.cli import main
from bot.sandbox import Sandbox
from tests.bot.moments import NOON
from tests.bot.process import ROOT, kawa

PAGE = 4096


@pytest.fixture
def settings(tmp_path, monkeypatch):
    """Of a host whose database has finished games and games in progress."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("KAWA_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    path = tmp_path / "kawa.sqlite3"
    shutil.copy(ROOT / "tests/releases/version-3.sqlite3", path)
    migrate(path)
    return Settings(database=path, backup_keep=3)


def query(path, statement):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def overwrite_page(path, number, filling=b"\xff" * PAGE):
    with path.open("rb+") as file:
        file.seek((number - 1) * PAGE)
        file.write(filling)


def damage(path, name):
    ((page,),) = query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    overwrite_page(path, page)


async def back_up(settings, days=0):
    await BackupSchedule(settings).back_up_if_due(NOON + timedelta(days=days))
    return BackupFolder(settings.database).newest()


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(arguments)
    (line,) = capsys.readouterr().err.splitlines()
    return ended.value.code, line


@pytest.mark.parametrize("filling", [bytes(PAGE), random.Random(1).randbytes(PAGE)], ids=["zeros", "noise"])
async def test_any_damaged_page_stops_a_start_and_changes_nothing(settings, filling):
    newest = await back_up(settings)
    path = settings.database
    query(path, "VACUUM")  # a free page holds nothing to damage
    whole = path.read_bytes()
    for page in range(1, len(whole) // PAGE + 1):
        path.write_bytes(whole)
        overwrite_page(path, page, filling)
        damaged = path.read_bytes()
        with pytest.raises(HostError, match="is damaged") as refused, claim_shards(settings):
            pass
        assert str(refused.value).isprintable()
        assert str(refused.value).endswith(str(newest))
        assert path.read_bytes() == damaged


@pytest.mark.parametrize("name", ["open_tables", "steps"])
def test_of_a_large_file_the_games_in_progress_are_checked(settings, name, monkeypatch):
    monkeypatch.setattr(store, "LARGEST_CHECKED_AT_START", 0)
    damage(settings.database, "honours")
    with claim_shards(settings):
        pass
    damage(settings.database, name)
    with pytest.raises(HostError, match=r"is damaged .* there is no backup"), claim_shards(settings):
        pass


async def test_each_command_names_the_damage_and_the_backup_in_a_line(settings, tmp_path):
    newest = await back_up(settings)
    damage(settings.database, "seats_of_people")
    async with Sandbox() as sandbox:
        for command in ["run"], ["backup", "copy"], ["doctor"]:
            status, lines = await kawa(tmp_path, sandbox.environment, *command)
            (line,) = [line for line in lines if not line.startswith("ok")]
            assert status == 1
            assert "is damaged" in line
            assert line.endswith(newest.name)
    assert list(tmp_path.glob("copy*")) == []


async def test_damage_met_while_resuming_tables_is_the_same_one_line(settings, monkeypatch, caplog):
    monkeypatch.setattr(store, "LARGEST_CHECKED_AT_START", 0)
    newest = await back_up(settings)
    damage(settings.database, "games")
    open_tables = query(settings.database, "SELECT * FROM open_tables")
    async with Sandbox() as sandbox:
        monkeypatch.setattr(discord.http.Route, "BASE", sandbox.environment["DISCORD_API_URL"])
        with pytest.raises(HostError, match=f"is damaged .*{newest.name}"):
            await serving.serve(replace(settings, token=sandbox.environment["DISCORD_TOKEN"], shard_count=1))
    assert "damaged" not in caplog.text
    assert query(settings.database, "SELECT * FROM open_tables") == open_tables


async def test_damage_met_while_running_is_logged_once(settings, caplog):
    newest = await back_up(settings)
    damage(settings.database, "servers")
    async with open_database(settings.database) as database:
        for _ in range(2):
            with pytest.raises(sqlite3.DatabaseError, match="malformed"):
                await database.write("DELETE FROM servers WHERE guild_id = 1")
            with pytest.raises(sqlite3.DatabaseError, match="malformed"):
                await database.read("SELECT * FROM servers")
    (line,) = [message for message in caplog.messages if "damaged" in message]
    assert line.endswith(str(newest))


async def test_one_backup_a_day_is_made_and_the_newest_are_kept(settings):
    folder = BackupFolder(settings.database)
    first = await back_up(settings)
    own_copy = Path(shutil.copy(first, folder.path / "kawa-before-upgrade.sqlite3"))
    first.with_name(f"{first.name}.unfinished").touch()
    for half_days in range(10):
        await back_up(settings, half_days / 2)
    assert folder.times() == [NOON + timedelta(days) for days in (2, 3, 4)]
    assert set(folder.path.iterdir()) == {own_copy, *map(folder.file_for, folder.times())}
    await back_up(settings, -100)  # the system clock has stepped back
    assert folder.times() == [NOON + timedelta(days) for days in (-100, 3, 4)]


async def test_a_damaged_database_rotates_nothing_away(settings):
    settings = replace(settings, backup_keep=1)
    good = await back_up(settings)
    damage(settings.database, "steps")
    with pytest.raises(HostError, match="is damaged"):
        await back_up(settings, 1)
    assert list(good.parent.iterdir()) == [good]


async def test_a_backup_is_private_and_holds_no_token(settings):
    query(settings.database, "REPLACE INTO panels SELECT game_id, 1, 1, 'a-secret-token', 0 FROM open_tables")
    assert b"a-secret-token" in settings.database.read_bytes()
    backup = await back_up(settings)
    assert b"a-secret-token" not in backup.read_bytes()
    assert backup.stat().st_mode & 0o077 == 0
    assert query(backup, "SELECT * FROM steps") == query(settings.database, "SELECT * FROM steps")


async def test_only_the_process_with_shard_0_keeps_the_schedule(settings, monkeypatch):
    monkeypatch.setattr(backups, "LOOK_EVERY", 0.01)
    folder = BackupFolder(settings.database)
    await BackupSchedule(replace(settings, shard_count=2, shard_ids=(1,))).keep_up()
    await BackupSchedule(replace(settings, backup_hours=0)).keep_up()
    assert folder.times() == []
    schedule = asyncio.create_task(BackupSchedule(replace(settings, shard_count=2, shard_ids=(0,))).keep_up())
    async with asyncio.timeout(30):
        while not folder.times():
            await asyncio.sleep(0.01)
    schedule.cancel()
    await asyncio.wait([schedule])
    assert len(folder.times()) == 1


async def test_restoring_keeps_the_replaced_file_with_its_log(settings, tmp_path):
    path = settings.database
    before = query(path, "SELECT * FROM games")
    await back_up(settings)
    log = path.with_name(f"{path.name}-wal")
    async with open_database(path) as database:
        await database.write("UPDATE games SET language = 'later'")
        as_when_killed = {file: file.read_bytes() for file in (path, log)}
    for file, data in as_when_killed.items():
        file.write_bytes(data)
    assert main(["restore"]) == 0
    assert query(path, "SELECT * FROM games") == before
    (replaced,) = tmp_path.glob("*.replaced-*Z")
    assert query(replaced, "SELECT DISTINCT language FROM games") == [("later",)]


async def test_a_restore_that_is_refused_changes_nothing(settings, capsys):
    before = settings.database.read_bytes()
    assert refusal(capsys, "restore") == (2, "kawa restore: there is no backup in kawa.sqlite3.backups: name a FILE")
    backup = await back_up(settings)
    assert "is the database itself" in refusal(capsys, "restore", "kawa.sqlite3")[1]
    assert "is not a file" in refusal(capsys, "restore", "missing")[1]
    Path("empty").touch()
    assert "is empty" in refusal(capsys, "restore", "empty")[1]
    query("foreign", "CREATE TABLE things (name)")
    assert "another program's database" in refusal(capsys, "restore", "foreign")[1]
    damage(backup, "steps")
    assert f"{backup.name} is damaged" in refusal(capsys, "restore")[1]
    assert settings.database.read_bytes() == before
    with claim_shards(replace(settings, shard_count=4, shard_ids=(3,))):
        assert refusal(capsys, "restore") == (1, f"kawa restore: Kawa is running on {settings.database}: stop it first")
