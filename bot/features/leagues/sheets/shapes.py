"""Finding a sheet's games: the numbers that add up as a game's do, and the names that go with them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations, islice, product

from bot.features.leagues.sheets.cells import Holds
from bot.features.leagues.sheets.grid import Row
from bot.features.leagues.sheets.headings import is_seat_or_place, is_summary_word, kind_of, tags_of, wind_named
from bot.features.leagues.sheets.questions import Answers
from bot.features.leagues.sheets.sheet import Sheet, Slot
from engine.club.notation import Notation, notation_of
from engine.club.scorecard import holds_uma
from engine.errors import InputError
from engine.rules import Rules

# These keep the search short, however wide a sheet is.
_MOST_NUMBER_COLUMNS = 40
_MOST_IN_ANY_ORDER = 12
_MOST_KEY_COLUMNS = 6
_GAMES_TRIED = 30
_NO_SCORES = ("no_score", "penalty", "adjustment", "leftover")
_NO_MEMBERS = (*_NO_SCORES, "game", "place", "total", "date", "played", "year", "month", "day", "timestamp")


class Form(StrEnum):
    """Where they fit as well, the earlier is taken."""

    GAME_ROWS = "game_rows"
    MEMBER_COLUMNS = "member_columns"
    PLAYER_ROWS = "player_rows"


@dataclass(frozen=True)
class Shape:
    form: Form
    scores: Slot
    notation: Notation = Notation.POINTS
    games: Sequence[Sequence[float]] = ()  # those of the sample that add up
    names: Sequence[Slot] = ()  # each that could hold them; a member's column has the name above it
    key: Slot = ()  # what a game's rows share, if they lie apart


def shapes_of(sheet: Sheet, rules: Rules) -> list[Shape]:
    """Every way in which some of its games add up."""
    numbers = [column for column in sheet.holding(Holds.NUMBER) if sheet.kinds.get(column) not in _NO_SCORES]
    numbers = numbers[:_MOST_NUMBER_COLUMNS]
    shapes = [*_game_rows(sheet, rules, numbers), *_member_columns(sheet, rules), *_player_rows(sheet, rules, numbers)]
    if fit_of(shapes) * rules.seats * 2 < len(sheet.sample):
        shapes += _scattered_rows(sheet, rules, numbers)
    return shapes


def fit_of(shapes: Iterable[Shape]) -> int:
    return max((len(shape.games) for shape in shapes), default=0)


def shape_by_headings(sheet: Sheet) -> Shape | None:
    """For a sheet in which nothing adds up, so that its fault can be named."""
    players = tuple(sheet.named("player"))
    scores = tuple(sheet.named("score") or sheet.named("points"))
    if not players or not scores:
        return None
    if len(players) != len(scores) or len(players) > 4:
        raise InputError("players and scores do not pair up", "csv_unpaired", players=len(players), scores=len(scores))
    return Shape(Form.GAME_ROWS if len(players) > 1 else Form.PLAYER_ROWS, scores, names=[players])


def choose_shape(sheet: Sheet, rules: Rules, shapes: Sequence[Shape], answers: Answers) -> Shape:
    """Final scores are preferred to results. It has one slot of names, in the order of the seats."""
    best = fit_of(shapes)
    form = min((shape.form for shape in shapes if len(shape.games) == best), key=list(Form).index)
    left = [shape for shape in shapes if shape.form is form]
    left = [shape for shape in left if len(shape.games) * 2 > best or sheet.is_named(shape.scores, "score")] or left
    left = [shape for shape in left if not shape.notation.is_result] or left
    left = [shape for shape in left if any(len(set(game)) > 1 for game in shape.games)] or left  # not the start
    left = [shape for shape in left if len({tuple(sorted(game)) for game in shape.games}) > 1] or left  # not the uma
    if left[0].notation.is_result:
        left = [shape for shape in left if all_hold_uma(rules, shape.notation, shape.games)] or left
        left = [shape for shape in left if sheet.is_named(shape.scores, "result")] or left
    else:
        left = [shape for shape in left if sheet.is_named(shape.scores, "score")] or left
        left = [shape for shape in left if shape.notation is Notation.POINTS] or left
    left.sort(key=lambda shape: -len(shape.games))
    scores = sheet.choose(answers, "scores", list(dict.fromkeys(shape.scores for shape in left)))
    shape = next(shape for shape in left if shape.scores == scores)
    if not shape.names:
        return shape
    names = sheet.in_seat_order(sheet.choose(answers, "names", shape.names))
    return replace(shape, names=[names], scores=sheet.aligned(scores, names))


def all_hold_uma(rules: Rules, notation: Notation, games: Sequence[Sequence[float]]) -> bool:
    """All but a few, which may hold a penalty."""
    return sum(holds_uma(rules, notation.in_points(game)) for game in games) >= 0.9 * len(games)


def _shape(form: Form, scores: Slot, rules: Rules, games: Iterable[Sequence[float]]) -> Shape:
    by_notation = defaultdict(list)
    for game in games:
        if notation := notation_of(rules, game):
            by_notation[notation].append(game)
    most = max(map(len, by_notation.values()), default=0)
    notation = next(each for each in Notation if len(by_notation[each]) * 3 >= most * 2)
    return Shape(form, scores, notation, by_notation[notation])


def _text_columns(sheet: Sheet) -> list[int]:
    """Those that could hold names. Members may go by numbers, under a heading that says so."""
    found = sorted({*sheet.holding(Holds.TEXT), *(each for each in sheet.named("player") if each in sheet.columns)})
    found = [column for column in found if sheet.kinds.get(column) not in ("team", "account", "seat", "wind", "place")]
    return [column for column in found if not all(map(is_seat_or_place, sheet.values[column]))][:_MOST_NUMBER_COLUMNS]


def _likeliest_names(sheet: Sheet, seats: int, names_by_slot: dict[Slot, list[list[str]]]) -> list[Slot]:
    """Each slot comes with its cells in each game. A game has a different name in every seat."""
    fitting = [
        slot
        for slot, games in names_by_slot.items()
        if sum(len(set(names) - {""}) == seats for names in games) * 2 >= len(games)
    ]
    named = [slot for slot in names_by_slot if sheet.is_named(slot, "player")]
    return [slot for slot in named if slot in fitting] or named or fitting


# A row for each game


def _game_rows(sheet: Sheet, rules: Rules, numbers: Sequence[int]) -> Iterator[Shape]:
    texts = _text_columns(sheet)
    if len(texts) < rules.seats:
        return
    shapes = _adding_up(sheet, rules, sheet.slots_among(numbers, rules.seats))
    shapes = shapes or _adding_up(sheet, rules, combinations(numbers[:_MOST_IN_ANY_ORDER], rules.seats))
    for shape in shapes:
        rows = [row for row in sheet.sample if notation_of(rules, sheet.amounts(row, shape.scores))]
        free = [column for column in texts if column not in shape.scores]
        slots = sheet.slots_among(free, rules.seats) or list(combinations(free[: rules.seats + 2], rules.seats))
        cells = {slot: [[row.cell(column) for column in slot] for row in rows] for slot in slots}
        names = _likeliest_names(sheet, rules.seats, cells)
        names = [slot for slot in names if sheet.is_alike(slot) and sheet.header] or names
        names = [slot for slot in names if all(_changes_seats(sheet, slot))] or names
        if sheet.header and not sheet.is_alike(shape.scores):  # else they may be four members, and four notes
            names = [slot for slot in names if sheet.is_alike(slot) or any(_changes_seats(sheet, slot))]
        if names:
            yield replace(shape, names=names)


def _adding_up(sheet: Sheet, rules: Rules, slots: Iterable[Slot]) -> list[Shape]:
    shapes = []
    for slot in slots:
        games = [game for row in sheet.sample if len(game := sheet.amounts(row, slot)) == rules.seats and any(game)]
        shape = _shape(Form.GAME_ROWS, slot, rules, games)
        if shape.games and len(shape.games) * 3 >= len(games):
            shapes.append(shape)
    return shapes


def _changes_seats(sheet: Sheet, slot: Slot) -> Iterator[bool]:
    """For each column, whether a name in it is in another too."""
    for column in slot:
        yield any(not sheet.values[column].keys().isdisjoint(sheet.values[other]) for other in slot if other != column)


# A column for each member


def seated_in(sheet: Sheet, row: Row, members: Iterable[int], seats: int) -> dict[int, float]:
    """By column. Some sheets write 0 for whoever sat out."""
    amounts = {column: sheet.cells.amount(row.cell(column)) for column in members}
    written = {column: amount for column, amount in amounts.items() if amount is not None}
    if len(written) <= seats:
        return written
    return {column: amount for column, amount in written.items() if amount}


def names_in(sheet: Sheet, row: Row, members: Slot, seats: int) -> dict[int, str]:
    """By column, if the row names the members of the rows below it."""
    names = {column: cell for column in members if (cell := row.cell(column))}
    kinds = Counter(map(sheet.cells.holds, names.values()))
    return names if kinds[Holds.TEXT] >= seats - 1 and len(names) >= seats and not kinds[Holds.NUMBER] else {}


def member_headings(sheet: Sheet, members: Slot) -> dict[int, str]:
    """By column, without a word that they all have, such as "score". Nothing, if they are not names."""
    headings = {column: sheet.headings[column] for column in members if column in sheet.headings}
    tags = tags_of(list(headings.values()))
    if len(set(tags)) < 2 or all(tag in ("1", "2", "3", "4") or wind_named(tag) for tag in tags):
        return {}
    if len(set(map(wind_named, headings.values())) - {0}) >= 3:
        return {}
    words = [heading.replace("_", " ").split() for heading in headings.values()]
    if all(len(each) > 1 for each in words):
        is_subheading = sheet.header and len({sheet.header.cell(column) for column in headings}) == 1
        if len({each[-1] for each in words}) == 1 and (is_subheading or kind_of(words[0][-1])):
            return {column: heading[: -len(words[0][-1])].strip(" _-:") for column, heading in headings.items()}
        if len({each[0] for each in words}) == 1 and kind_of(words[0][0]) in ("score", "points", "result"):
            return {column: heading[len(words[0][0]) :].strip(" _-:[]") for column, heading in headings.items()}
    return headings


def _member_columns(sheet: Sheet, rules: Rules) -> Iterator[Shape]:
    numbers = sheet.holding(Holds.NUMBER, share=0.4)
    written = [seated_in(sheet, row, numbers, 0) for row in sheet.sample]
    rows = [row for row, amounts in zip(sheet.sample, written, strict=True) if len(amounts) >= rules.seats - 1]
    filled = Counter(column for amounts in written for column in amounts)
    dense = {column for column, count in filled.items() if count >= 0.8 * len(rows)}
    unnamed = [column for column in numbers if sheet.kinds.get(column) not in _NO_MEMBERS]
    unnamed = [column for column in unnamed if not any(map(is_summary_word, sheet.headings.get(column, "").split()))]
    named_first = {sheet.headings.get(column, column): column for column in reversed(unnamed)}
    unnamed = sorted(named_first.values())  # the same names may head a second block, of places say
    for step in range(1, 5):  # a member may have a score, a place and a result side by side
        best: dict[int, Shape] = {}
        for members in _member_sets(unnamed, numbers, dense, step):
            if len(members) < rules.seats or not _has_names(sheet, members, rules.seats):
                continue
            if step > 1 and not _has_one_subheading(sheet, members, numbers):
                continue
            if not any(notation_of(rules, _game_in(sheet, row, members, rules)) for row in rows[:4]):
                continue
            shape = _shape(Form.MEMBER_COLUMNS, members, rules, (_game_in(sheet, row, members, rules) for row in rows))
            rival = best.get(members[0] % step)
            if len(shape.games) * 3 >= len(rows) and (not rival or len(shape.games) > len(rival.games)):
                best[members[0] % step] = shape
        if best:
            yield from best.values()
            return


def _has_one_subheading(sheet: Sheet, members: Slot, numbers: Sequence[int]) -> bool:
    """Not if some of them are headed "Aki", say, and others "Ben, so far"."""
    headings = {sheet.headings.get(column) for column in numbers}
    words = [sheet.headings.get(column, "").split() for column in members]
    return len({len(each) > 1 and each[0] in headings for each in words}) == 1


def _game_in(sheet: Sheet, row: Row, members: Slot, rules: Rules) -> list[float]:
    return list(seated_in(sheet, row, members, rules.seats).values())


def _member_sets(unnamed: list[int], numbers: list[int], dense: set[int], step: int) -> Iterable[Slot]:
    """Without columns at either end that are filled in every row, such as a game's number or its total."""
    found = []
    for columns, left, right in product((unnamed, numbers), range(3, -1, -1), range(3, -1, -1)):
        kept = columns[left : len(columns) - right]
        if dense.issuperset(set(columns) - set(kept)):
            found += [tuple(column for column in kept if column % step == offset) for offset in range(step)]
    return dict.fromkeys(found)


