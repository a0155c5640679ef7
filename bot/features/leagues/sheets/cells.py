"""What one cell holds. Its text is measured first, since normalising a long one is slow."""

import re
from enum import Enum, auto

from bot.features.leagues.sheets.dates import readings_in_any_year, readings_of
from engine.club.names import LONGEST_TEXT
from engine.club.scorecard import read_amount
from engine.errors import InputError

_NOBODY = re.compile(r"(?i)[-–—−ー―_./*×x✕?]*|#?n/?a|nan|null|none|nil|dnp|out|休み?|抜け番?|欠席?|不参加|불참")


class Holds(Enum):
    NOTHING = auto()  # or a sign for someone who sat out
    NUMBER = auto()
    DATE = auto()
    TEXT = auto()


class Cells:
    """Remembers its answers, since a sheet's cells repeat. It lives as long as one file is read."""

    def __init__(self) -> None:
        self._amounts: dict[str, float | None] = {"": None}
        self._kinds: dict[str, Holds] = {}

    def amount(self, cell: str) -> float | None:
        if cell not in self._amounts:
            try:
                self._amounts[cell] = read_amount(cell)
            except InputError:
                self._amounts[cell] = None
        return self._amounts[cell]

    def holds(self, cell: str) -> Holds:
        if cell not in self._kinds:
            self._kinds[cell] = self._kind_of(cell)
        return self._kinds[cell]

    def _kind_of(self, cell: str) -> Holds:
        if len(cell) > LONGEST_TEXT:
            return Holds.TEXT
        if _NOBODY.fullmatch(cell):
            return Holds.NOTHING
        if self.amount(cell) is not None:
            return Holds.NUMBER
        could_be_name = re.fullmatch(r"[^\W\d]{4,} ?[0-9]+|[^\W\d]+[0-9]+", cell)  # such as "Marco 2"
        return Holds.DATE if (readings_of if could_be_name else readings_in_any_year)(cell) else Holds.TEXT
