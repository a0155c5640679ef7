"""The situation format and `kawa referee`."""

import json
import os
import re
import sys

import pytest

from bot.cli import main
from engine.errors import InputError
from engine.records.ruling import Playout, differences
from engine.records.situation import MAX_SITUATION, read_situation
from tests.engine.situations import HANDS, ROOT, play, toml

RON = {"rules": "majsoul", "draws": "8m", "moves": ["0 discard 8m", "1 ron"]}


def verbs(*moves, rules="majsoul"):
    """What is open after these moves, without the tiles."""
    offered = play(rules=rules, draws="8m 9p", moves=moves).ruling()["offered"]
    return ", ".join(dict.fromkeys(" ".join(move.split()[:2]) for move in offered))


def test_defaults():
    ruling = play().ruling()
    assert len(ruling.pop("offered")) >= 13
    assert ruling == {
        "scores": [25_000] * 4,
        "pot": 0,
        "chips": [0] * 4,
        "wins": [],
        "next": "playing",
        "results": [],
        "dealer": 0,
        "indicators": 1,
        "shown": [""] * 4,
    }


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([], "1 ron, 1 chi, 1 pass, 2 pon, 2 pass"),
        (["1 pass"], "1 discard, 1 riichi"),
        (["pass"], "1 discard, 1 riichi"),
        (["pass", "pass"], "1 discard, 1 riichi"),
        (["2 pon 88m"], "2 discard"),
        (["1 chi 67m", "2 pon 88m"], "2 discard"),
        (["1 chi 67m", "pass"], "1 discard"),
        (["2 pon 88m", "1 ron"], ""),
        (["1 ron", "pass"], ""),
        (["1 discard 9p"], "2 discard"),
    ],
)
def test_answers_to_a_discard_are_taken_together(moves, expected):
    assert verbs("0 discard 8m", *moves) == expected


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([], "1 reveal, 1 pass, 2 reveal, 2 pass, 3 reveal, 3 pass"),
        (["2 reveal"], "0 lock, 0 pass"),
        (["2 reveal", "0 pass"], "1 ron, 1 chi, 1 pass, 2 pon, 2 pass"),
        (["2 reveal", "2 pon 88m"], "2 discard, 2 dark"),
        (["2 reveal", "pass"], "1 discard, 1 riichi, 1 dark, 1 dark-riichi"),
        (["2 reveal", "0 lock"], "1 discard, 1 riichi, 1 dark, 1 dark-riichi"),
    ],
)
def test_a_move_that_is_no_answer_is_tried_on_what_comes_next(moves, expected):
    assert verbs("0 dark 8m", *moves, rules="darkness") == expected


def test_offered_tiles_sort_red_first_and_opaque_last():
    assert (
        "1 pon 05p"
        in play(hands=[HANDS[0], "23467m05p225677s", *HANDS[2:]], draws="5p", moves=["0 discard 5p"]).ruling()[
            "offered"
        ]
    )
    hands = [HANDS[0], HANDS[1], "18*8m269p369s1234z", HANDS[3]]
    ruling = play(rules="clairvoyance", hands=hands, dora="9p", draws="8m", moves=["0 discard 8m"]).ruling()
    assert "2 pon 88*m" in ruling["offered"]


def test_more_indicators_may_be_listed_than_are_ever_turned():
    assert play(rules="dorara", dora="1z 2z 3z 4z 5z 6z 7z", ura="1199p118s").ruling()["indicators"] == 3


@pytest.mark.parametrize(
    "typed",
    [
        {"rules": " MajSoul "},
        {"rules": "雀魂", "length": "EAST", "round": "e 1"},
        {"draws": "８ｍ", "moves": ["０　ＤＩＳＣＡＲＤ　８Ｍ", "  1   Ron "]},
        {"hands": ["147M 258P 369S 東南西北", "76432萬 543筒 76522索", *HANDS[2:]]},
        {"rules": "dreamland", "cards": ["Price of Love", "LONG_NIGHT", "glitter"]},
    ],
)
def test_typed_forms_read_like_the_clean_one(typed):
    assert play(**RON | typed).ruling() == play(**RON).ruling()


