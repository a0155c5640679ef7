"""One season, written in the many ways that clubs write theirs. Its results are worked out here, without Kawa."""

import csv
import io
import zipfile
from datetime import date, datetime
from random import Random
from typing import NamedTuple

import openpyxl
import pytest

from engine.errors import InputError
from engine.variants.mix import compose
from tests.bot.features.leagues.reading import day_of, read, results_of

MEMBERS = ("Ana", "Bo", "佐藤", "Max", "민수", "Marco 2")
WINDS = ("East", "South", "West", "North")


class Seat(NamedTuple):
    name: str
    score: int
    place: int
    result: float
    seat: int


class Game(NamedTuple):
    number: int
    day: date
    seats: list[Seat]

    @property
    def by_place(self):
        return sorted(self.seats, key=lambda seat: seat.place)

    def of(self, name):
        return next((seat for seat in self.seats if seat.name == name), None)


def season(count, seed=1):
    chance = Random(seed)
    games = []
    while len(games) < count:
        scores = [100 * chance.randrange(-30, 500) for _ in range(3)]
        scores.append(100_000 - sum(scores))
        if len(set(scores)) < 4 or 0 in scores or min(scores) < -9000:
            continue
        seats = []
        for seat, (name, score) in enumerate(zip(chance.sample(MEMBERS, 4), scores, strict=True)):
            place = sorted(scores, reverse=True).index(score)
            seats.append(Seat(name, score, place + 1, (score - 30_000) / 1000 + (40, 10, -10, -20)[place], seat))
        games.append(Game(len(games) + 1, date.fromordinal(date(2026, 2, 14).toordinal() + len(games) // 3 * 7), seats))
    return games


def per_player(header, row):
    return lambda games: [header.split(","), *(row(game, seat) for game in games for seat in game.seats)]


def per_game(header, row):
    return lambda games: [header.split(","), *map(row, games)]


def per_member(before, start, cell, absent="", after="", end=lambda game: []):
    def row(game):
        return [*start(game), *(cell(seat) if (seat := game.of(name)) else absent for name in MEMBERS), *end(game)]

    return per_game(",".join(filter(None, (before, *MEMBERS, after))), row)


def each(seats, *fields):
    return [
        round(value, 1) if isinstance(value := getattr(seat, field), float) else value
        for seat in seats
        for field in fields
    ]


def sorted_by_player(games):
    header, *rows = per_player("Wer,Tag,Runde,Stand", lambda g, s: [s.name, g.day, g.number % 3, s.score])(games)
    return [header, *sorted(rows)]


def with_sums(games):
    rows = [["Spieltag", "Wer", "Stand"]]
    for game in games:
        rows += [["" if seat.seat else f"{game.day:%d.%m.%Y}", seat.name, seat.score] for seat in game.seats]
        rows.append(["", "", 100_000])
    return [*rows, ["", "Zusammen", 100_000 * len(games)]]


def pad_with_sums(games):
    rows = per_member("日付,回戦", lambda g: [f"{g.day:%Y年%m月%d日}", g.number], lambda s: f"{s.result:+.1f}")(games)
    sums = [round(sum(seat.result for game in games if (seat := game.of(name))), 1) for name in MEMBERS]
    return [["麻雀部 成績表"], [], *rows, ["合計", "", *sums], ["順位", "", *range(1, 7)]]


def names_above_each_game(games):
    rows = []
    for game in games:
        rows += [[game.day, *each(game.seats, "name")], ["", *each(game.seats, "score")], []]
    return rows


def two_header_rows(games):
    rows = [["", *(cell for name in MEMBERS for cell in (name, "", ""))], ["Date", *["Score", "Place", "+/-"] * 6]]
    for game in games:
        cells = (each([seat], "score", "place", "result") if (seat := game.of(name)) else [""] * 3 for name in MEMBERS)
        rows.append([game.day, *(cell for three in cells for cell in three)])
    return rows


def games_across(games):
    rows = [[name, *(seat.score if (seat := game.of(name)) else "" for game in games)] for name in MEMBERS]
    return [["Member", *(game.day for game in games)], *rows]


def dates_as_headings(games):
    rows = [["Name", "Points"]]
    for game in games:
        rows += [[f"{game.day:%A, %B %d, %Y}"], *(each([seat], "name", "score") for seat in game.seats), []]
    return rows


def a_block_for_each_game(games):
    rows = []
    for game in games:
        rows += [[f"Game {game.number}", game.day], ["Seat", "Name", "Score"]]
        rows += [[WINDS[seat.seat], seat.name, seat.score] for seat in game.seats]
    return rows


def dates_amid_words(games):
    rows = [["Name", "Score"]]
    for game in games:
        rows += [[f"Game {game.number}: {game.day:%d %b %Y}"], *(each([seat], "name", "score") for seat in game.seats)]
    return rows


def with_running_totals(games):
    header, *rows = per_member("Date", lambda g: [g.day], lambda s: round(s.result, 1))(games)
    for played, row in enumerate(rows, 1):
        row += [round(sum(seat.result for game in games[:played] if (seat := game.of(name))), 1) for name in MEMBERS]
    return [[*header, *(f"{name} total" for name in MEMBERS)], *rows]


def places_under_scores(games):
    rows = [["Date", "", *MEMBERS]]
    for game in games:
        for start, field in ((game.day, "score"), "score"), (("", "rank"), "place"):
            rows.append([*start, *(getattr(game.of(name), field, "") for name in MEMBERS)])
    return rows


def ready_for_more(games):
    played = per_game(
        "No,Date,E,S,W,N,E,S,W,N", lambda g: [g.number, g.day, *each(g.seats, "name"), *each(g.seats, "score")]
    )
    return [*played(games), *([number, *[""] * 5, 0, 0, 0, 0] for number in range(90, 120))]


LAYOUTS = {
    "polish rows": per_player("Dzień,Gracz,Wynik,Uwagi", lambda g, s: [f"{g.day:%d.%m.%Y}", s.name, s.score, ""]),
    "no header": lambda games: [[game.day, seat.name, seat.score] for game in games for seat in game.seats],
    "every figure": per_player(
        "id,when,who,start,raw,diff,uma,total,chips",
        lambda g, s: [
            *(g.number, g.day, s.name, 25_000, s.score, s.score - 25_000),
            *((40, 10, -10, -20)[s.place - 1], round(s.result, 1), (3, -1, -2, 0)[s.seat]),
        ],
    ),
    "results alone": per_player(
        "gameid,date,score,rank,player", lambda g, s: [g.number, g.day, *each([s], "result", "place", "name")]
    ),
    "hundreds": per_player("날짜,이름,점수", lambda g, s: [f"{g.day:%Y. %m. %d} 오후 7:30:12", s.name, s.score // 100]),
    "decimal commas": per_player(
        "Date,Joueur,Points",
        lambda g, s: [
            f"{g.day.day} févr. 2026" if g.day.month == 2 else g.day,
            s.name,
            str(s.score / 1000).replace(".", ","),
        ],
    ),
    "year month day": per_player("年,月,日,名前,点数", lambda g, s: [*g.day.timetuple()[:3], s.name, s.score]),
    "count of days": per_player("x,y,z", lambda g, s: [g.day.toordinal() - 693_594, s.name, s.score]),
    "sorted by player": sorted_by_player,
    "sums under each game": with_sums,
    "dates as headings": dates_as_headings,
    "german seats": per_game(
        "Datum,Ort,Ost,Süd,West,Nord,Punkte Nord,Punkte West,Punkte Süd,Punkte Ost",
        lambda g: [f"{g.day:%d.%m.%Y} 19:30 Uhr", "Café", *each(g.seats, "name"), *each(g.seats[::-1], "score")],
    ),
    "finnish pairs": per_game(
        "Päivä,Kirjaaja," + ",".join(f"Pelaaja {n},Pisteet {n}" for n in range(1, 5)),
        lambda g: [g.day, g.seats[0].name, *each(g.seats, "name", "score")],
    ),
    "by place": per_game(
        "終了時刻," + ",".join(f"{n}位,{n}位点数,{n}位pt" for n in range(1, 5)),
        lambda g: [f"{g.day:%Y/%m/%d}(土) 21:05", *each(g.by_place, "name", "score", "result")],
    ),
    "scores before names": per_game(
        "#,1st pts,1st,2nd pts,2nd,3rd pts,3rd,4th pts,4th,check,played",
        lambda g: [g.number, *each(g.by_place, "score", "name"), 100_000, f"{g.day:%b %d, %Y}"],
    ),
    "form questions": per_game(
        "Timestamp,Email," + ",".join(f"Who sat {wind}?,What did {wind} finish with?" for wind in WINDS),
        lambda g: [f"{g.day:%m/%d/%Y} 7:30:12 PM EST", "a@example.org", *each(g.seats, "name", "score")],
    ),
    "game rows without a header": lambda games: [[game.day, *each(game.seats, "name", "result")] for game in games],
    "name and result in one cell": per_game(
        "time,a,b,c,d", lambda g: [g.day, *(f"{seat.name}({seat.result:+.1f})" for seat in g.by_place)]
    ),
    "members": per_member("date,no,length", lambda g: [g.day, g.number, "south"], lambda s: s.score, "NA"),
    "members with zeros": per_member(
        "Fecha,Partida", lambda g: [g.day, g.number], lambda s: s.score // 100, 0, "Control", lambda g: [1000]
    ),
    "members with dashes": per_member(
        "日期", lambda g: [g.day], lambda s: f"{s.result:.1f}".replace("-", "▲"), "-", "备注", lambda g: ["好"]
    ),
    "pad with sums": pad_with_sums,
    "names above each game": names_above_each_game,
    "two header rows": two_header_rows,
    "games across": games_across,
    "a block for each game": a_block_for_each_game,
    "dates amid words": dates_amid_words,
    "places under scores": places_under_scores,
    "ready for more": ready_for_more,
    "a game in one cell": per_game(
        "when,who", lambda g: [g.day, " ".join(f"{s.name}({s.result:+.1f})" for s in g.by_place)]
    ),
    "running totals": with_running_totals,
    "start and end": per_player(
        "from,to,who,score", lambda g, s: [f"{g.day} 19:00", f"{g.day} 19:40", s.name, s.score]
    ),
    "eras": per_player("日付,氏名,持点", lambda g, s: [f"令和8年{g.day.month}月{g.day.day}日", s.name, s.score]),
}


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_xlsx(**tabs):
    workbook = openpyxl.Workbook()
    for name, rows in tabs.items():
        tab = workbook.create_sheet(name)
        for row in rows:
            tab.append(row)
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def decorated(rows):
    """Under a title, with a margin and with empty rows."""
    return [["Riichi club", "Season", 2026], [], *(line for row in rows for line in (["", *row], []))]


SAVED = {
    "csv": as_csv,
    "semicolons under a title": lambda rows: as_csv(decorated(rows), ";"),
    "xlsx": lambda rows: as_xlsx(Games=rows),
}


def summary(games):
    return sorted((day, sorted((name, round(result, 1)) for name, result in results)) for day, results in games)


def expected(games):
    return summary((str(game.day), [(seat.name, seat.result) for seat in game.seats]) for game in games)


def found(sheet):
    return summary((day_of(game), results_of(game).items()) for game in sheet.games)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("saved", "count"), [("csv", 1), ("csv", 33), ("semicolons under a title", 7), ("xlsx", 5)])
def test_a_layout_is_read_without_a_question(layout, saved, count):
    games = season(count, seed=count)
    assert found(read(SAVED[saved](LAYOUTS[layout](games)))) == expected(games)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_mistyped_score_refuses_the_file_and_names_its_line(layout):
    games = season(9)
    wrong = games[5].seats[1]
    games[5].seats[1] = wrong._replace(score=wrong.score + 300, result=wrong.result + 0.3)
    with pytest.raises(InputError) as raised:
        read(as_csv(LAYOUTS[layout](games)))
    assert raised.value.cause in ("total_over", "results_total")
    assert raised.value.line > 1


def test_it_says_what_it_left_out():
    how = read(as_csv(LAYOUTS["every figure"](season(3)))).how_read
    assert how.columns == {"date": "B (when)", "names": "C (who)", "scores": "E (raw)"}
    assert how.left_out == ["D (start)", "F (diff)", "G (uma)", "H (total)", "I (chips)"]
    assert read(as_csv(pad_with_sums(season(3)))).how_read.passed_over == [7, 8]


def one_game(header, *extras, scores=(41_000, 29_000, 20_000, 10_000), day="2026-02-14"):
    rows = zip(("Ana", "Bo", "Cy", "Di"), scores, extras or [""] * 4, strict=True)
    return f"date,{header}\n" + "".join(f"{day},{name},{score},{extra}\n" for name, score, extra in rows)


TIED = (40_000, 25_000, 25_000, 10_000)


@pytest.mark.parametrize("rules", ["tenhou", "mleague"])
@pytest.mark.parametrize(
    "places", [(1, 3, 2, 4), ("1st", "3rd", "2nd", "4th"), ("1着", "3着", "2着", "4着"), (50, -15, 5, -40)]
)
def test_a_place_column_settles_a_tie(rules, places):
    (game,) = read(one_game("who,what,sija", *places, scores=TIED), compose(rules)).games
    assert game.settlement.places == [1, 3, 2, 4]
    assert results_of(game)["Cy"] == 5


def test_equal_places_leave_a_tie_to_the_rules():
    (game,) = read(one_game("player,score,place", 1, 2, 2, 4, scores=TIED), compose("mleague")).games
    assert game.settlement.places == [1, 2, 2, 4]


@pytest.mark.parametrize(
    ("text", "answers", "penalties"),
    [
        (one_game("player,score,penalty", "", -20, 0, "-"), {}, {"Bo": -20_000}),
        (one_game("player,score,ペナルティ", "", 20, "", ""), {}, {"Bo": -20_000}),
        (one_game("player,score,Strafe", "", -20_000, "", ""), {}, {"Bo": -20_000}),
        (one_game("player,score,chombo", 0, 2, 0, 1), {"penalty": "20"}, {"Bo": -40_000, "Di": -20_000}),
        (one_game("player,score,chombo", "no", "yes", "", "x"), {"penalty": "30"}, {"Bo": -30_000, "Di": -30_000}),
        (one_game("player,score,kara", "", -20, "", ""), {"penalty": "as_written"}, {"Bo": -20_000}),
        (one_game("player,score,kara", "", -20, "", ""), {"penalty": "leave_out"}, {}),
        (one_game("player,score,bonus", 15, 5, -5, -15), {"penalty": "leave_out"}, {}),
        (one_game("player,score,penalty") + "2026-02-14,Eve,,-10", {}, {"Eve": -10_000}),
        (one_game("player,score,penalty", "", -20, "", "", scores=(41_000, 9000, 20_000, 10_000)), {}, {"Bo": -20_000}),
    ],
    ids=range(10),
)
def test_a_penalty_column_becomes_rulings(text, answers, penalties):
    if answers:
        assert read(text).topic == "penalty"
    sheet = read(text, **answers)
    assert {penalty.player.name: penalty.amount for penalty in sheet.penalties} == penalties
    assert results_of(sheet.games[0]) == {"Ana": 51, "Bo": 9, "Cy": -20, "Di": -40}


@pytest.mark.parametrize(
    ("text", "topic", "answer", "day", "results"),
    [
        (one_game("a,b", day="3/4/2026"), "order", "day", "2026-04-03", (51, 9, -20, -40)),
        (one_game("a,b", day="2月14日"), "year", "2025", "2025-02-14", (51, 9, -20, -40)),
        (one_game("a,b", day=""), "day", "2027-03-10", "2027-03-10", (51, 9, -20, -40)),
        (one_game("a,b,c", *"WXYZ"), "names", "0", "2026-02-14", (51, 9, -20, -40)),
        (one_game("a,b,c", 10_000, 20_000, 30_000, 40_000), "scores", "1", "2026-02-14", (-40, -20, 10, 50)),
        (one_game("a,b,c", 3, 4, 1, 2, scores=TIED), "seats", "seats", "2026-02-14", (50, -15, 5, -40)),
        (one_game("a,b", scores=(16, 4, -5, -15)), "notation", "gain_thousands", "2026-02-14", (51, 9, -20, -40)),
        (one_game("a,b", scores=(16, 4, -5, -15)), "notation", "results", "2026-02-14", (16, 4, -5, -15)),
        (one_game("a,b", scores=(160, 40, -50, -150)), "notation", "gain_hundreds", "2026-02-14", (51, 9, -20, -40)),
        (one_game("a,b", scores=(16e3, 4e3, -5e3, -15e3)), "notation", "gain_points", "2026-02-14", (51, 9, -20, -40)),
    ],
    ids=range(10),
)
def test_what_cannot_be_told_is_asked(text, topic, answer, day, results):
    assert read(text).topic == topic
    (game,) = read(text, **{topic: answer}).games
    assert (day_of(game), results_of(game)) == (day, dict(zip(("Ana", "Bo", "Cy", "Di"), results, strict=True)))


@pytest.mark.parametrize("direction", [1, -1])
def test_dates_without_years_pass_new_year(direction):
    days = ["2025-11-28", "2025-12-19", "2026-01-16", "2026-02-13"][::direction]
    text = "".join(one_game("player,score", day=f"{datetime.fromisoformat(day):%d %b}") for day in days)
    assert list(map(day_of, read(text, year=days[0][:4]).games)) == days


@pytest.mark.parametrize(("heading", "sticks"), [("leftover", 2000), ("供託", 2), ("pöydällä", 2000)])
def test_sticks_left_on_the_table_are_found(heading, sticks):
    short = one_game(f"a,b,{heading}", sticks, "", "", "", scores=(39_000, 29_000, 20_000, 10_000))
    assert results_of(read(short + one_game(f"a,b,{heading}", day="2026-02-15")).games[0])["Ana"] == 51


def test_three_players_are_read_under_their_rules():
    text = "Day,A,B,C,D\n2026-02-14,50000,,35000,20000\n2026-02-15,,20000,35000,50000"
    assert [set(results_of(game)) for game in read(text, compose("tenhou3")).games] == [set("ACD"), set("BCD")]


def test_a_workbook_gives_its_tab_of_games_or_asks_which():
    games = season(4)
    rows = LAYOUTS["members"](games)
    sheet = read(as_xlsx(Rules=[["Uma", 10, 20]], Autumn=rows))
    assert (found(sheet), sheet.how_read.other_tabs) == (expected(games), ["Rules"])
    both = as_xlsx(Spring=LAYOUTS["members"](season(2, seed=9)), Autumn=rows)
    assert [choice.label for choice in read(both).choices] == ["Spring", "Autumn"]
    assert found(read(both, tab="1")) == expected(games)


def test_a_workbook_that_is_damaged_or_too_large_is_refused():
    whole = as_xlsx(Games=LAYOUTS["members"](season(1)))
    padded = io.BytesIO(whole)
    with zipfile.ZipFile(padded, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/media/padding", bytes(41 << 20))
    for data, cause in (whole[:900], "xlsx_unreadable"), (padded.getvalue(), "xlsx_too_large"):
        with pytest.raises(InputError) as raised:
            read(data)
        assert raised.value.cause == cause