def _has_names(sheet: Sheet, members: Slot, seats: int) -> bool:
    if sheet.header:
        return bool(member_headings(sheet, members))
    return any(names_in(sheet, row, members, seats) for row in sheet.sample[:3])


# A row for each player


def _player_rows(sheet: Sheet, rules: Rules, numbers: Sequence[int]) -> Iterator[Shape]:
    texts = _text_columns(sheet)
    named = [row for row in sheet.sample if any(row.cell(column) for column in texts)]
    for column in numbers:
        rows = [row for row in named if sheet.amounts(row, (column,))]
        tables = []
        start = 0
        while table := rows[start : start + rules.seats]:
            if notation_of(rules, _column_of(sheet, table, column)):
                tables.append(table)
                start += rules.seats
            else:
                start += 1
        yield from _shape_of_tables(sheet, rules, column, tables, texts)


def _scattered_rows(sheet: Sheet, rules: Rules, numbers: Sequence[int]) -> Iterator[Shape]:
    """As when a sheet is sorted by player. Up to three cells tell a game, such as its day, round and table."""
    texts = _text_columns(sheet)
    if not texts or not numbers:
        return
    rows = [row for row in sheet.body if row.filled > 1 and not sheet.is_header(row)]
    shared = [column for column in sheet.columns if 1 < len(sheet.values[column]) <= len(rows) / rules.seats + 2]
    shared.sort(key=lambda column: sheet.kinds.get(column) not in ("game", "date"))
    cells = {column: [row.cell(column) for row in rows] for column in shared[:_MOST_KEY_COLUMNS]}
    for size in 1, 2, 3:
        for key in combinations(cells, size):
            groups = defaultdict(list)
            for row, label in zip(rows, zip(*(cells[column] for column in key), strict=True), strict=True):
                groups[label].append(row)
            tables = [group for group in groups.values() if len(group) == rules.seats]
            if len(tables) * rules.seats * 2 < len(rows):
                continue
            tables = list(
                islice((each for each in tables if not any(map(is_summary_word, each[0].cells))), _GAMES_TRIED)
            )
            for column in numbers:
                yield from (replace(each, key=key) for each in _shape_of_tables(sheet, rules, column, tables, texts))


def _column_of(sheet: Sheet, table: Sequence[Row], column: int) -> list[float]:
    return [amount for row in table for amount in sheet.amounts(row, (column,))]


def _shape_of_tables(
    sheet: Sheet, rules: Rules, column: int, tables: Sequence[Sequence[Row]], texts: Sequence[int]
) -> Iterator[Shape]:
    shape = _shape(Form.PLAYER_ROWS, (column,), rules, (_column_of(sheet, table, column) for table in tables))
    if not shape.games:
        return
    cells: dict[Slot, list[list[str]]] = {
        (text,): [[row.cell(text) for row in table] for table in tables] for text in texts if text != column
    }
    if names := _likeliest_names(sheet, rules.seats, cells):
        yield replace(shape, names=names)
