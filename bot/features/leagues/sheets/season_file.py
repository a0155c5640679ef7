"""A season as a spreadsheet's CSV: a row for each player of a game, or a row for each game."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import tzinfo
from functools import cache
from itertools import islice
from typing import NamedTuple

from bot.features.leagues.sheets.csv_text import LineError, as_typed, on_line, read_csv
from bot.features.leagues.sheets.dates import DateOrder, is_date, order_shown_by, read_moment
from bot.features.leagues.sheets.season_columns import Columns, columns_of, seat_named
from engine.club.names import LONGEST_TEXT, folded, tidy_name
from engine.club.scorecard import Settlement, read_score, settle
from engine.errors import InputError
from engine.rules import Rules

MOST_GAMES = 10_000
COMPUTER_ACCOUNT = "computer"
VOID = "void"
DISPUTED = "disputed"
_MOST_ROWS = 8 * MOST_GAMES  # with room for void games and notes
_HEADER_WITHIN = 20  # rows


class FilePlayer(NamedTuple):
    name: str
    user_id: int | None = None
    is_computer: bool = False


class FileGame(NamedTuple):
    line: int
    label: str
    played_at: float
    players: Sequence[FilePlayer]
    settlement: Settlement


class _Header(NamedTuple):
    separator: str
    line: int
    cells: Sequence[str]
    columns: Columns


class _Entry(NamedTuple):
    """One player's cells."""

    player: str
    score: str
    seat: str
    account: str


class _FileRow(NamedTuple):
    line: int
    game: str
    date: str
    has_own_date: bool  # else it has the one above
    leftover: str
    entries: Sequence[_Entry]


def read_season(text: str, rules: Rules, zone: tzinfo, order: DateOrder | None = None) -> list[FileGame]:
    """Every game that is not marked void or disputed, settled under these rules. One fault refuses the whole file."""
    header = _header(text)
    rows = list(_rows(text, header))
    if not rows:
        raise InputError("there is no game under the header", "csv_no_games")
    tables = [[row] for row in rows] if len(header.columns["player"]) > 1 else _tables(rows, rules.seats)
    if len(tables) > MOST_GAMES:
        raise _too_many_games()
    order = order or order_shown_by(map(_date_of, tables))
    return [_game(table, rules, zone, order) for table in tables]


def _too_many_games() -> InputError:
    return InputError("there are too many games", "csv_too_many_games", limit=f"{MOST_GAMES:,}")


def _header(text: str) -> _Header:
    for separator in ",;\t|":
        for line, cells in islice(read_csv(text, separator), _HEADER_WITHIN):
            with on_line(line):
                if columns := columns_of(cells):
                    return _Header(separator, line, cells, columns)
    raise InputError("no header names players and scores", "csv_no_header")


def _rows(text: str, header: _Header) -> Iterator[_FileRow]:
    """Those with players who count. An empty game or date is the last one above it, as under a merged cell."""
    game = ""
    date = ""
    for count, (line, cells) in enumerate(read_csv(text, header.separator)):
        if count >= _MOST_ROWS:
            raise _too_many_games()
        if line <= header.line or cells == header.cells:  # two sheets may have been pasted together
            game = ""
            date = ""
            continue
        read = _CellReader(line, cells, header.columns)
        entries = read.entries()
        if not entries and read.is_note():
            continue
        own_date = read("date") or read("timestamp") or ("" if entries else _lone_date(cells))
        date = own_date or date
        game = read("game") or game
        if entries and folded(read("status")) not in (VOID, DISPUTED):
            yield _FileRow(line, game, date, bool(own_date), read("leftover"), entries)


