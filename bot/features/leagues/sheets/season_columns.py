"""Telling from a sheet's header what its columns hold."""

import re
from collections import defaultdict
from collections.abc import Sequence

from engine.club.names import LONGEST_TEXT, folded
from engine.errors import InputError

MOST_COLUMNS = 1000  # that have a heading

_WINDS = "east|south|west|north|[東东南西北]家?|[동남서북]가?"
_PLAYER = (
    "player|name|playername|名前|氏名|選手|プレイヤー名?|プレーヤー名?|対局者"
    "|玩家|选手|姓名|名字|昵称|暱稱|이름|선수|플레이어|닉네임|대국자"
)
_SCORE = "(final|raw)?score|rawpoints|点数|素点|持ち点|點數|素點|점수|소점"
_POINTS = "(final)?points|得点|スコア|得分|分数|分數|득점|포인트"
_GAME = "game(no|number|id)?|match|hanchan|対局(番号)?|試合(番号)?|半荘|回戦|[对對]局(编号|編號)?|场次|場次|대국(번호)?"
_PLAYED = (
    "(date|day)?played(at|on)?|(game|match|play|session)date|dateof(the)?(game|match|play)"
    "|(対局|試合|開催|実施)日時?|([对對]局|比[赛賽])日期|(대국|경기)(일자?|일시|날짜)"
)
_SEAT = "start(ing)?(seat|wind)|seat(wind|order)?|席順?|座席|座順|座位|[自门門][风風]|자리|좌석|자풍"
_WHOSE = "(player|p)?"
# What each column may be called, once folded and without digits or punctuation.
_HEADINGS = {
    "player": rf"({_WINDS}|p)?({_PLAYER})|{_WINDS}",
    "score": rf"({_WINDS}|player|p)?({_SCORE})",
    "points": rf"({_WINDS}|player|p)?({_POINTS})",
    "game": _GAME,
    "played": _PLAYED,
    "date": "date|日付|日期|날짜|일자",
    "datetime": "datetime|日時|일시",
    "day": "day",
    "timestamp": "timestamp",
    "seat": rf"{_WHOSE}({_SEAT})",
    "wind": rf"{_WHOSE}wind|[風风]",
    "account": rf"({_WINDS}|player|p)?(discord|account)",
    "leftover": "leftover|pot|供託|供托|공탁금?",
    "status": "status",
}
_ASKS_THE_DAY = re.compile(r"\b(date|when)\b|日付|対局日|日期|날짜", re.IGNORECASE)  # as a form's question does
_ABOUT_THE_ENTRY = re.compile("submit|enter|added|creat|updat|modif|edit|入力|更新|提交|입력|수정", re.IGNORECASE)
_SEATS = (
    r"(?<!\d)1(?!\d)|east|[東东동]|^(e|ton|起家)$",
    r"(?<!\d)2(?!\d)|south|[南남]|^(s|nan)$",
    r"(?<!\d)3(?!\d)|west|[西서]|^(w|shaa?)$",
    r"(?<!\d)4(?!\d)|north|[北북]|^(n|pei)$",
)

Columns = dict[str, list[int]]  # the indices of each kind; those that go with players are in their players' order


def columns_of(cells: Sequence[str]) -> Columns | None:
    """None if the row is no header."""
    headings = {index: cell for index, cell in enumerate(map(str.strip, cells)) if 0 < len(cell) <= LONGEST_TEXT}
    if len(headings) > MOST_COLUMNS:
        raise InputError("there are too many columns", "csv_too_many_columns", limit=f"{MOST_COLUMNS:,}")
    found: defaultdict[str | None, list[int]] = defaultdict(list)
    for index, heading in headings.items():
        found[_kind_of(heading)].append(index)
    players = found["player"]
    scores = found["score"] or found["points"]
    if not (players and scores):
        return None
    dates = _date_column(found)
    if len(players) != len(scores) or len(players) > len(_SEATS):
        raise InputError("players and scores do not pair up", "csv_unpaired", players=len(players), scores=len(scores))
    seats = found["seat"] or found["wind"]
    if len(seats) > 1 and len(seats) != len(players):
        raise InputError("players and seats do not pair up", "csv_seat_columns", players=len(players), seats=len(seats))
    own = {"player": players, "score": scores, "seat": seats, "account": found["account"][: len(players)]}
    columns = {kind: _by_seat(cells, each, players) for kind, each in own.items() if len(each) == len(players)}
    for kind in "game", "leftover", "status", "timestamp":
        columns[kind] = found[kind][:1]
    columns["date"] = dates
    return columns


def _date_column(found: defaultdict[str | None, list[int]]) -> list[int]:
    """The surest heading wins. A timestamp says when a row was entered, so it only stands in for a missing date."""
    dates = found["played"] or found["date"] or found["datetime"] or found["day"]
    if not dates and not found["timestamp"]:
        raise InputError("there is no column of dates", "csv_no_dates")
    dates = dates or found["question"]
    if len(dates) > 1:
        raise InputError("there are several columns of dates", "csv_two_dates")
    return dates


def _by_seat(cells: Sequence[str], indices: list[int], players: list[int]) -> list[int]:
    """In the order of the seats that the headings name. One that names none goes with the player in its position."""
    player_seats = [seat_named(cells[index]) for index in players]
    if len(set(player_seats) - {0}) != len(players):
        return indices
    seats = [seat_named(cells[index]) for index in indices]
    if set(seats) != set(player_seats):
        seats = player_seats
    return [index for _, index in sorted(zip(seats, indices, strict=True))]


def seat_named(cell: str) -> int:
    """From 1, or 0 if it names none."""
    name = folded(cell)
    return next((seat for seat, names in enumerate(_SEATS, 1) if re.search(names, name)), 0)


def _kind_of(heading: str) -> str | None:
    name = re.sub(r"[\W\d_]", "", folded(heading))
    if kind := next((kind for kind, names in _HEADINGS.items() if re.fullmatch(names, name)), None):
        return kind
    return "question" if _ASKS_THE_DAY.search(heading) and not _ABOUT_THE_ENTRY.search(heading) else None
