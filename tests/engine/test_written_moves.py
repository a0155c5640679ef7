"""The ways in which a situation's tiles and moves may be written."""

import pytest

from engine.errors import InputError
from engine.records.ruling import Playout
from engine.records.situation import read_situation
from tests.engine.players.positions import position

HANDS = {0: "1111m234p567p99s1z", 1: "234567m23p22678s", 2: "444z345678s1266z"}


@pytest.mark.parametrize(
    ("draws", "short", "long"),
    [
        ("4p", ["0 discard 4p", "1 ron"], ["0 discard 4p", "1 ron 4p"]),
        ("9m 1p", ["0 discard 9m", "1 tsumo"], ["0 discard 9m", "1 tsumo 1p"]),
        ("4p", ["0 discard 4p", "1 chi 23p"], ["0 discard 4p", "1 chi 2p, 3p, 4p"]),
        ("6z", ["0 discard 6z", "2 pon 66z"], ["0 discard 6z", "2 pon 666z"]),
        ("4z", ["0 discard 4z", "2 kan"], ["0 discard 4z", "2 kan 4444z"]),
        ("9m", ["0 closed-kan 1m"], ["0 closed-kan 1111m"]),
    ],
)
def test_a_move_may_name_the_tiles_that_go_without_saying(draws, short, long):
    assert position(HANDS, draws, long).events == position(HANDS, draws, short).events


def test_a_win_on_another_tile_is_refused_with_the_right_one():
    with pytest.raises(InputError, match="the ron is on 4p, not 1p"):
        position(HANDS, "4p", ["0 discard 4p", "1 ron 1p"])


def test_commas_between_tiles_are_spaces():
    text = """
    hands = ["147m, 258p, 369s, 1234z", "23467m23455p234s", "147m268p369s1234z", "158m369p147s2567z"]
    draws = "9m, 9p，9s、8s"
    moves = ["0 discard 9m"]
    """
    assert "1 discard 9p" in Playout(read_situation(text)).ruling()["offered"]
