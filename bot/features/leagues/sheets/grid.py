"""A file as rows of cells, whatever they mean."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from statistics import median
from typing import NamedTuple

from bot.features.leagues.sheets.csv_text import ColumnNumber, LineError, read_csv
from engine.club.names import LONGEST_TEXT
from engine.errors import InputError

MOST_GAMES = 10_000
MOST_ROWS = 8 * MOST_GAMES  # with room for void games and notes
MOST_COLUMNS = 1000  # that hold something
MOST_CELLS = 5_000_000  # empty ones too, as many as the largest CSV file has
_BRACKETED = re.compile(r"([^\s(),][^()]{0,40})\(([-+]?[0-9][0-9.]*)\)")
_NAME_AND_AMOUNT = re.compile(r"(.*?[^\s:：])(?:[\s:：]+|\s*[(（]|(?=[+−]))([-+−▲]?[0-9][0-9,.]*)[)）点]?")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def read(self, column: int) -> str:
        """For a cell that is taken into the league."""
        cell = self.cell(column)
        if len(cell) > LONGEST_TEXT:
            error = InputError("a cell is too long", "csv_long_cell", column=column + 1, limit=LONGEST_TEXT)
            raise LineError(self.line, error)
        return cell

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


def too_many_games() -> InputError:
    return InputError("there are too many games", "csv_too_many_games", limit=f"{MOST_GAMES:,}")


def too_many_columns() -> InputError:
    return InputError("there are too many columns", "csv_too_many_columns", limit=f"{MOST_COLUMNS:,}")


def rows_from(lines: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    """Without those that are empty. Cells that are alike are kept once."""
    rows = []
    for line, written in lines:
        cells = [sys.intern(cell.strip()) for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            continue
        rows.append(Row(line, tuple(cells)))
        if rows[-1].filled > MOST_COLUMNS:
            raise LineError(line, too_many_columns())
        if len(rows) > MOST_ROWS:
            raise too_many_games()
    return rows


def csv_grids(text: str) -> Iterator[list[Row]]:
    """Under the two separators that split it most, since a comma may also begin decimals."""
    widths = {}
    for separator in ",;\t|":
        splits = [len(cells) for _, cells in islice(read_csv(text, separator), 40) if len(cells) > 1]
        if splits:
            widths[separator] = len(splits) * median(splits)
    for separator in sorted(widths, key=widths.__getitem__, reverse=True)[:2]:
        yield rows_from(read_csv(text, separator))


def turned(rows: Sequence[Row]) -> list[Row]:
    """Its columns as rows, without a title. Nothing, if they would be too many."""
    widths = [row.filled for row in rows[:20]]
    rows = rows[widths.index(max(widths)) :] if rows and widths[0] < max(widths) - 1 else rows
    width = max((len(row.cells) for row in rows), default=0)
    if len(rows) > MOST_COLUMNS or width * len(rows) > MOST_CELLS:
        return []
    return rows_from((ColumnNumber(column + 1), [row.cell(column) for row in rows]) for column in range(width))


def with_pairs_split(rows: Sequence[Row]) -> list[Row]:
    """A column of cells such as "Aki (+51.0)" becomes two. Nothing, if there is no such column."""
    paired = {column for row in rows[:40] for column, cell in enumerate(row.cells) if _pair_in(cell)}
    if not paired:
        return []

    def split(row: Row) -> Iterator[str]:
        for column, cell in enumerate(row.cells):
            if column in paired:
                yield from _pair_in(cell) or (cell, "")
            else:
                yield cell

    return rows_from((row.line, list(split(row))) for row in rows)


def _pair_in(cell: str) -> tuple[str, ...]:
    """Or the pairs of a whole game."""
    if len(cell) <= 2 * LONGEST_TEXT and len(pairs := _BRACKETED.findall(cell)) > 1:
        return tuple(part for pair in pairs for part in pair)
    found = _NAME_AND_AMOUNT.fullmatch(cell) if len(cell) <= LONGEST_TEXT else None
    is_numbered_heading = found and found[2] in ("1", "2", "3", "4") and "(" not in cell
    return found.groups() if found and not is_numbered_heading else ()


def letters_of(column: int) -> str:
    """As a spreadsheet names it."""
    higher, last = divmod(column, 26)
    return (letters_of(higher - 1) if higher else "") + chr(ord("A") + last)