@pytest.mark.parametrize("space", ["\N{NO-BREAK SPACE}", "\N{IDEOGRAPHIC SPACE}"])
def test_other_spaces_read_like_plain_ones(space):
    assert read_situation(toml(**RON).replace(" ", space)) == read_situation(toml(**RON))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"hand": []}, "unknown key 'hand': the nearest is hands"),
        ({"hands": None}, "hands must list 4 seats, not 0"),
        ({"hands": ["123m", *HANDS[1:]]}, "seat 0 has 3 tiles, not 13"),
        ({"hands": "123m"}, "hands must be a list of texts"),
        ({"draws": "888m"}, "8m is listed 5 times, and marujan has 4"),
        ({"draws": "5p5p"}, "5p is listed 4 times, and marujan has 3"),
        ({"draws": "1*m"}, "1*m is listed 1 times, and marujan has 0"),
        ({"draws": "8z"}, "draws: there is no tile 8z"),
        ({"draws": "12"}, "draws: cannot read '12' as tiles"),
        ({"dora": "12345678s"}, "dora lists 8 tiles, and marujan has room for 7"),
        ({"rules": "marjan"}, "the nearest is marujan"),
        ({"rules": "bloodshed", "length": "south"}, "bloodshed has no south game"),
        ({"rules": "bloodshed", "round": "S1"}, "not one of E1 to E4"),
        ({"rules": "sanma", "round": "E4"}, "not one of E1 to W3"),
        ({"rules": "dreamland"}, "dreamland needs its cards"),
        ({"rules": "dreamland", "cards": ["gliter"]}, "no card 'gliter': its cards are discipline, "),
        ({"rules": "dreamland", "cards": ["forfeit", "freebie"]}, "forfeit and freebie are both dealer cards"),
        ({"cards": ["glitter"]}, "marujan has no card 'glitter'"),
        ({"length": "west"}, "length is 'west', not one of hand, east, south"),
        ({"direction": "up"}, "direction is 'up', not one of right, across, left"),
        ({"scores": [1, 2, 3]}, "scores must list 4 seats"),
        ({"honba": "1"}, "honba must be a whole number"),
        ({"honba": True}, "honba must be a whole number"),
        ({"pot": -1}, "pot must be from 0"),
        ({"dealer": 4}, "dealer must be from 0 to 3"),
        ({"live": 71}, "live must be from 1 to 70"),
        ({"dice": 13}, "dice must be from 2 to 12"),
        ({"expect": 1}, "expect must be a table"),
        ({"moves": ["discard 1m"]}, "move 1, 'discard 1m': a move begins with a seat from 0 to 3"),
        ({"moves": ["0 throw 1m"]}, "'throw' is not a verb"),
        ({"moves": ["0 void z"]}, "void takes a suit"),
        ({"moves": ["1 pass"]}, "move 1, '1 pass': it is not offered"),
        ({"draws": "9m", "moves": ["0 discard 2m"]}, "seat 0 is to discard, holding 1479m258p369s1234z"),
        (RON | {"moves": ["0 discard 8m", "3 ron"]}, "move 2, '3 ron': it is not offered"),
        (RON | {"moves": [*RON["moves"], "1 discard 2m"]}, "it is not offered: the hand is over"),
    ],
)
def test_a_mistake_is_named(keys, message):
    with pytest.raises(InputError, match=re.escape(message)):
        play(**keys)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (toml() + '[expect]\nmoves = ["0 tsumo"]', "moves must come before [expect]"),
        ("rules = marujan", "not TOML"),
        ("pot = 0\nrules = “tenhou”\n", "(at line 2, column 9) in 'rules = “tenhou”'"),
        ("a = " + "[" * 5000, "not TOML"),
        ("#" * (MAX_SITUATION + 1), "takes at most"),
    ],
    ids=["key under expect", "no quotes", "curly quotes", "deep", "long"],
)
def test_a_broken_file_is_named(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_situation(text)


@pytest.mark.parametrize(
    ("expect", "found"),
    [
        ({"wins": [{"han": 2}], "next": "E2-0", "not_offered": ["1 ron"]}, []),
        ({"wins": [{"seat": 1, "fu": 40}]}, ["wins is [{'seat': 1, 'han': 2, 'fu': 30}], not [{'seat': 1, 'fu': 40}]"]),
        ({"wins": []}, ["wins is [{'seat': 1, 'han': 2, 'fu': 30}], not []"]),
        ({"pot": 1000, "offered": ["1 ron"]}, ["pot is 0, not 1000", "'1 ron' is not offered"]),
        ({"score": []}, ["a ruling has no 'score'"]),
    ],
)
def test_differences_from_what_was_expected(expect, found):
    assert list(differences(expect, play(**RON).ruling())) == found


def test_an_expected_move_may_stop_after_its_verb_but_not_inside_a_word():
    ruling = play(rules="darkness").ruling()
    expect = {"offered": ["0 dark", "0 dark 1m", "0 dar"], "not_offered": ["0 discard"]}
    assert list(differences(expect, ruling)) == ["'0 dar' is not offered", "'0 discard' is offered"]


def test_referee_prints_a_line_a_file_and_says_where_one_expected_otherwise(tmp_path, capsys):
    clean, windows = tmp_path / "clean.toml", tmp_path / "windows.toml"
    clean.write_text(toml(**RON))
    windows.write_text(toml(**RON) + "[expect]\npot = 1000\n", encoding="utf-8-sig", newline="\r\n")
    assert main(["referee", str(clean), str(windows)]) == 0
    out, err = capsys.readouterr()
    assert [json.loads(line)["scores"] for line in out.splitlines()] == [[23_000, 27_000, 25_000, 25_000]] * 2
    assert err == f"{windows}: not as expected: pot is 0, not 1000\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(toml(moves=["0 tsumo"]).encode(), "'0 tsumo'"), (toml().encode("utf-16"), "UTF-8"), (None, "cannot be read")],
    ids=["move", "encoding", "missing"],
)
def test_referee_exits_2_with_one_line(tmp_path, capsys, content, cause):
    path = tmp_path / "wrong.toml"
    if content:
        path.write_bytes(content)
    with pytest.raises(SystemExit, match="2"):
        main(["referee", str(path)])
    (line,) = capsys.readouterr().err.splitlines()
    assert str(path) in line and cause in line


def test_a_command_ends_quietly_when_its_reader_has_left(tmp_path, capsys, monkeypatch):
    (file := tmp_path / "deal.toml").write_text(toml())
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert main(["referee", str(file)]) == 141
    assert capsys.readouterr().err == ""


def test_the_example_in_the_manual_gives_the_output_shown():
    page = (ROOT / "docs/contributors/situations.md").read_text(encoding="utf-8")
    text, output = (re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("toml", "json"))
    situation = read_situation(text)
    assert Playout(situation).ruling() == json.loads(output)
    assert list(differences(situation.expect, json.loads(output))) == []
