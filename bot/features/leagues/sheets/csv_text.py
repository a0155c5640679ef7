"""CSV itself: reading rows of a bounded length, and writing cells that no spreadsheet will run."""

import contextlib
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from engine.club.names import visible_text
from engine.errors import InputError

LONGEST_ROW = 50_000  # characters, with room for a spreadsheet's 16,384 empty columns

# A spreadsheet that splits on another separator ignores the quotation marks, so a cell can begin after any of them.
_CELL_START = r"(?<![^,;])"
_FORMULA = r"""(?=['"\s]*[=+\-@＝＋－＠])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(f"{_CELL_START}'{_FORMULA}")


class ColumnNumber(int):
    """Stands for a line's number in a sheet whose games run down its columns."""


class LineError(InputError):
    """Something wrong on one line of a file."""

    def __init__(self, line: int, error: InputError) -> None:
        super().__init__(f"line {line}: {error}", error.cause, **error.details)
        self.line = line
        self._error = error

    def __reduce__(self) -> tuple[object, ...]:
        return LineError, (self.line, self._error)


@contextlib.contextmanager
def on_line(line: int) -> Iterator[None]:
    try:
        yield
    except LineError:
        raise
    except InputError as error:
        raise LineError(line, error) from None


def row_too_long() -> InputError:
    return InputError("a row is too long", "csv_long_row", limit=f"{LONGEST_ROW:,}")


def read_csv(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with its line's number. A long one is refused before it is split."""
    first_line = 1
    length = 0

    def lines() -> Iterator[str]:
        nonlocal length
        for line in io.StringIO(text, newline=""):
            length += len(line)
            if length > LONGEST_ROW:
                raise LineError(first_line, row_too_long())
            yield line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    for cells in reader:
        if any(cells):
            yield reader.line_num, cells
        first_line = reader.line_num + 1
        length = 0


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """The byte order mark tells a spreadsheet that it is UTF-8."""
    text = io.StringIO()
    guarded = cache(as_text)  # names and dates come again and again
    csv.writer(text).writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_text(typed: str) -> str:
    """A spreadsheet would run a cell that begins as a formula does, unless an apostrophe comes first."""
    return _UNGUARDED.sub("'", visible_text(typed))


def as_typed(cell: str) -> str:
    """Without the apostrophes that `as_text` adds."""
    return _GUARD.sub("", cell)
