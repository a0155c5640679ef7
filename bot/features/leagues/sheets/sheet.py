"""A grid that is split into its title, its header and its body, and what each column of the body holds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from bot.features.leagues.sheets.cells import Cells, Holds
from bot.features.leagues.sheets.csv_text import ColumnNumber
from bot.features.leagues.sheets.grid import MOST_COLUMNS, Row, letters_of, too_many_columns
from bot.features.leagues.sheets.headings import is_summary_word, kind_of, seat_named, stem_of, tags_of
from bot.features.leagues.sheets.questions import Answers, Choice, Topic, ask
from engine.club.names import LONGEST_TEXT, folded, visible_text

HEADER_WITHIN = 20  # rows
SAMPLE = 120  # rows, by which a layout is found; every row is then checked against it
_MOST_HEADERS = 3  # that are tried
_WIDEST_BLOCK = 8  # the columns that one player of a row can have

Slot = tuple[int, ...]  # the columns that hold one thing: one for each player of a row


class Sheet:
    def __init__(self, rows: Sequence[Row], header: int | None, cells: Cells) -> None:
        """`header` is an index of `rows`."""
        start = 0 if header is None else header + 1
        self.cells = cells
        self.title = rows[: header or 0]
        self.header = None if header is None else rows[header]
        self.body = rows[start:]
        self.headings = _headings(self.header, self.title[-1] if self.title else None)
        self.kinds = {column: kind_of(heading) for column, heading in self.headings.items()}
        self.sample = [row for row in rows[start:SAMPLE] if self._is_ordinary(row)]
        self.values: defaultdict[int, Counter[str]] = defaultdict(Counter)  # of each column that has any
        for row in self.body:
            if row.filled > 1 and not self.is_header(row):
                for column, cell in enumerate(row.cells):
                    if cell:
                        self.values[column][cell] += 1
            if len(self.values) > MOST_COLUMNS:
                raise too_many_columns()
        self.columns = sorted(self.values)
        self._holdings = {column: self._count_holdings(column) for column in self.columns}

    def _is_ordinary(self, row: Row) -> bool:
        return row.filled > 1 and not self.is_header(row) and not any(map(is_summary_word, row.cells))

    def _count_holdings(self, column: int) -> Counter[Holds]:
        counts: Counter[Holds] = Counter()
        for cell, count in islice(self.values[column].items(), SAMPLE // 2):
            if not is_summary_word(cell):
                counts[self.cells.holds(cell)] += count
        del counts[Holds.NOTHING]
        return counts

    def is_header(self, row: Row) -> bool:
        """Two sheets may have been pasted together."""
        return bool(self.header and row.cells == self.header.cells)

    def holding(self, kind: Holds, share: float = 0.5) -> list[int]:
        """The columns in which at least that share of the cells hold it."""
        return [column for column, counts in self._holdings.items() if counts[kind] >= max(share * counts.total(), 1)]

    def named(self, *kinds: str) -> list[int]:
        return [column for column, kind in self.kinds.items() if kind in kinds]

    def is_named(self, slot: Slot, *kinds: str) -> bool:
        return all(self.kinds.get(column) in kinds for column in slot)

    def amounts(self, row: Row, slot: Slot) -> list[float]:
        """Without the cells that are no numbers."""
        amounts = (self.cells.amount(row.cell(column)) for column in slot)
        return [amount for amount in amounts if amount is not None]

    # The columns of a row for each game

    def slots_among(self, columns: Sequence[int], size: int) -> list[Slot]:
        """Those with headings that are alike, and then those that are evenly spaced."""
        if size == 1:
            return [(column,) for column in columns]
        by_stem = defaultdict(list)
        for column in columns:
            if column in self.headings:
                by_stem[self.kinds[column] or stem_of(self.headings[column])].append(column)
        alike = [tuple(group) for group in by_stem.values() if len(group) == size]
        taken = {column for slot in alike for column in slot}
        free = set(columns) - taken
        spaced = (
            tuple(range(first, first + step * size, step))
            for first in sorted(free)
            for step in range(1, _WIDEST_BLOCK + 1)
        )
        return alike + [slot for slot in spaced if free.issuperset(slot)]

    def is_alike(self, slot: Slot) -> bool:
        """Whether its headings differ only in whose they are."""
        headings = [self.headings.get(column, "") for column in slot]
        return len(set(map(stem_of, headings))) == 1 or sum(map(len, self._tags(slot))) * 2 < sum(map(len, headings))

    def in_seat_order(self, slot: Slot) -> Slot:
        """As its headings name seats or places, if they do."""
        seats = self._seats(slot)
        return tuple(column for _, column in sorted(zip(seats, slot, strict=True))) if seats else slot

    def aligned(self, slot: Slot, players: Slot) -> Slot:
        """In the order of `players`: by what the headings have in common, or else from left to right."""
        for marks_of in self._seats, self._tags:
            own: Sequence[object] = marks_of(slot)
            theirs: Sequence[object] = marks_of(players)
            if len(set(own)) == len(slot) and set(own) == set(theirs):
                return tuple(slot[own.index(mark)] for mark in theirs)
        return tuple(sorted(slot)[sorted(players).index(column)] for column in players)

    def _tags(self, slot: Slot) -> list[str]:
        return tags_of([folded(self.headings.get(column, "")) for column in slot])

    def _seats(self, slot: Slot) -> list[int]:
        for texts in self._tags(slot), [self.headings.get(column, "") for column in slot]:
            seats = [seat_named(text) for text in texts]
            if len(set(seats) - {0}) == len(slot):
                return seats
        return []

    # For people

    def label(self, column: int) -> str:
        is_turned = bool(self.body) and isinstance(self.body[0].line, ColumnNumber)
        heading = visible_text(self.headings.get(column, ""))[:24]
        if is_turned:
            return heading or str(column + 1)
        return f"{letters_of(column)} ({heading})" if heading else letters_of(column)

    def labels(self, slot: Slot) -> str:
        return ", ".join(map(self.label, slot[:4])) + (" …" if len(slot) > 4 else "")

    def example(self, slot: Slot) -> str:
        cells = [cell for column in slot[:4] for cell in islice(self.values[column], 4 if len(slot) == 1 else 1)]
        return " / ".join(visible_text(cell[:22]) for cell in cells)

    def choose(self, answers: Answers, topic: Topic, slots: Sequence[Slot]) -> Slot:
        """Asks, if there are several that differ."""
        different = {tuple(row.cell(column) for row in self.sample for column in slot): slot for slot in slots[::-1]}
        if len(different) == 1:
            return slots[0]
        choices = [Choice(str(index), self.labels(slot), self.example(slot)) for index, slot in enumerate(slots)]
        return slots[int(ask(answers, topic, choices))]


def sheets_in(rows: Sequence[Row], cells: Cells) -> Iterator[Sheet]:
    """One for each row that could be the header, and one without a header if figures come before them all."""
    wide = [index for index, row in enumerate(rows[: HEADER_WITHIN + 1]) if row.filled > 1]
    is_words = {index: _is_words(rows[index], cells) for index in wide}
    following = dict(pairwise(wide))
    headers = [
        index
        for index in wide
        if index < HEADER_WITHIN
        and is_words[index]
        and (not is_words.get(following.get(index, -1)) or _names_players_and_scores(rows[index]))
    ]
    for header in headers[:_MOST_HEADERS]:
        yield Sheet(rows, header, cells)
    if wide and not is_words[wide[0]]:
        yield Sheet(rows, None, cells)


def _is_words(row: Row, cells: Cells) -> bool:
    """A header may number its seats."""
    kinds = {cells.holds(cell) for cell in set(row.cells) - set("1234")}
    return Holds.TEXT in kinds and kinds <= {Holds.TEXT, Holds.NOTHING}


def _names_players_and_scores(row: Row) -> bool:
    kinds = set(map(kind_of, set(row.cells)))
    return "player" in kinds and bool(kinds & {"score", "points"})


def _headings(header: Row | None, above: Row | None) -> dict[int, str]:
    """In a header of two rows, a cell of the upper one stands over the empty cells to its right."""
    if not header:
        return {}
    counts = Counter(filter(None, header.cells))
    headings = dict(enumerate(header.cells))
    if above and above.filled > 2 and max(counts.values()) > 2:
        upper = ""
        for column in range(max(len(header.cells), len(above.cells))):
            upper = above.cell(column) or upper
            lower = header.cell(column)
            headings[column] = f"{upper} {lower}".strip() if counts[lower] > 1 else lower or above.cell(column)
    return {column: heading for column, heading in headings.items() if 0 < len(heading) <= LONGEST_TEXT}
