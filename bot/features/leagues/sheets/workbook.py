"""An .xlsx file as rows of cells."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time

from bot.features.leagues.sheets.csv_text import LONGEST_ROW, LineError, row_too_long
from bot.features.leagues.sheets.grid import MOST_CELLS, MOST_ROWS, Row, rows_from, too_many_games
from engine.errors import InputError

MOST_UNPACKED = 40  # megabytes
MOST_TABS = 25  # as many as a menu holds


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def workbook_grids(data: bytes) -> dict[str, list[Row]]:
    """By the name of each tab. A formula gives the value that was saved with it."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it passes over
            return _grids(data)
    except InputError:
        raise
    except Exception:  # a damaged file fails in zipfile, in the XML parser or in openpyxl, with errors of every kind
        raise InputError("it is no workbook", "xlsx_unreadable") from None


def _grids(data: bytes) -> dict[str, list[Row]]:
    import openpyxl  # it takes a fifth of a second, and few servers ever need it

    with zipfile.ZipFile(io.BytesIO(data)) as archive:  # it unpacks no more than a member says it holds
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED << 20:
            raise _too_large()
    workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    if len(workbook.worksheets) > MOST_TABS:
        raise InputError("there are too many tabs", "xlsx_too_many_tabs", limit=MOST_TABS)
    cell_count = 0

    def lines(values: Iterator[tuple[object, ...]]) -> Iterator[tuple[int, list[str]]]:
        nonlocal cell_count
        for line, row in enumerate(values, 1):
            cell_count += len(row) + 1
            if cell_count > MOST_CELLS:
                raise _too_large()
            cells = [_as_text(value) for value in row]
            if sum(map(len, cells)) > LONGEST_ROW:
                raise LineError(line, row_too_long())
            yield line, cells

    grids = {}
    for tab in workbook.worksheets:
        tab.reset_dimensions()  # some programs state a wrong size
        grids[tab.title] = rows_from(lines(tab.iter_rows(values_only=True)))
        if sum(map(len, grids.values())) > MOST_ROWS:
            raise too_many_games()
    return grids


def _too_large() -> InputError:
    return InputError("it is too large once unpacked", "xlsx_too_large", limit=MOST_UNPACKED)


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value.replace(microsecond=0))
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".") if round(value, 2) == round(value, 6) else f"{value:.6f}"
    return str(value)
