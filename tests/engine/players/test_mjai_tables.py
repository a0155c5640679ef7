"""`kawa mjai` at tables whose rules are not the ones that it assumes."""

import io
import json

import pytest

from bot.cli import main

HIDDEN = ["?"] * 13
DEAL = {"type": "start_kyoku", "bakaze": "E", "kyoku": 1, "honba": 0, "kyotaku": 0, "oya": 0, "dora_marker": "1s"}


@pytest.fixture
def answer(monkeypatch, capsys):
    def run(fives, drawn, *, start=None, others=3, options=(), **deal):
        hand = [*fives, "1p", "2p", "3p", "8p", "9p", "3s", "4s", "E", "E", "C"]
        events = [
            {"type": "start_game", "id": 0} | (start or {}),
            DEAL | {"tehais": [hand, *[HIDDEN] * others]} | deal,
            {"type": "tsumo", "actor": 0, "pai": drawn},
        ]
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(map(json.dumps, events)).encode())))
        try:
            main(["mjai", *options])
        except SystemExit:
            return capsys.readouterr().err
        return json.loads(capsys.readouterr().out.splitlines()[-1])["type"]

    return run


@pytest.mark.parametrize("level", ["easy", "normal", "strong", "expert"])
def test_the_fives_are_as_red_as_the_table_shows(answer, level):
    for fives, drawn, start, rules in (
        (["5p"] * 3, "5p", {"aka_flag": False}, "tenhou"),
        (["5p"] * 3, "5p", {}, "tenhou"),
        (["5pr", "5pr", "5p"], "5p", {"aka_flag": True, "kyoku_first": 4}, "tenhou"),
        (["5p"] * 3, "0p", {}, "wrc"),
    ):
        assert answer(fives, drawn, start=start, options=["--level", level, "--rules", rules]) in ("dahai", "ankan")


def test_a_fifth_five_is_still_refused(answer):
    assert "one 5pr too many" in answer(["5p"] * 3, "5pr", dora_marker="5p")


def test_a_table_of_three_needs_no_flag(answer):
    fives = ["5p"] * 3
    assert answer(fives, "N", others=2) == "nukidora"
    assert answer(fives, "N", scores=[35000, 35000, 35000, 0]) == "nukidora"
    assert answer(fives, "N", scores=[25000] * 4) == "dahai"
    assert "takes a list of 4" in answer(fives, "N", others=2, options=["--rules", "majsoul"])
