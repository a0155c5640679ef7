"""Sheets that could be read wrongly or slowly, scores that no game gives, and text that a spreadsheet could run."""

import csv
import io
import re
import tracemalloc
import unicodedata
from datetime import UTC, datetime
from itertools import product

import pytest

from bot.features.leagues.sheets.csv_text import as_text, as_typed, write_csv
from bot.features.leagues.sheets.dates import read_moment
from engine.club.names import LONGEST_TEXT, folded, tidy_name
from engine.club.notation import settle_typed
from engine.club.scorecard import lowest_score, points_in_play, read_amount, read_points, settle
from engine.errors import InputError
from engine.variants import VARIANTS
from engine.variants.mix import compose
from tests.bot.features.leagues.reading import TENHOU, read

ACCENTS = "\u0301\u0316"  # out of their canonical order
SEATED = "Aki,40000,Ben,30000,Cho,20000,Dai,10000"
BY_WIND = "East,East score,South,South score,West,West score,North,North score"


def refusal(call, *arguments):
    with pytest.raises(InputError) as raised:
        call(*arguments)
    return raised.value


def games_in(text):
    return read(text).games


def days_in(text):
    return [f"{datetime.fromtimestamp(game.played_at, UTC):%m-%d}" for game in games_in(text)]


def rows(first="", others=","):
    """A game, with what comes before the player in its first row and in the others."""
    return f"{first},Aki,40000\n{others},Ben,30000\n{others},Cho,20000\n{others},Dai,10000\n"


def with_seats(*seats):
    players = zip(("Aki,40000", "Ben,25000", "Cho,25000", "Dai,10000"), seats, strict=True)
    return "date,player,score,seat\n" + "".join(f"2026-02-14,{player},{seat}\n" for player, seat in players)


@pytest.mark.parametrize(
    "text",
    [
        "date,player 1,score 1,seat 1,player 2,score 2,seat 2,player 3,score 3,seat 3,player 4,score 4,seat 4\n"
        "2026-02-14,Aki,40000,West,Ben,25000,North,Cho,25000,East,Dai,10000,South",
        "日付,席,名前,点数,席,名前,点数,席,名前,点数,席,名前,点数\n"
        "2026-02-14,西,Aki,40000,北,Ben,25000,東,Cho,25000,南,Dai,10000",
        "date,P1 name,P2 name,P3 name,P4 name,P1 score,P2 score,P3 score,P4 score,P4 wind,P3 wind,P2 wind,P1 wind\n"
        "2026-02-14,Aki,Ben,Cho,Dai,40000,25000,25000,10000,S,E,N,W",
        with_seats(3, 4, 1, 2),
        with_seats(2, 3, 0, 1),
        with_seats("Sha", "Pei", "Ton", "Nan").replace("seat", "Starting seat"),
        with_seats(3, 4, 1, 2).replace("date", "wind,date").replace("2026", "South,2026"),
    ],
    ids=range(7),
)
def test_the_seats_that_a_sheet_gives_break_a_tie(text):
    (game,) = games_in(text)
    assert [player.name for player in game.players] == ["Cho", "Dai", "Aki", "Ben"]
    assert game.settlement.results == [5000, -40_000, 50_000, -15_000]


@pytest.mark.parametrize("seats", [(3, "", 1, 2), (1, 1, 3, 4), ("West", "Bei", "Dong", "Nam"), (12, 13, 10, 11)])
def test_seats_that_are_unclear_are_not_guessed(seats):
    assert refusal(games_in, with_seats(*seats)).cause == "csv_seats"


def test_each_player_of_a_row_can_have_an_account():
    header = ",".join(f"player {seat},score {seat},discord {seat}" for seat in range(1, 5))
    (game,) = games_in(f"date,{header}\n2026-02-14,Aki,40000,,Ben,30000,<@{10**17}>,CPU,20000,computer,Dai,10000,")
    assert game.players[1].user_id == 10**17
    assert game.players[2].is_computer


@pytest.mark.parametrize("heading", ["Date", "Game date", "Date played", "対局日", "When was the game?", "Day"])
def test_the_day_of_play_is_preferred_to_a_timestamp(heading):
    text = f"Timestamp,{heading},{BY_WIND}\n2/16/2026 9:30:12,2/14/2026,{SEATED}\n2/20/2026 9:30:12,,{SEATED}"
    assert days_in(text) == ["02-14", "02-20"]


def test_other_columns_of_dates_do_not_take_its_place():
    assert days_in(f"Timestamp,Date updated,{BY_WIND}\n2026-02-14,2026-03-01,{SEATED}") == ["02-14"]
    assert days_in(f"Date,Played on,{BY_WIND}\n2026-03-01,2026-02-14,{SEATED}") == ["02-14"]
    assert read(f"Date,Date,{BY_WIND}\n2026-03-01,2026-02-14,{SEATED}").topic == "dates"


@pytest.mark.parametrize(
    "second",
    [
        "2026-02-14,,,\n" + rows(",2", ",2"),
        "2026-02-14,2\n" + rows(","),
        ",2026-02-14\n" + rows(",2"),
        ",,,,,2026-02-14\n" + rows(",2"),
        f"2026-02-14\n{'A long note. ' * 20}\n" + rows(",2"),
        "2026-02-14,2,Aki,0,void\n" + rows(",3"),
    ],
    ids=range(6),
)
def test_an_empty_date_is_the_last_one_above_it(second):
    assert days_in("date,game,player,score,status\n" + rows("2026-01-01,1") + second) == ["01-01", "02-14"]


def test_a_date_anywhere_in_a_games_rows_is_its_date():
    second = rows("", "").replace(",Ben", "2026-02-14,Ben")
    assert days_in("date,player,score\n" + rows("2026-01-01", "") + second) == ["01-01", "02-14"]


