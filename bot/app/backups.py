"""Scheduled backups, made on a thread while the bot plays."""

import asyncio
import logging
import sqlite3
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.base.errors import HostError
from bot.base.settings import Settings
from bot.base.store.backup_folder import BackupFolder
from bot.base.store.copies import write_copy
from bot.base.store.database import inspect_database

LOOK_EVERY = 60.0
REST_AFTER_FAILURE = 3600.0

log = logging.getLogger(__name__)


class BackupSchedule:
    """The folder is its only memory, so restarts neither skip a backup nor add one."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._folder = BackupFolder(settings.database, settings.backup_folder)
        self._source: sqlite3.Connection | None = None  # while a copy is being made
        self._source_guard = threading.Lock()

    async def keep_up(self) -> None:
        """Returns at once if backups are off, or are for the process with shard 0 to make."""
        shard_ids = self._settings.shard_ids
        if not self._settings.backup_hours or (shard_ids and 0 not in shard_ids):
            return
        while True:
            await asyncio.sleep(LOOK_EVERY)
            try:
                await self.back_up_if_due(datetime.now(UTC))
            except HostError as error:
                log.error("no backup was made: %s", error)
                await asyncio.sleep(REST_AFTER_FAILURE)

    async def back_up_if_due(self, now: datetime) -> None:
        copying = asyncio.get_running_loop().run_in_executor(None, self._back_up_if_due, now)
        try:
            await asyncio.shield(copying)
        except asyncio.CancelledError:
            while not copying.done():  # a large copy would hold up the stop for minutes
                self._interrupt()
                await asyncio.wait([copying], timeout=0.05)
            copying.exception()  # it was interrupted, which nobody need hear
            raise

    def _back_up_if_due(self, now: datetime) -> None:
        interval = timedelta(hours=self._settings.backup_hours)
        try:
            if any(now - interval < made <= now for made in self._folder.times()):
                return
            self._folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.remove_unfinished()
            copy = self._folder.file_for(now)
            games = self._copy_to(copy)
            self._folder.rotate(copy, self._settings.backup_keep)  # only now, so that damage costs no good backup
        except OSError as error:
            raise HostError(f"{self._folder.path} cannot be used: {error.strerror} (see KAWA_BACKUP_FOLDER)") from None
        log.info("copied %s games to %s", f"{games:,}", copy)

    def _copy_to(self, copy: Path) -> int:
        with inspect_database(self._settings.database, self._folder) as source:
            self._source = source
            try:
                return write_copy(source, copy)
            finally:
                with self._source_guard:  # SQLite must not be interrupted while it closes
                    self._source = None

    def _interrupt(self) -> None:
        with self._source_guard:
            if self._source:
                self._source.interrupt()
