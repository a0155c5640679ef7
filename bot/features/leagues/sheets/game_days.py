"""When a sheet's games were played: which column says so, and how its dates are read."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo
from itertools import islice, pairwise

from bot.features.leagues.sheets.cells import Cells, Holds
from bot.features.leagues.sheets.csv_text import on_line
from bot.features.leagues.sheets.dates import DateOrder, read_moment, readings_in_any_year, readings_of
from bot.features.leagues.sheets.grid import Row
from bot.features.leagues.sheets.questions import Answers, Choice, ask
from bot.features.leagues.sheets.sheet import Sheet
from engine.club.names import LONGEST_TEXT

_SUREST_FIRST = ("played", "date", "datetime", "day", "question")
_DATE_AMID_WORDS = re.compile(
    r"\b(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}\w{0,2} [^\W\d]{3,9} \d{4}|[^\W\d]{3,9} \d{1,2}\w{0,2},? \d{4})\b"
    r"|\d{4}[年년] ?\d{1,2}[月월] ?\d{1,2}"
)
_WIDEST_HEADING = 6  # cells
_YEARS_OFFERED = 12
_LONGEST_STEP_BACK = 150  # days: a sheet without years that goes back further has passed New Year


@dataclass(frozen=True)
class DateColumns:
    cells: Cells
    parts: Sequence[int] = ()  # the one column, or those of the year, the month and the day
    timestamp: Sequence[int] = ()  # it says when a row was entered, so it only stands in for a missing date

    @property
    def columns(self) -> list[int]:
        return [*self.parts, *self.timestamp]

    def of(self, row: Row) -> str:
        return "-".join(filter(None, map(row.read, self.parts))) or "".join(map(row.read, self.timestamp))

    def is_dated(self, row: Row) -> bool:
        return bool(readings_in_any_year(self.of(row)))

    def heading_in(self, row: Row, *, amid_words: bool = True) -> str:
        """The date of a row that has no scores, which heads the games below it, whatever its column."""
        cells = [cell for cell in row.cells if 0 < len(cell) <= LONGEST_TEXT][:_WIDEST_HEADING]
        dates = [cell for cell in cells if self.cells.holds(cell) is Holds.DATE]
        if not dates and amid_words:  # as in "Week 2: 21 Feb 2026"
            dates = [found[0] for cell in cells if (found := _DATE_AMID_WORDS.search(cell)) and readings_of(found[0])]
        return dates[0] if len(dates) == 1 else ""


def date_columns(sheet: Sheet, taken: set[int], answers: Answers) -> DateColumns:
    year, month, day = (sheet.named(kind)[:1] for kind in ("year", "month", "day"))
    if year and month and day and (set(sheet.holding(Holds.NUMBER)) - taken).issuperset(year + month + day):
        return DateColumns(sheet.cells, year + month + day)
    found = [column for column in sheet.columns if column not in taken and _holds_dates(sheet, column)]
    stamps = [column for column in found if sheet.kinds.get(column) == "timestamp"]
    others = [column for column in found if column not in stamps]
    for kind in _SUREST_FIRST:
        if named := [column for column in others if sheet.kinds.get(column) == kind]:
            others = named
            break
    else:
        if others and stamps:  # it may be any other date
            others += stamps
        elif not found:  # its fault is then named
            others = [column for column in sheet.named("played", "date") if column in sheet.columns][:1]
    if len(others) > 1 and len({_days_in(sheet, column) for column in others}) == 1:  # when it began and ended, say
        others = others[:1]
    parts = sheet.choose(answers, "dates", [(column,) for column in others]) if others else ()
    return DateColumns(sheet.cells, parts, [column for column in stamps[:1] if column not in parts])


def _days_in(sheet: Sheet, column: int) -> tuple[frozenset[date], ...]:
    readings = (readings_in_any_year(row.cell(column)).values() for row in sheet.sample)
    return tuple(frozenset(moment.date() for moment in moments) for moments in readings)


def _holds_dates(sheet: Sheet, column: int) -> bool:
    """A spreadsheet may save a date as its count of days, which is never in hundreds throughout as a score is."""
    if column in sheet.holding(Holds.DATE):
        return True
    cells = list(islice(sheet.values[column], 20))
    if sheet.kinds.get(column) in (*_SUREST_FIRST, "timestamp"):
        return sum(bool(readings_in_any_year(cell)) for cell in cells) * 2 >= len(cells)
    if sheet.kinds.get(column) or all(cell.endswith("00") for cell in cells):
        return False
    years = [moment.year for cell in cells for moment in islice(readings_of(cell).values(), 1)]
    return len(years) == len(cells) and min(years) >= 2010 and max(years) <= 2040


def moments_of(
    dates: Sequence[tuple[int, str]], zone: tzinfo, offered: Sequence[date], answers: Answers
) -> list[float]:
    """`dates` come with their lines. `offered` are days for a sheet that has none, and the first is today."""
    texts = list(dict.fromkeys(text for _, text in dates))
    if texts == [""]:
        day = date.fromisoformat(ask(answers, "day", [Choice(str(each), str(each)) for each in offered]))
        return [datetime.combine(day, time(), zone).timestamp()] * len(dates)
    order = _order(texts, answers)
    years = _years([text for _, text in dates], order, offered[0].year, answers)
    known: dict[tuple[str, int | None], float] = {}
    for (line, text), year in zip(dates, years, strict=True):
        if (text, year) not in known:
            with on_line(line):
                known[text, year] = read_moment(text, zone, order, year).timestamp()
    return [known[text, year] for (_, text), year in zip(dates, years, strict=True)]


def _order(texts: Iterable[str], answers: Answers) -> DateOrder | None:
    """As 25/1/2027 shows that 1/2/2027 is in February. None if the dates contradict each other."""
    if "order" in answers:
        return DateOrder(answers["order"])
    readings = {text: found for text in texts if (found := readings_in_any_year(text))}
    possible = [order for order in DateOrder if all(order in found for found in readings.values())]
    for text, found in readings.items():
        if len({found[order] for order in possible}) > 1:
            shown = "%Y-%m-%d" if readings_of(text) else "…-%m-%d"
            choices = [Choice(order, example=f"{text[:30]} → {found[order]:{shown}}") for order in possible]
            return DateOrder(ask(answers, "order", choices))
    return possible[0] if possible else None


def _years(texts: Sequence[str], order: DateOrder | None, this_year: int, answers: Answers) -> list[int | None]:
    """For each date that lacks one."""
    days = {}
    for text in set(texts):
        if not readings_of(text) and order and (moment := readings_in_any_year(text).get(order)):
            days[text] = moment.toordinal()
    if not days:
        return [None] * len(texts)
    lacking = [text for text in texts if text in days]
    offered = range(this_year, this_year - _YEARS_OFFERED, -1)
    year = int(ask(answers, "year", [Choice(str(each), str(each)) for each in offered], lacking[0][:30]))
    steps = [days[later] - days[earlier] for earlier, later in pairwise(lacking)]
    short_steps = Counter(step > 0 for step in steps if 0 < abs(step) <= _LONGEST_STEP_BACK)
    is_newest_first = short_steps[False] > short_steps[True] if short_steps else sum(steps) > 183
    direction = -1 if is_newest_first else 1
    years = [year]
    for step in steps:
        years.append(years[-1] + (direction if step * direction < -_LONGEST_STEP_BACK else 0))
    in_turn = iter(years)
    return [next(in_turn) if text in days else None for text in texts]