@pytest.mark.parametrize("between", ["date,game,player,score\n", "14 Fbe\n"])
def test_no_date_is_carried_past_another_header_or_a_date_that_cannot_be_read(between):
    text = "date,game,player,score\n" + rows("2026-01-01,1") + between + rows(",2")
    assert refusal(games_in, text).cause == "not_a_date"


@pytest.mark.parametrize("column", range(8))
@pytest.mark.parametrize(("pairs", "cause"), [(51, "csv_long_cell"), (65_500, "csv_long_row")])
def test_a_long_cell_is_refused_before_any_work_on_it(monkeypatch, column, pairs, cause):
    cells = ["2026-01-01", "1", "Aki", "40000", "", "", "", ""]
    cells[column] = ACCENTS * pairs
    normalised = []
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: normalised.append(text) or text)
    error = refusal(games_in, "date,game,player,score,seat,discord,leftover,status\n" + ",".join(cells))
    assert (error.cause, error.line) == (cause, 2)
    assert not any(ACCENTS in text for text in normalised)


def test_no_typed_text_is_normalised_at_length(monkeypatch):
    lengths = []
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or text)
    typed = "2026-01-01" + " " * 60 + ACCENTS * 3000
    errors = [refusal(reader, typed) for reader in (read_amount, read_points, tidy_name)]
    errors.append(refusal(read_moment, typed, UTC))
    folded(typed)
    assert max(lengths) <= LONGEST_TEXT
    assert all(len(error.details["typed"]) <= 40 for error in errors)


def test_wide_rows_are_limited_but_notes_and_empty_columns_fit():
    game = rows("2026-01-01,1")
    assert refusal(games_in, "x," * 1001 + f"date,game,player,score\n{game}").cause == "csv_too_many_columns"
    assert refusal(games_in, f'date,game,player,score\n{game}"' + "x\n" * 30_000).line == 6
    wide = f"date,game,player,score\n{game}".replace("\n", "," + "note " * 5000 + "," * 16_000 + "\n")
    assert days_in(wide) == ["01-01"]


def test_a_date_that_stands_for_many_rows_is_kept_once():
    def peak(date):
        text = f"date,game,player,score\n{date},0,A,1\n" + "".join(f",{game},A,1\n" for game in range(3000))
        tracemalloc.start()
        refusal(games_in, text)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak("\ufdfa" * LONGEST_TEXT) < 2 * peak("x")  # each of these is eighteen characters once normalised


@pytest.mark.parametrize(
    ("name", "lowest"), [("tenhou", -576_000), ("marujan", -864_000), ("ema", -384_000), ("mleague", -1_536_000)]
)
def test_the_lowest_score_follows_from_the_rules(name, lowest):
    rules = compose(name)
    highest = points_in_play(rules) - lowest
    assert settle(rules, [highest, 0, 0, lowest]).places[3] == 4
    assert refusal(settle, rules, [highest, 100, 0, lowest - 100]).cause == "score_impossible"
    assert refusal(settle, rules, [highest + 100, 0, -100, lowest]).cause == "score_impossible"


@pytest.mark.parametrize("name", [variant.name for variant in VARIANTS] + ["wareme+local-yaku=on+bust=off"])
def test_no_rule_set_allows_nine_million(name):
    assert -9_000_000 < lowest_score(compose(name)) <= -96_000


def test_the_greatest_hand_paid_double_with_honba_is_a_result():
    payment = 2 * 6 * 48_000 + 8 * 300
    assert settle(compose("wareme"), [99_700 + payment, 100, 100, 100 - payment]).places[0] == 1


def test_odd_points_and_impossible_leftovers_are_refused():
    assert refusal(settle, TENHOU, [40_050, 29_950, 20_000, 10_000]).cause == "score_hundreds"
    for leftover in -400_000, 400_000:
        assert refusal(settle, TENHOU, [25_000 - leftover // 4] * 4, leftover).cause == "leftover_impossible"


TEXTS = ["".join(parts) for parts in product(["", "Q", ";", ",", "\t", '"', "'", " ", "\n", "\u202e", "=1"], repeat=4)]


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_however_the_file_is_split(separator):
    text = write_csv([[1, typed, typed] for typed in TEXTS]).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row]
    cells += re.split("[,;\t\n]", text)
    assert [cell for cell in cells if cell.lstrip(' "').startswith("=")] == []
    assert "\u202e" not in text


def test_every_name_is_read_back_as_it_was():
    names = {tidy_name(f"{typed}x") for typed in TEXTS}
    assert [name for name in names if as_typed(as_text(name)) != name] == []
    assert as_text("Q;=1+1;") == "Q;'=1+1;"
    assert as_text("👩\u200d🚀 Smith-Jones") == "👩\u200d🚀 Smith-Jones"


@pytest.mark.parametrize(
    "typed",
    [
        "41,000 29,000 20,000 10,000",
        "410 290 200 100",
        "410,290,200,100",
        "41.0 29 20 10",
        "41,0 29,0 20,0 10,0",
        "+51.0 +9 ▲20 −40",
        "5.10E+01 9pt (20.0) 40-",
    ],
)
def test_scores_are_typed_in_any_notation(typed):
    assert settle_typed(TENHOU, typed).results == [51_000, 9000, -20_000, -40_000]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("51 9 -20 -41", "results_total"),
        ("410 290 200 101", "total_over"),
        ("16000 4000 -5000 -15000", "scores_sum_to_zero"),
        ("999 0 0 -999", "result_impossible"),
    ],
)
def test_a_wrong_total_is_told_in_the_notation_that_was_meant(typed, cause):
    assert refusal(settle_typed, TENHOU, typed).cause == cause
