"""Which tab, separator and header of a file hold its games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.features.leagues.sheets.cells import Cells, Holds
from bot.features.leagues.sheets.grid import Row, csv_grids, turned, with_pairs_split
from bot.features.leagues.sheets.headings import stem_of
from bot.features.leagues.sheets.questions import Answers, Choice, ask
from bot.features.leagues.sheets.shapes import Form, Shape, fit_of, shape_by_headings, shapes_of
from bot.features.leagues.sheets.sheet import Sheet, sheets_in
from bot.features.leagues.sheets.workbook import is_workbook, workbook_grids
from engine.club.names import visible_text
from engine.club.scorecard import points_in_play
from engine.errors import InputError
from engine.rules import Rules


class Found(NamedTuple):
    sheet: Sheet
    shapes: Sequence[Shape]
    other_tabs: Sequence[str] = ()


def find_games(data: bytes, encoding: str, rules: Rules, answers: Answers) -> Found:
    if not is_workbook(data):
        return _in_grids(csv_grids(_decoded(data, encoding)), rules)
    grids = {name: rows for name, rows in workbook_grids(data).items() if rows}
    found = {name: each for name, rows in grids.items() if (each := _adding_up(rows, rules))}
    if not found:
        return _in_grids(grids.values(), rules)
    names = list(found)
    name = names[0]
    if len(found) > 1:
        choices = [Choice(str(index), visible_text(each[:100]) or "?") for index, each in enumerate(names)]
        name = names[int(ask(answers, "tab", choices))]
    return found[name]._replace(other_tabs=[visible_text(other[:31]) for other in grids if other != name])


def _decoded(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise InputError("it is not text in that encoding", "csv_encoding") from None
    if "\0" in text:
        raise InputError("it is not text in that encoding", "csv_encoding")
    return text


def _in_grids(grids: Iterable[list[Row]], rules: Rules) -> Found:
    """The first in which games add up, or whose headings say where they should."""
    for rows in grids:
        if found := _adding_up(rows, rules) or _by_headings(rows):
            return found
    raise InputError("no game was found", "csv_no_header", seats=rules.seats, total=f"{points_in_play(rules):,}")


def _adding_up(rows: Sequence[Row], rules: Rules) -> Found | None:
    cells = Cells()
    best = _best(Found(sheet, shapes_of(sheet, rules)) for sheet in sheets_in(rows, cells))
    if not best or _could_be_turned(best):
        sheets = sheets_in(turned(rows), cells)
        across = [Found(each, [s for s in shapes_of(each, rules) if s.form is Form.MEMBER_COLUMNS]) for each in sheets]
        best = _best([best, *across] if best else across)
    return best or _best(Found(sheet, shapes_of(sheet, rules)) for sheet in sheets_in(with_pairs_split(rows), cells))


def _best(found: Iterable[Found]) -> Found | None:
    """The one with most games, and of those with the fewest words among its scores."""

    def merit(each: Found) -> tuple[int, int]:
        sheet = each.sheet
        cells = (row.cell(column) for row in sheet.sample for column in each.shapes[0].scores)
        return fit_of(each.shapes), -sum(sheet.cells.holds(cell) in (Holds.TEXT, Holds.DATE) for cell in cells)

    return max((each for each in found if each.shapes), key=merit, default=None)


def _could_be_turned(found: Found) -> bool:
    """With a row for each member and a column for each game, a column can look like a sheet of one game."""
    if fit_of(found.shapes) > 1 or any(shape.form is not Form.PLAYER_ROWS for shape in found.shapes):
        return False
    sheet = found.sheet
    stems = Counter(stem_of(sheet.headings.get(column, "")) for column in sheet.holding(Holds.NUMBER))
    return not sheet.header or max(stems.values(), default=0) > 1


def _by_headings(rows: Sequence[Row]) -> Found | None:
    for sheet in sheets_in(rows, Cells()):
        if shape := shape_by_headings(sheet):
            return Found(sheet, [shape])
    return None