class _CellReader(NamedTuple):
    """The only way to a row's cells, so that each is measured before anything is done with it."""

    line: int
    cells: Sequence[str]
    columns: Columns

    def __call__(self, kind: str, position: int = 0) -> str:
        cell = self._unmeasured(kind, position)
        if len(cell) > LONGEST_TEXT:
            column = self.columns[kind][position] + 1
            error = InputError("a cell is too long", "csv_long_cell", column=column, limit=LONGEST_TEXT)
            raise LineError(self.line, error)
        return cell

    def _unmeasured(self, kind: str, position: int = 0) -> str:
        indices = self.columns.get(kind)
        if not indices or indices[position] >= len(self.cells):
            return ""
        return self.cells[indices[position]].strip()

    def is_note(self) -> bool:
        """Whether it has a long text where a date or a game would be."""
        return any(len(self._unmeasured(kind)) > LONGEST_TEXT for kind in ("date", "timestamp", "game"))

    def entries(self) -> list[_Entry]:
        positions = range(len(self.columns["player"]))
        entries = (_Entry(*(self(kind, position) for kind in _Entry._fields)) for position in positions)
        return [entry for entry in entries if entry.player or entry.score]


def _lone_date(cells: Sequence[str]) -> str:
    """A date that has a row to itself heads the games below, whatever its column."""
    filled = list(islice(filter(None, map(str.strip, cells)), 2))
    return filled[0] if len(filled) == 1 and not filled[0].isdigit() and is_date(filled[0]) else ""


def _tables(rows: Sequence[_FileRow], seats: int) -> list[list[_FileRow]]:
    """The rows of each game, where each player has one."""
    if not rows[0].game:
        return [list(rows[start : start + seats]) for start in range(0, len(rows), seats)]
    fold = cache(folded)  # one cell can stand for thousands of rows
    by_game = defaultdict(list)
    for row in rows:
        by_game[fold(row.date), fold(row.game)].append(row)
    return list(by_game.values())


def _date_of(table: Sequence[_FileRow]) -> str:
    return next((row.date for row in table if row.has_own_date), table[0].date)


def _game(table: Sequence[_FileRow], rules: Rules, zone: tzinfo, order: DateOrder | None) -> FileGame:
    head = table[0]
    players = []
    scores = []
    seats = []
    for row in table:
        with on_line(row.line):
            for entry in row.entries:
                players.append(_player(entry))
                scores.append(read_score(entry.score))
                seats.append(entry.seat)
    with on_line(head.line):
        if head.game and len(scores) != rules.seats:
            counts = {"game": head.game[:20], "count": len(scores), "seats": rules.seats}
            raise InputError("a game has the wrong number of players", "csv_game_size", **counts)
        seating = _seating(seats)
        settlement = settle(rules, [scores[each] for each in seating], read_score(head.leftover or "0"))
        played_at = read_moment(_date_of(table), zone, order).timestamp()
    return FileGame(head.line, head.game, played_at, [players[each] for each in seating], settlement)


def _seating(cells: Sequence[str]) -> list[int]:
    """The players' positions, from the first dealer on. Cells that are all alike are empty, or name the round."""
    positions = list(range(len(cells)))
    if len(set(cells)) == 1:
        return positions
    seats = [seat_named(cell) for cell in cells]
    is_unread = any(not seat and cell != "0" for seat, cell in zip(seats, cells, strict=True))  # some count from 0
    if is_unread or len(set(seats)) < len(seats):
        raise InputError("the seats are unclear", "csv_seats", seats=" / ".join(cell[:10] or "?" for cell in cells))
    return sorted(positions, key=seats.__getitem__)


def _player(entry: _Entry) -> FilePlayer:
    """An account is written as a mention, because a spreadsheet would round a bare number of that length."""
    if folded(entry.account) == COMPUTER_ACCOUNT:
        return FilePlayer("", is_computer=True)
    if not entry.player:
        raise InputError("a score has no player", "csv_no_player")
    mention = re.fullmatch(r"<@([0-9]{15,19})>|([0-9]{17,19})", entry.account)
    user_id = int(mention[1] or mention[2]) if mention else None
    return FilePlayer(tidy_name(as_typed(entry.player)), user_id if user_id and user_id < 1 << 63 else None)
