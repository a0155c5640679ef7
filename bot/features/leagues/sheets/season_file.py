"""A season out of any sheet that a club keeps. One fault refuses the whole file, and a doubt becomes a question."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, tzinfo
from functools import cache
from statistics import median
from typing import NamedTuple

from bot.features.leagues.sheets.csv_text import as_typed, on_line
from bot.features.leagues.sheets.entries import Entries, Entry, Table, require_whole
from bot.features.leagues.sheets.finding import Found, find_games
from bot.features.leagues.sheets.game_days import date_columns, moments_of
from bot.features.leagues.sheets.questions import Answers, Choice, Question, UnansweredError, ask
from bot.features.leagues.sheets.shapes import Form, all_hold_uma, choose_shape
from bot.features.leagues.sheets.side_columns import LEAVE_OUT, SideColumns
from engine.club.league import Carry
from engine.club.names import folded, tidy_name, visible_text
from engine.club.notation import Notation, settle_written
from engine.club.scorecard import Settlement, points_in_play, read_amount
from engine.errors import InputError
from engine.rules import Rules
from engine.variants.mix import compose

MOST_PENALTIES = 1000
# Words of Kawa's own export.
COMPUTER_ACCOUNT = "computer"
ANONYMOUS = "Anonymous"
FINAL = "final"
AS_TEAM = "team"
_GREATEST_PENALTY = 9_999_900  # as `adjust` takes
_GREATEST_USUAL_RESULT = 120  # if most winners have more, the figures may be hundreds


class FilePlayer(NamedTuple):
    name: str
    user_id: int | None = None
    is_computer: bool = False
    anonymous: int = 0  # the number of someone who was forgotten before an export


class FileGame(NamedTuple):
    line: int
    label: str
    played_at: float
    players: Sequence[FilePlayer]
    settlement: Settlement
    in_final: bool = False


class FilePenalty(NamedTuple):
    player: FilePlayer
    amount: int
    reason: str
    game: int | None  # an index of the file's games, if it stands beside one
    in_final: bool


class FileFinal(NamedTuple):
    players: Sequence[FilePlayer]
    carry: Carry
    by_teams: bool


class HowRead(NamedTuple):
    form: Form
    notation: Notation
    columns: Mapping[str, str]  # by what they were read as
    left_out: Sequence[str]  # columns
    passed_over: Sequence[int]  # lines
    other_tabs: Sequence[str]


@dataclass(frozen=True)
class SeasonFile:
    games: Sequence[FileGame]
    penalties: Sequence[FilePenalty]
    teams: Mapping[FilePlayer, str]
    final: FileFinal | None
    how_read: HowRead
    has_accounts: bool

    @property
    def players(self) -> set[FilePlayer]:
        seated = (player for game in self.games for player in game.players)
        finalists = self.final.players if self.final else ()
        return {*seated, *(penalty.player for penalty in self.penalties), *self.teams, *finalists}


def read_season(
    data: bytes, encoding: str, rules_name: str, zone: tzinfo, days: Sequence[date], answers: Answers
) -> SeasonFile | Question:
    """`days` are today, and any others to offer for a sheet without dates."""
    rules = compose(rules_name)
    try:
        return _Reader(find_games(data, encoding, rules, answers), rules, answers).read(zone, days)
    except UnansweredError as error:
        return error.question


class _Reader:
    def __init__(self, found: Found, rules: Rules, answers: Answers) -> None:
        self._found = found
        self._sheet = sheet = found.sheet
        self._rules = rules
        self._answers = answers
        self._shape = shape = choose_shape(sheet, rules, found.shapes, answers)
        self._names = shape.names[0] if shape.names else ()
        self._dates = date_columns(sheet, {*shape.scores, *self._names}, answers)
        self._entries = Entries(sheet, shape, rules, self._dates)
        self._side = SideColumns(sheet, shape, self._entries, rules, answers)
        self._players = cache(self._player)

    def read(self, zone: tzinfo, days: Sequence[date]) -> SeasonFile:
        if not (tables := self._entries.tables):
            raise InputError("there is no game under the header", "csv_no_games")
        notation = self._notation()
        settled = [self._settle(table, notation) for table in tables]
        moments = moments_of([(table[0].row.line, _date_of(table)) for table in tables], zone, days, self._answers)
        final = self._final()
        games = [
            FileGame(table[0].row.line, self._label(table), moment, *each, bool(final) and self._is_in_final(table[0]))
            for table, moment, each in zip(tables, moments, settled, strict=True)
        ]
        penalties = list(self._penalties())
        if len(penalties) > MOST_PENALTIES:
            raise InputError("there are too many penalties", "csv_too_many_penalties", limit=f"{MOST_PENALTIES:,}")
        return SeasonFile(games, penalties, self._teams(), final, self._how_read(notation), bool(self._side.account))

    def _notation(self) -> Notation:
        """Figures that add up to 0 are results beyond doubt only if they show the league's uma."""
        shape = self._shape
        if not shape.notation.is_result or self._side.finalist:  # that is Kawa's own export
            return shape.notation
        if shape.notation is Notation.RESULT_POINTS:
            possible = [Notation.RESULT_POINTS, Notation.GAIN_POINTS]
        else:
            is_usual = median(map(max, shape.games)) <= _GREATEST_USUAL_RESULT
            if is_usual and all_hold_uma(self._rules, shape.notation, shape.games):
                return shape.notation
            possible = [Notation.RESULTS, Notation.GAIN_THOUSANDS, Notation.GAIN_HUNDREDS, Notation.RESULT_TENTHS]
        return Notation(ask(self._answers, "notation", list(self._notation_choices(possible))))

    def _notation_choices(self, possible: Sequence[Notation]) -> Iterator[Choice]:
        """Each with what it makes of one game."""
        game = self._shape.games[0]
        for notation in possible:
            try:
                results = settle_written(self._rules, notation, game).results
            except InputError:
                if notation is possible[0]:
                    raise
            else:
                yield Choice(notation, example=f"{max(game):+g} → {max(results) / 1000:+.1f}")

    def _settle(self, table: Table, notation: Notation) -> tuple[list[FilePlayer], Settlement]:
        if self._entries.results and not any(entry.score for entry in table):  # an export has games of both kinds
            table = [entry._replace(score=entry.read(self._entries.results)) for entry in table]
            notation = Notation.RESULTS
        for entry in table:
            with on_line(entry.row.line):
                self._player_of(entry)
                self._amount(entry)
                entry.read(self._side.seat)
        cells = [cell for entry in table for cell in map(entry.row.read, self._side.leftover) if cell.strip("-")]
        require_whole(table, self._rules.seats)
        with on_line(table[0].row.line):
            table = self._side.seating(table)
            amounts = self._without_penalties(table, notation)
            leftover = self._leftover(read_amount(cells[0]) if cells else 0, notation, amounts)
            settlement = settle_written(self._rules, notation, amounts, leftover, self._side.places(table))
        return [self._player_of(entry) for entry in table], settlement

    def _amount(self, entry: Entry) -> float:
        amount = self._sheet.cells.amount(entry.score)
        return read_amount(entry.score) if amount is None else amount

    def _without_penalties(self, table: Table, notation: Notation) -> list[float]:
        """Some sheets have taken them off already, which shows in the total."""
        amounts = [self._amount(entry) for entry in table]
        if not self._side.penalties:
            return amounts
        penalties = [sum(each.of(entry, self._sheet) for each in self._side.penalties) for entry in table]
        whole = 0 if notation.is_result or notation.is_gain else points_in_play(self._rules)
        if not sum(penalties) or sum(notation.in_points(amounts)) - sum(penalties) != whole:
            return amounts
        return [amount - penalty / notation.unit for amount, penalty in zip(amounts, penalties, strict=True)]

    def _leftover(self, written: float, notation: Notation, amounts: Sequence[float]) -> int:
        """In points, in the sheet's unit or as a count of sticks. The winner's score may hold it already."""
        whole = 0 if notation.is_result or notation.is_gain else points_in_play(self._rules)
        lacking = whole - sum(notation.in_points(amounts))
        if lacking in (0, round(written * notation.unit), round(written * 1000)):
            return lacking
        return round(written)

    def _label(self, table: Table) -> str:
        """What tells apart two games of one day with the same scores."""
        head = table[0]
        if self._entries.key:
            return " ".join(head.game)
        others = (cell for column, cell in enumerate(head.row.cells) if column not in self._side.taken)
        return " ".join(cell for cell in others if len(cell) <= 20)

    def _player_of(self, entry: Entry) -> FilePlayer:
        return self._players(entry.name, entry.read(self._side.account))

    def _player(self, name: str, account: str) -> FilePlayer:
        """An account is written as a mention, because a spreadsheet would round a bare number of that length."""
        if folded(account) == COMPUTER_ACCOUNT:
            return FilePlayer("", is_computer=True)
        if not name:
            raise InputError("a score has no player", "csv_no_player")
        if self._side.account and not account and (number := re.fullmatch(f"{ANONYMOUS} ([0-9]{{1,12}})", name)):
            return FilePlayer("", anonymous=int(number[1]))
        mention = re.fullmatch(r"<@([0-9]{15,19})>|([0-9]{17,19})", account)
        user_id = int(mention[1] or mention[2]) if mention else None
        return FilePlayer(tidy_name(as_typed(name)), user_id if user_id and user_id < 1 << 63 else None)

    # Penalties, teams and the final

    def _all_entries(self) -> Iterator[tuple[int | None, Entry]]:
        """Each with the index of its game."""
        for index, table in enumerate(self._entries.tables):
            yield from ((index, entry) for entry in table)
        yield from ((None, entry) for entry in self._entries.unscored)

    def _is_in_final(self, entry: Entry) -> bool:
        return any(entry.row.read(column).casefold() == FINAL for column in self._side.stage)

    def _penalties(self) -> Iterator[FilePenalty]:
        for penalty in self._side.penalties:
            for game, entry in self._all_entries():
                if not entry.read(penalty.slot):
                    continue
                with on_line(entry.row.line):
                    amount = penalty.of(entry, self._sheet)
                    if abs(amount) > _GREATEST_PENALTY:
                        raise InputError("it is no result", "not_league_points", typed=entry.read(penalty.slot)[:20])
                    if amount:
                        reason = self._reason(entry) or self._sheet.headings.get(penalty.slot[entry.position], "")
                        reason = visible_text(reason)
                        yield FilePenalty(self._player_of(entry), amount, reason, game, self._is_in_final(entry))

    def _reason(self, entry: Entry) -> str:
        return as_typed(entry.row.cell(self._side.reason[entry.position])[:400])[:200] if self._side.reason else ""

    def _teams(self) -> dict[FilePlayer, str]:
        """Someone who has changed teams is in the last."""
        teams = {}
        team_named = cache(lambda cell: tidy_name(as_typed(cell)))
        for _, entry in self._all_entries() if self._side.team else ():
            if (cell := entry.read(self._side.team)).strip("-"):
                with on_line(entry.row.line):
                    teams[self._player_of(entry)] = team_named(cell)
        return teams

    def _final(self) -> FileFinal | None:
        side = self._side
        if not side.stage:
            return None
        marked = [entry for _, entry in self._all_entries() if entry.read(side.finalist)]
        if not (entries := marked or [entry for _, entry in self._all_entries() if self._is_in_final(entry)]):
            return None
        carry = entries[0].read(side.carry)
        if carry not in list(Carry):
            carry = ask(self._answers, "carry", [Choice(value) for value in (*Carry, LEAVE_OUT)])
        if carry == LEAVE_OUT:
            return None
        with on_line(entries[0].row.line):
            players = list(dict.fromkeys(map(self._player_of, entries)))
        return FileFinal(players, Carry(carry), by_teams=entries[0].read(side.finalist) == AS_TEAM)

    def _how_read(self, notation: Notation) -> HowRead:
        sheet = self._sheet
        side = self._side
        slots = {
            "date": tuple(self._dates.parts or self._dates.timestamp),
            "names": self._names,
            "scores": self._shape.scores,
            "seats": side.seat,
            "places": side.place or side.result,
            "leftover": side.leftover,
            "penalties": tuple(column for each in side.penalties for column in each.slot if sheet.values[column]),
            "teams": tuple(column for column in side.team if sheet.values[column]),
        }
        unread = [
            entry.row.line
            for entry in self._entries.unscored
            if not any(map(entry.read, (side.team, side.finalist, *(each.slot for each in side.penalties))))
        ]
        return HowRead(
            self._shape.form,
            notation,
            columns={role: sheet.labels(slot) for role, slot in slots.items() if slot},
            left_out=[sheet.label(column) for column in sheet.columns if column not in side.taken],
            passed_over=sorted({*self._entries.passed_over, *unread}),
            other_tabs=self._found.other_tabs,
        )


def _date_of(table: Table) -> str:
    return next((entry.date for entry in table if entry.has_own_date), table[0].date)
