"""Scores and dates as people type them, and sheets as people save them."""

from datetime import UTC, datetime

import pytest

from bot.features.leagues.sheets.csv_text import as_text
from bot.features.leagues.sheets.dates import DateOrder, read_moment
from engine.club.scorecard import points_in_play, read_amounts, read_points, settle
from engine.errors import InputError
from engine.variants import VARIANTS
from engine.variants.mix import compose
from tests.bot.features.leagues.reading import read
from tests.engine.scoresheet import SHEET

TENHOU = compose("tenhou")
GAMES = [
    ("2027-01-09", ["Aki", "Zoë", "佐藤", "Dan"], [12_400, -12_000, 50_800, -51_200]),
    ("2027-01-23", ["Dan", "Aki", "佐藤", "Zoë"], [5000, 45_100, -35_100, -15_000]),
]


def cause_of(call, *arguments):
    with pytest.raises(InputError) as raised:
        call(*arguments)
    return raised.value


def games_in(text):
    return [
        (f"{datetime.fromtimestamp(game.played_at, UTC):%F}", [each.name for each in game.players], game.settlement[2])
        for game in read(text).games
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "32400 28000 40800 -1200",
        "32,400 28,000 40,800 -1,200",
        "32,400, 28,000, 40,800, -1,200",
        "32400,28000,40800,-1200",
        "32.400 / 28.000 / +40.800 / - 1.200",
        "３２，４００　２８０００　４０８００　－１２００",
        "32400点、28000点、40800点、▲1200点",
    ],
)
def test_scores_are_read_however_they_are_typed(typed):
    assert read_amounts(typed, 4) == [32_400, 28_000, 40_800, -1200]


@pytest.mark.parametrize("typed", ["32.4.1", "32k", "1e9", "12345678", "--5"])
def test_what_is_no_score_is_named(typed):
    assert cause_of(read_amounts, typed, 4).cause == "not_a_score"


def test_points_are_read_as_results_are_written():
    assert [read_points(typed) for typed in ("-20", "+7.5", "▲２０", "0,1")] == [-20_000, 7500, -20_000, 100]
    assert cause_of(read_points, "-20000").cause == "not_league_points"


def test_a_total_that_is_off_says_by_how_much():
    over, short = (cause_of(settle, TENHOU, [40_000, 30_000, 20_000, last]) for last in (10_300, 9000))
    assert (over.cause, over.details["off"]) == ("total_over", "300")
    assert (short.cause, short.details["off"]) == ("total_short", "1,000")


def test_ties_and_leftover_sticks_follow_the_rules():
    tied = [30_000, 30_000, 20_000, 19_000]
    assert settle(TENHOU, tied, 1000)[1:] == ([1, 2, 3, 4], [41_000, 10_000, -20_000, -31_000])
    assert settle(compose("m-league"), tied, 1000)[1:] == ([1, 1, 3, 4], [30_500, 30_500, -20_000, -41_000])


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_results_add_up_to_nothing_under_every_rule_set(variant):
    rules = compose(variant.name)
    others = [rules.start - 1000 * seat for seat in range(1, rules.seats)]
    settlement = settle(rules, [points_in_play(rules) - sum(others), *others])
    assert settlement.places == list(range(1, rules.seats + 1)) and sum(settlement.results) == 0


@pytest.mark.parametrize(
    "typed",
    ["2027-01-23", "2027/1/23", "２０２７年１月２３日(土)", "23.01.2027", "1/23/27", "Sat, 23rd January 2027", "46410"],
)
def test_a_date_is_read_however_it_is_spelled(typed):
    assert read_moment(typed, UTC) == datetime(2027, 1, 23, tzinfo=UTC)


def test_a_date_of_two_meanings_is_not_guessed():
    assert cause_of(read_moment, "1/2/2027", UTC).cause == "date_ambiguous"
    assert read_moment("1/2/2027 7:30 PM", UTC, DateOrder.DAY) == datetime(2027, 2, 1, 19, 30, tzinfo=UTC)
    for typed in "2027-02-30", f"{10**20} Jan 2027":
        assert cause_of(read_moment, typed, UTC).cause == "not_a_date"


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        SHEET.replace(",", ";").replace("32400", "32.400").replace("\n", "\r\n"),
        SHEET.replace(",", "\t").replace("32400", "3.2400E+04").replace("-1200", "(1,200)"),
        f"Autumn league,,,\n\n{SHEET}".replace("-1200\n", "-1200\n,,,\n\ndate,game,player,score\n"),
        SHEET.replace("2027-01-09", "9/1/2027").replace("2027-01-23", "23/1/2027"),
        SHEET.replace("2027-01-09,1,Z", ",,Z").replace("1,Dan", "１, Dan "),
        SHEET.replace("date,game,player,score", "日付,メモ,名前,点数"),
        SHEET.replace("score", "Final Score,Points").replace("00\n", "00,+1.5\n"),
        "Day,East,Score,South,Score,West,Score,North,Score\n"
        "9 Jan 2027,Aki,32400,Zoë,28000,佐藤,40800,Dan,-1200\n2027年1月23日,Dan,25000,Aki,35100,佐藤,14900,Zoë,25000",
        "score 1,score 2,score 3,score 4,player 4,player 3,player 2,player 1,date\n"
        "32400,28000,40800,-1200,Dan,佐藤,Zoë,Aki,2027-01-09\n25000,35100,14900,25000,Zoë,佐藤,Aki,Dan,2027-01-23",
    ],
    ids=range(10),
)
def test_a_sheet_is_read_however_it_was_saved(text):
    assert games_in(text) == GAMES


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        (SHEET.replace("35100", "35000"), "total_short", 6),
        (SHEET.replace("14900", "n/a"), "not_a_score", 8),
        (SHEET.replace("2,Aki", "3,Aki"), "csv_game_size", 6),
        (SHEET.replace("35100", ""), "csv_no_score", 7),
        (SHEET.replace("2,Aki", "2,"), "csv_no_player", 7),
        (SHEET.replace("2027-01-09", "2027-01-32"), "not_a_date", 2),
        ("Rules,Uma\nTenhou,10", "csv_no_header", None),
        (SHEET.splitlines()[0], "csv_no_games", None),
        (SHEET + "x\n" * 2_000_000, "csv_too_many_games", None),
    ],
    ids=range(9),
)
def test_a_fault_in_a_sheet_is_named_with_its_line(text, cause, line):
    error = cause_of(games_in, text)
    assert (error.cause, getattr(error, "line", None)) == (cause, line)


@pytest.mark.parametrize("name", ["=1+1", "+81", "-Aki-", "@Aki", "＝Aki", "'=Aki"])
def test_a_name_like_a_formula_is_written_as_text_and_read_back(name):
    assert as_text(name) == f"'{name}"
    assert games_in(SHEET.replace("Aki", as_text(name)))[0][1][0] == name
