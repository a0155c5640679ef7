"""What a sheet says beside its names and scores: seats, places, penalties, teams and the like."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import permutations
from typing import NamedTuple

from bot.features.leagues.sheets.cells import Holds
from bot.features.leagues.sheets.entries import Entries, Entry, Table
from bot.features.leagues.sheets.headings import number_named, seat_named, wind_named
from bot.features.leagues.sheets.questions import Answers, Choice, ask
from bot.features.leagues.sheets.shapes import Form, Shape
from bot.features.leagues.sheets.sheet import SAMPLE, Sheet, Slot
from engine.club.notation import Notation, notation_of
from engine.club.scorecard import read_amount
from engine.errors import InputError
from engine.rules import Rules

LEAVE_OUT = "leave_out"
AS_WRITTEN = "as_written"
_MOST_OFFENCES = 3  # a penalty column with no greater number counts offences
_COSTS = (10, 20, 30, 40)  # that an offence may have
_MOST_SLOTS = 60


class PenaltySlot(NamedTuple):
    slot: Slot
    unit: int  # the points that 1 stands for, below 0 if the column holds what is taken away
    counts: bool = False  # any mark is one offence

    def of(self, entry: Entry, sheet: Sheet) -> int:
        cell = entry.read(self.slot)
        if self.counts and cell.casefold() in ("x", "×"):
            return self.unit
        if sheet.cells.holds(cell) is Holds.NOTHING or cell.casefold() in ("no", "false", "なし", "無", "无", "없음"):
            return 0
        if self.counts:
            amount = sheet.cells.amount(cell)
            return round(self.unit * (1 if amount is None else abs(amount)))
        return round(self.unit * read_amount(cell))


class SideColumns:
    """Each slot is empty if the sheet has none."""

    def __init__(self, sheet: Sheet, shape: Shape, entries: Entries, rules: Rules, answers: Answers) -> None:
        self._sheet = sheet
        self._shape = shape
        self._rules = rules
        self._answers = answers
        self._tables = [table for table in entries.tables if len(table) == rules.seats]
        self._sample = self._tables[:SAMPLE]
        self._entry_count = sum(map(len, entries.tables)) + len(entries.unscored)
        self._seat_named = cache(seat_named)
        self._number_named = cache(number_named)
        self.taken = entries.columns
        self.account = self._named("account")
        self.team = self._named("team")
        self.finalist = self._named("finalist")
        self.carry = self._named("carry")
        self.stage = self._of_game("stage")
        self.leftover = self._of_game("leftover") or self._filling_up()
        self.seat = self._named("seat") or self._named("wind") or self._found(self._is_winds)
        self.place = self._found(self._is_places)
        self._tied = [table for table in self._tables if len(set(self._scores(table))) < len(table)][:SAMPLE]
        self.result = () if self.place else self._results_that_part_ties()
        self.seat = self.seat or self._unnamed_seats()
        self.penalties = list(self._penalties())
        self.reason = self._named("reason") if self.penalties else ()

    def seating(self, table: Table) -> Table:
        """From the first dealer on. Cells that are all alike are empty, or name the round."""
        cells = [entry.read(self.seat) for entry in table]
        if len(set(cells)) == 1:
            return table
        seats = [self._seat_named(cell) for cell in cells]
        is_unread = any(not seat and cell != "0" for seat, cell in zip(seats, cells, strict=True))  # some count from 0
        if is_unread or len(set(seats)) < len(seats):
            raise InputError("the seats are unclear", "csv_seats", seats=" / ".join(cell[:10] or "?" for cell in cells))
        return [table[seats.index(seat)] for seat in sorted(seats)]

    def places(self, table: Table) -> list[float]:
        """The lower, the better. Nothing, unless the sheet gives one for everyone."""
        if self.result:
            places = [-amount for amount in self._amounts(table, self.result)]
        else:
            places = [number for entry in table if (number := self._number_named(entry.read(self.place)))]
        return places if len(places) == len(table) else []

    # Finding slots

    def _slots(self, columns: Sequence[int]) -> list[Slot]:
        if self._shape.form is Form.MEMBER_COLUMNS:
            return []
        names = self._shape.names[0]
        free = [column for column in columns if column not in self.taken][:_MOST_SLOTS]
        return [self._sheet.aligned(slot, names) for slot in self._sheet.slots_among(free, len(names))][:_MOST_SLOTS]

    def _take(self, slots: Sequence[Slot]) -> Slot:
        slot = slots[0] if slots else ()
        self.taken.update(slot)
        return slot

    def _named(self, kind: str) -> Slot:
        return self._take(self._slots(self._sheet.named(kind)))

    def _of_game(self, kind: str) -> Slot:
        return self._take([(column,) for column in self._sheet.named(kind) if column not in self.taken])

    def _fitting(self, fits: Callable[[Table, Slot], bool]) -> list[Slot]:
        """Those that fit most games."""
        columns = [column for column in self._sheet.columns if self._sheet.kinds.get(column) != "no_score"]
        needed = max(0.8 * len(self._sample), 1)
        return [slot for slot in self._slots(columns) if sum(fits(table, slot) for table in self._sample) >= needed]

    def _found(self, fits: Callable[[Table, Slot], bool]) -> Slot:
        return self._take(sorted(self._fitting(fits), key=lambda slot: not self._sheet.is_named(slot, "place")))

    def _cells(self, table: Table, slot: Slot) -> list[str]:
        return [entry.row.cell(slot[entry.position])[:20] for entry in table]

    def _amounts(self, table: Table, slot: Slot) -> list[float]:
        amounts = map(self._sheet.cells.amount, self._cells(table, slot))
        return [amount for amount in amounts if amount is not None]

    def _scores(self, table: Table) -> list[float]:
        return [self._sheet.cells.amount(entry.score) or 0 for entry in table]

    # Seats and places

    def _is_winds(self, table: Table, slot: Slot) -> bool:
        return len(set(map(wind_named, self._cells(table, slot))) - {0}) == len(table)

    def _is_places(self, table: Table, slot: Slot) -> bool:
        cells = self._cells(table, slot)
        places = [self._number_named(cell) if len(cell) <= 6 else 0 for cell in cells]
        return all(places) and len(set(places)) > 1 and self._follows_scores(table, places)

    def _is_results(self, table: Table, slot: Slot) -> bool:
        amounts = self._amounts(table, slot)
        notation = notation_of(self._rules, amounts)
        return bool(notation and notation.is_result) and self._follows_scores(table, [-amount for amount in amounts])

    def _follows_scores(self, table: Table, places: Sequence[float]) -> bool:
        pairs = permutations(zip(self._scores(table), places, strict=True), 2)
        return all(place < other_place for (score, place), (other_score, other_place) in pairs if score > other_score)

    def _results_that_part_ties(self) -> Slot:
        """Results beside the scores show how the club placed equal scores."""

        def parts_a_tie(slot: Slot) -> bool:
            return any(len(set(self._amounts(each, slot))) > len(set(self._scores(each))) for each in self._tied)

        return self._take(list(filter(parts_a_tie, self._fitting(self._is_results)))) if self._tied else ()

    def _unnamed_seats(self) -> Slot:
        """A column of 1 to 4 under a strange heading matters only to a tie that nothing else settles."""
        if self.place or self.result or not self._tied:
            return ()
        numbers = [str(seat) for seat in range(1, self._rules.seats + 1)]
        for slot in self._fitting(lambda table, slot: sorted(self._cells(table, slot)) == numbers):
            choices = [Choice("seats"), Choice(LEAVE_OUT)]
            if ask(self._answers, "seats", choices, self._sheet.labels(slot)) != LEAVE_OUT:
                return self._take([slot])
        return ()

    # Riichi sticks

    def _filling_up(self) -> Slot:
        """The column that holds what the scores of some games lack."""
        unit = self._shape.notation.unit
        whole = 0 if self._shape.notation.is_result else self._rules.start * self._rules.seats
        lacks = ((table, whole - round(sum(self._scores(table)) * unit)) for table in self._tables)
        short = [(table, lack) for table, lack in lacks if lack > 0][:SAMPLE]

        def holds(column: int, table: Table, lack: int) -> bool:
            amounts = (amount for entry in table for amount in self._sheet.amounts(entry.row, (column,)))
            return any(lack in (amount, amount * unit, amount * 1000) for amount in amounts)

        def is_mostly_empty(column: int) -> bool:
            return any(not self._sheet.cells.amount(table[0].row.cell(column)) for table in self._sample)

        free = [column for column in self._sheet.holding(Holds.NUMBER) if column not in self.taken][:_MOST_SLOTS]
        free = [column for column in free if not self._sheet.kinds.get(column) and is_mostly_empty(column)]
        return self._take([(column,) for column in free if short and all(holds(column, *each) for each in short)])

    # Penalties

    def _penalties(self) -> Iterator[PenaltySlot]:
        sheet = self._sheet
        for slot in self._slots(sheet.named("adjustment")):
            written = self._written(slot)
            is_own = bool(self.finalist)  # in any other sheet than Kawa's export, it may be the uma
            if is_own or not written or self._ask_penalty(slot, [Choice(AS_WRITTEN)]) == AS_WRITTEN:
                yield PenaltySlot(self._take([slot]), self._unit(written))
        for slot in self._slots(sheet.named("penalty")):
            if penalty := self._penalty(slot):
                self._take([slot])
                yield penalty
        unknown = {*sheet.holding(Holds.NUMBER), *sheet.headings.keys() - sheet.columns}
        for slot in self._slots(sorted(column for column in unknown if not sheet.kinds.get(column))):
            written = self._written(slot)
            is_rare = sum(map(self._times_written, slot)) * 2 <= self._entry_count
            could_be = written and max(written) < 0 and is_rare and self.taken.isdisjoint(slot)
            if could_be and self._ask_penalty(slot, [Choice(AS_WRITTEN)]) == AS_WRITTEN:
                yield PenaltySlot(self._take([slot]), self._unit(written))

    def _penalty(self, slot: Slot) -> PenaltySlot | None:
        """Under a heading that says so."""
        sheet = self._sheet
        written = self._written(slot)
        has_marks = not set(slot).isdisjoint(sheet.holding(Holds.TEXT)) or any(
            "x" in sheet.values[each] for each in slot
        )
        is_counted = written and all(abs(amount) <= _MOST_OFFENCES and amount % 1 == 0 for amount in written)
        unit = self._unit(written) * (-1 if written and min(written) > 0 else 1)
        choices = [] if has_marks else [Choice(AS_WRITTEN)]
        if has_marks or is_counted:
            choices += [Choice(str(cost)) for cost in _COSTS]
        elif not written or min(written) > 0 or max(written) < 0:
            return PenaltySlot(slot, unit)
        answer = self._ask_penalty(slot, choices)  # with both signs, they may be payments that the scores hold
        if answer == LEAVE_OUT:
            return None
        return PenaltySlot(slot, unit) if answer == AS_WRITTEN else PenaltySlot(slot, -1000 * int(answer), counts=True)

    def _ask_penalty(self, slot: Slot, choices: Sequence[Choice]) -> str:
        about = f"{self._sheet.labels(slot)}: {self._sheet.example(slot)}"
        return ask(self._answers, "penalty", [*choices, Choice(LEAVE_OUT)], about)

    def _written(self, slot: Slot) -> list[float]:
        """Its different numbers, without 0."""
        amounts = (self._sheet.cells.amount(cell) for column in slot for cell in self._sheet.values[column])
        return [amount for amount in amounts if amount]

    def _times_written(self, column: int) -> int:
        return sum(count for cell, count in self._sheet.values[column].items() if self._sheet.cells.amount(cell))

    def _unit(self, written: Sequence[float]) -> int:
        least = min(map(abs, written), default=0)
        if least >= 1000 and not self.finalist:  # Kawa's own are always in thousands
            return 1
        return 100 if least >= 100 and self._shape.notation is Notation.HUNDREDS else 1000
