"""Every row of a sheet, sorted into games once its shape is known."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress
from typing import NamedTuple

from bot.features.leagues.sheets.cells import Holds
from bot.features.leagues.sheets.csv_text import LineError
from bot.features.leagues.sheets.game_days import DateColumns
from bot.features.leagues.sheets.grid import MOST_GAMES, Row, too_many_games
from bot.features.leagues.sheets.headings import is_not_played, is_summary_word
from bot.features.leagues.sheets.shapes import Form, Shape, member_headings, names_in, seated_in
from bot.features.leagues.sheets.sheet import SAMPLE, Sheet, Slot
from engine.club.names import LONGEST_TEXT, folded
from engine.club.notation import notation_of
from engine.club.scorecard import points_in_play
from engine.errors import InputError
from engine.rules import Rules

_MOST_LABEL_COLUMNS = 4


class Entry(NamedTuple):
    """One player's part of a row."""

    row: Row
    position: int  # among the players of the row
    name: str
    score: str
    date: str
    has_own_date: bool  # else it has the one above
    game: tuple[str, ...]  # the cells that name its game

    def read(self, slot: Slot) -> str:
        return self.row.read(slot[self.position]) if slot else ""


Table = Sequence[Entry]


class Entries:
    """An empty date or game is the last one above it, as under a merged cell."""

    def __init__(self, sheet: Sheet, shape: Shape, rules: Rules, dates: DateColumns) -> None:
        self._sheet = sheet
        self._shape = shape
        self._rules = rules
        self._dates = dates
        self._names = shape.names[0] if shape.names else ()
        self._members = {} if shape.names else member_headings(sheet, shape.scores)
        self._sums: list[dict[int, float]] = [{}, {}]  # by column: of all, and since the last sum
        self._rows_summed = 0
        self._follows_sum = False
        self._status = tuple(sheet.named("status")[:1])
        self.results = tuple(sheet.named("result")[:1]) if shape.form is Form.PLAYER_ROWS else ()
        self.key = shape.key or tuple(column for column in sheet.named("game") if column not in shape.scores)
        self._other_rows = list(self._labels_of_other_rows()) if shape.form is Form.MEMBER_COLUMNS else []
        self.unscored: list[Entry] = []  # they may have a penalty or a team
        self.passed_over = [row.line for row in sheet.title if row.filled > 2 and self._has_number(row)]
        self.tables = self._tables(list(self._rows()))
        if len(self.tables) > MOST_GAMES:
            raise too_many_games()

    @property
    def columns(self) -> set[int]:
        return {*self._shape.scores, *self._names, *self._status, *self.key, *self._dates.columns}

    def _rows(self) -> Iterator[list[Entry]]:
        sheet = self._sheet
        heading = self._heading_above()  # the date of the row before, if that had no scores
        date = heading
        game = ("",) * len(self.key)
        for row in sheet.body:
            if sheet.is_header(row):
                date = heading if self._dates.columns else date
                game = ("",) * len(self.key)
                self._members = {} if self._names else member_headings(sheet, self._shape.scores)
                continue
            heading = self._heading_in(row)
            players = [] if heading and row.filled < self._rules.seats else self._players_in(row)
            if players and (self._is_title(row, players) or self._is_summary(row, players)):
                self.passed_over.append(row.line)
                continue
            if not players and any(len(row.cell(each)) > LONGEST_TEXT for each in (*self._dates.columns, *self.key)):
                continue  # a note
            own_date = heading or self._dates.of(row)
            date = own_date or date
            if any(own_game := tuple(map(row.read, self.key))):
                game = tuple(own or above for own, above in zip(own_game, game, strict=True))
            if self._status and is_not_played(row.read(self._status[0])):
                continue
            entries = [Entry(row, *player, date, bool(own_date), game) for player in players]
            if any(entry.score or entry.read(self.results) for entry in entries):
                yield entries
            elif entries:
                self.unscored += entries
            elif not own_date and self._has_number(row):
                self.passed_over.append(row.line)

    def _heading_in(self, row: Row) -> str:
        """A player's row without a score is none, and neither is a note beside the column of dates."""
        is_in_date_column = any(map(row.cell, self._dates.columns))
        if self._sheet.amounts(row, self._shape.scores) or (is_in_date_column and any(map(row.cell, self._names))):
            return ""
        return self._dates.heading_in(row, amid_words=is_in_date_column or not self._dates.columns)

    def _heading_above(self) -> str:
        """A date amid the words of a title may be that of printing, unless the games below are headed so too."""
        has_headings = not self._dates.columns and any(map(self._heading_in, self._sheet.body[:SAMPLE]))
        dates = [self._dates.heading_in(row, amid_words=has_headings) for row in self._sheet.title]
        if self._dates.columns:
            dates = dates[-1:]
        return next(filter(None, reversed(dates)), "")

    def _labels_of_other_rows(self) -> Iterator[tuple[int, str]]:
        """A game may have a second row, marked as its places or its results. Each label comes with its column."""
        sheet = self._sheet
        rows = [row for row in sheet.sample if sheet.amounts(row, self._shape.scores)]
        games = (seated_in(sheet, row, self._shape.scores, self._rules.seats) for row in rows)
        is_game = [notation_of(self._rules, list(game.values())) is self._shape.notation for game in games]
        for column in sheet.holding(Holds.TEXT)[:_MOST_LABEL_COLUMNS]:
            labels = [row.cell(column) for row in rows]
            if len(of_games := set(compress(labels, is_game))) == 1:
                counts = Counter(label for label in labels if label and label not in of_games)
                yield from ((column, label) for label, count in counts.items() if count >= max(sum(is_game) - 1, 1))

    def _has_number(self, row: Row) -> bool:
        return any(self._sheet.cells.holds(cell) is Holds.NUMBER for cell in row.cells)

    def _players_in(self, row: Row) -> list[tuple[int, str, str]]:
        """The position, name and score of each."""
        if row.filled == 1 and not self._sheet.amounts(row, self._shape.scores):
            return []  # a date or a note
        if self._shape.form is Form.MEMBER_COLUMNS:
            return self._members_in(row)
        pairs = zip(map(row.read, self._names), map(row.read, self._shape.scores), strict=True)
        players = [(position, name, score) for position, (name, score) in enumerate(pairs) if name or score]
        is_ready_made = all(not name and score == "0" for _, name, score in players)  # a formula's, for a game to come
        return [] if is_ready_made else players

    def _members_in(self, row: Row) -> list[tuple[int, str, str]]:
        sheet = self._sheet
        filled = tuple(column for column in self._shape.scores if row.cell(column))
        if names_in(sheet, row, filled, self._rules.seats):
            self._members = {column: row.read(column) for column in filled}
            self._sums = [{}, {}]
            self._rows_summed = 0
            return []
        seated = seated_in(sheet, row, filled, self._rules.seats)
        if not any(seated.values()) or any(row.cell(column) == label for column, label in self._other_rows):
            return []
        if len(seated) < self._rules.seats:  # a mistyped score is then named
            seated |= {column: 0 for column in filled if sheet.cells.holds(row.cell(column)) is Holds.TEXT}
        return [(column, self._members.get(column, ""), row.read(column)) for column in sorted(seated)]

    def _is_title(self, row: Row, players: Sequence[tuple[int, str, str]]) -> bool:
        """Above the first game: a second row of the header, or a title where there is no header."""
        if row is not self._sheet.body[0]:
            return False
        if self._sheet.header:
            return not any(map(str.isdigit, "".join(row.cells)))
        if self._shape.form is Form.PLAYER_ROWS:
            return not (players[0][1] and self._sheet.amounts(row, self._shape.scores))
        return row.filled < self._rules.seats

    def _is_summary(self, row: Row, players: Sequence[tuple[int, str, str]]) -> bool:
        """A row of sums or averages. It keeps the sums by which the next is known."""
        amounts = {position: self._sheet.cells.amount(score) or 0 for position, _, score in players}
        has_names = self._shape.form is not Form.MEMBER_COLUMNS and any(name for _, name, _ in players)
        is_sum = self._rows_summed > 1 and any(
            all(abs(sums.get(position, 0) - amount) < 0.001 for position, amount in amounts.items())
            for sums in self._sums
        )
        if self._shape.form is Form.PLAYER_ROWS:
            is_summary = self._sums_players(row, players[0][1], amounts[0], is_sum)
        elif has_names and notation_of(self._rules, list(amounts.values())):
            is_summary = False
        elif is_sum or any(map(is_summary_word, row.cells)):
            is_summary = True
        else:
            is_odd = not has_names and not notation_of(self._rules, list(amounts.values()))
            is_summary = is_odd and self._follows_sum and not self._dates.is_dated(row)
        self._follows_sum = is_summary
        if is_summary:
            self._sums[1] = {}
        elif any(score for _, _, score in players):
            self._rows_summed += 1
            for sums in self._sums:
                for position, amount in amounts.items():
                    sums[position] = sums.get(position, 0) + amount
        return is_summary

    def _sums_players(self, row: Row, name: str, amount: float, is_sum: bool) -> bool:
        """A player can have any name and any score, so only a row between two games is a sum."""
        if not name:
            whole = points_in_play(self._rules) / self._shape.notation.unit
            is_between = self._rows_summed % self._rules.seats == 0
            is_whole_games = is_sum or (whole and amount and amount % whole == 0)
            return bool(is_between and is_whole_games) or any(map(is_summary_word, row.cells))
        if self._rows_summed % self._rules.seats:
            return False
        if is_summary_word(name):
            return is_sum or not self._dates.is_dated(row)
        return is_sum and row is self._sheet.body[-1]

    def _tables(self, rows: Sequence[list[Entry]]) -> Sequence[Table]:
        if self._shape.form is not Form.PLAYER_ROWS:
            return rows
        entries = [entry for (entry,) in rows]
        if len(entries) % self._rules.seats and len(self.unscored) == 1:  # else a later game would be blamed
            raise LineError(self.unscored[0].row.line, InputError("a player has no score", "csv_no_score"))
        in_turn = self._in_turn(entries)
        if not self.key:
            return in_turn
        fold = cache(folded)  # one cell can stand for thousands of rows
        by_game = defaultdict(list)
        for entry in entries:
            by_game["" if self._shape.key else fold(entry.date), *map(fold, entry.game)].append(entry)
        keyed: list[Table] = []
        for group in by_game.values():
            keyed += [group] if len(group) % self._rules.seats else self._in_turn(group)
        names_games = self._count_whole(keyed) * 2 >= self._count_whole(in_turn)  # else it may number the rows
        return keyed if names_games else in_turn

    def _in_turn(self, entries: Sequence[Entry]) -> list[Table]:
        return [entries[start : start + self._rules.seats] for start in range(0, len(entries), self._rules.seats)]

    def _count_whole(self, tables: Iterable[Table]) -> int:
        amount = self._sheet.cells.amount
        return sum(bool(notation_of(self._rules, [amount(each.score) or 0 for each in table])) for table in tables)


def require_whole(table: Table, seats: int) -> None:
    head = table[0]
    if len(table) != seats:
        counts = {"game": " ".join(head.game)[:20], "count": len(table), "seats": seats}
        cause = "csv_game_size" if any(head.game) else "csv_table_size"
        raise LineError(head.row.line, InputError("a game has the wrong number of players", cause, **counts))
