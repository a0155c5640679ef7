"""The situations in tests/cases, and a way to make small ones."""

import json
from functools import cache
from pathlib import Path

from engine.records.ruling import Playout
from engine.records.situation import read_situation

ROOT = Path(__file__).parents[2]
CASES = {path.stem: path for path in sorted((ROOT / "tests/cases").rglob("*.toml"))}

# Seat 1 waits on 5m and 8m with pinfu and tanyao, and seat 2 can pon 8m.
HANDS = ["147m258p369s1234z", "23467m345p22567s", "188m269p369s1234z", "159m369p147s2567z"]


def toml(**keys):
    keys = {"hands": HANDS, "dora": "1z"} | keys
    return "".join(
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items() if value is not None
    )


def play(**keys):
    return Playout(read_situation(toml(**keys)))


def situation(name):
    return read_situation(CASES[name].read_text(encoding="utf-8"))


@cache
def played(name):
    return Playout(situation(name))
