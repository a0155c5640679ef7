"""Finding damage in the database, and the one line that tells the host."""

import sqlite3
from pathlib import Path

from bot.base.store.backup_folder import BackupFolder

# SQLite checks its own structure, but not the text in it, and the end of a long value can be all that a page holds.
_JSON_COLUMNS = {
    "steps": ("answers", "events"),
    "open_tables": ("sitting", "postings"),
    "careers": ("career",),
    "preferences": ("choices",),
    "servers": ("choices",),
}
_UNDECODABLE = "Could not decode to UTF-8"  # Python's own error, which has no code and quotes the value


class DamageError(sqlite3.DatabaseError):
    """Found by a check, not met by a query."""


def is_damage(error: BaseException) -> bool:
    if isinstance(error, DamageError):
        return True
    if not isinstance(error, sqlite3.DatabaseError):
        return False
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return True
    return str(error).startswith((_UNDECODABLE, "unsupported file format"))


def cause_of(error: BaseException) -> str:
    """On one line, and without any stored value."""
    if str(error).startswith(_UNDECODABLE):
        return "a stored text cannot be read"
    words = str(error).removeprefix("*** in database main ***").split()
    return "".join(filter(str.isprintable, " ".join(words)))[:100]


def damage_line(path: Path, error: BaseException, backups: BackupFolder) -> str:
    if newest := backups.newest():
        remedy = f"with the bot stopped, `kawa restore` puts back the newest backup, {newest}"
    else:
        remedy = f"there is no backup in {backups.path}, but `kawa restore FILE` puts back a copy of your own"
    return f"the database {path} is damaged ({cause_of(error)}): {remedy}"


def check_everything(connection: sqlite3.Connection) -> None:
    """Reads the whole file. Raises `sqlite3.DatabaseError` at the first damage."""
    _check_structure(connection, "PRAGMA integrity_check(1)")
    tables = table_names(connection)
    for table in _JSON_COLUMNS:
        if table in tables:
            _check_text(connection, table)


def check_open_tables(connection: sqlite3.Connection) -> None:
    """Reads only the games that will be resumed, so it is quick however many have finished or are saved."""
    columns = {name for (name,) in connection.execute("SELECT name FROM pragma_table_info('open_tables')")}
    awake = "due_at IS NULL" if "due_at" in columns else "TRUE"  # this comes before any migration
    _check_structure(connection, "PRAGMA integrity_check(open_tables)")
    _check_text(connection, "open_tables", awake)
    _check_text(connection, "steps", f"game_id IN (SELECT game_id FROM open_tables WHERE {awake})")


def table_names(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _check_structure(connection: sqlite3.Connection, pragma: str) -> None:
    verdict = connection.execute(pragma).fetchall()[0][0]
    if verdict != "ok":
        raise DamageError(verdict)


def _check_text(connection: sqlite3.Connection, table: str, rows: str = "TRUE") -> None:
    valid = " AND ".join(f"json_valid({column})" for column in _JSON_COLUMNS[table])
    if connection.execute(f"SELECT 1 FROM {table} WHERE {rows} AND NOT ({valid}) LIMIT 1").fetchall():
        raise DamageError(f"a row of {table} cannot be read")
