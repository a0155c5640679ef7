"""`kawa verify`, on honest records and on every kind of spoilt one."""

import hashlib
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli import main
from engine.errors import InputError
from engine.records.record import MAX_RECORD, checksum, write_record
from engine.records.verify import verify
from engine.tiles import parse
from engine.variants import VARIANTS
from tests.engine.records.games import recorded

TEXT, DIGEST = write_record(recorded())
LINES = TEXT.splitlines()
quickly = settings(derandomize=True, database=None, deadline=None, max_examples=120)


@pytest.fixture
def run(tmp_path, capsys):
    def run(content):
        path = tmp_path / "game.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            return main(["verify", str(path)]), capsys.readouterr().out
        except SystemExit as stop:
            out, error = capsys.readouterr()
            assert not out and error.count("\n") == 1 and "game.jsonl" in error
            return stop.code, error

    return run


def forged(change):
    """With the checksum made again, as a careful cheat would."""
    lines = [json.loads(line) for line in LINES[:-1]]
    change(lines)
    return "\n".join(map(json.dumps, [*lines, {"checksum": checksum(lines)}]))


@pytest.mark.parametrize(
    "name",
    [
        *(variant.name for variant in VARIANTS),
        "asura+clairvoyance",
        "sanma+darkness",
        "tenhou3+uma=30/0/-30+red=0+local-yaku=on",
    ],
)
def test_a_record_reads_back_as_it_was_written(name):
    record = recorded(name)
    text, digest = write_record(record)
    assert text.isascii()
    assert verify(text) == (record, digest, "")


def test_each_hand_of_a_long_game_is_listed_and_can_be_hashed_by_hand(run):
    text, digest = write_record(recorded("tenhou", "east"))
    status, said = run(text)
    deals = [line for line in map(json.loads, text.splitlines()) if "sealed" in line]
    assert status == 0 and digest in said and len(deals) >= 4
    hashes = [hashlib.sha256(deal["sealed"].encode()).hexdigest() for deal in deals]
    assert [line.split()[-1] for line in said.splitlines()[1 : len(deals) + 1]] == hashes


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.rstrip(),
        "\n" + TEXT.replace("\n", " \t\n\n"),
        "\n".join(json.dumps(json.loads(line), ensure_ascii=False, sort_keys=True) for line in LINES),
    ],
    ids=["notepad", "carriage-returns", "no-last-line-end", "blank-lines", "rewritten"],
)
def test_a_record_verifies_as_people_save_it(run, saved):
    status, said = run(saved)
    assert status == 0 and DIGEST in said


def swap_draws(lines):
    wall = lines[1]["events"][0]["wall"]
    wall["draws"] = " ".join(reversed(wall["draws"].split()))


def raise_score(lines):
    lines[-1]["events"][-1]["standings"][0]["score"] += 1000


SPOILT = {
    "empty": (" \n", "is empty"),
    "prose": ("hello\nthere", "line 1: not JSON"),
    "utf-16": (TEXT.encode("utf-16"), "save it as UTF-8"),
    "oversized": (TEXT + " " * MAX_RECORD, "at most 4,000,000 characters"),
    "nested": ("[" * 100_000, "line 1: a value is too long or too deeply nested"),
    "mjai": ('{"type": "start_game"}', "line 1: this is not a Kawa record (an mjai log"),
    "newer": ('{"format": "kawa-record", "version": 2}\nanything', "line 1: written by a newer Kawa (version 2;"),
    "cut-in-a-line": ("\n".join(LINES[:30])[:-9], "line 30: the record is cut off"),
    "cut-after-a-line": ("\n".join(LINES[:30]), "line 30: the record is cut off here, before the end of the game"),
    "no-checksum": ("\n".join(LINES[:-1]), "cut off here, before its checksum"),
    "doubled": (TEXT + TEXT, f"line {len(LINES) + 1}: nothing may follow"),
    "renamed": (TEXT.replace("Aki", "Ben"), f"line {len(LINES)}: the checksum does not match"),
    "ended-early": (forged(list.pop), "the record ends before the game does"),
    "played-on": (forged(lambda lines: lines.append(lines[2])), "only the checksum may follow"),
    "other-rules": (forged(lambda lines: lines[0].update(rules="dorara")), "line 2 (hand 1, the deal): event 1"),
    "other-wall": (forged(swap_draws), "line 2 (hand 1, the deal): the wall does not match its commitment"),
    "other-text": (forged(lambda lines: lines[1].update(sealed="x")), "line 2 (hand 1, the deal): 'sealed'"),
    "no-deal": (forged(lambda lines: lines.pop(1)), "line 2 (hand 1, the deal): a hand must begin with its wall"),
    "no-move": (forged(lambda lines: lines.pop(2)), "line 3 (hand 1, move 1)"),
    "false-win": (forged(lambda lines: lines[2].update(answers={"0": "tsumo"})), "move 1): '0 tsumo' is not offered"),
    "other-score": (forged(raise_score), "the record has GameEnded.standings.0.score = "),
    "no-such-tile": (forged(lambda lines: lines[2]["events"][0].update(tile="8z")), "move 1): event 1 cannot be read"),
    "smuggled": (forged(lambda lines: lines[2].update(commitment="0")), "line 3 (hand 1, move 1): this line must"),
}


@pytest.mark.parametrize("name", SPOILT)
def test_a_spoilt_record_is_refused_with_the_place(run, name):
    content, expected = SPOILT[name]
    status, said = run(content)
    assert status == 2 and expected in said


@pytest.mark.parametrize(
    ("rig", "expected"),
    [
        (lambda wall: replace(wall, ura=parse("77777z")), "not a true set of tiles: too many 7z; too few"),
        (lambda wall: replace(wall, live=10), "not laid out as marujan"),
        (lambda wall: replace(wall, dice=(0, 7)), "dice or direction cannot occur"),
        (lambda wall: replace(wall, salt=""), "salt must be"),
    ],
)
def test_a_false_wall_is_refused_though_it_was_sealed_and_played_honestly(run, rig, expected):
    status, said = run(write_record(recorded(rig=rig))[0])
    assert status == 2 and "line 2 (hand 1, the deal)" in said and expected in said


def assert_refused_or_unchanged(text):
    try:
        digest = verify(text).checksum
    except InputError as error:
        assert str(error).startswith(("line ", "is empty")) and len(str(error)) < 400
    else:
        assert digest == DIGEST


@quickly
@given(st.integers(0, len(TEXT)), st.integers(0, 40), st.text('{}[]",:.-0159emz\\ \n\x00é', max_size=4))
def test_no_edit_of_the_text_crashes_or_passes(place, cut, inserted):
    assert_refused_or_unchanged(TEXT[:place] + inserted + TEXT[place + cut :])


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "1m", "\ud800", "x" * 999])
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.just("type"), inner), max_leaves=3)


@settings(quickly, max_examples=300)
@given(st.sampled_from([0, 1, 2, 3, -2, -1]), st.lists(st.integers(0, 20), min_size=1, max_size=6), VALUES)
def test_no_value_in_any_field_crashes_or_passes(line, path, value):
    lines = LINES.copy()
    inner = fields = json.loads(lines[line])
    for turn in path:
        if isinstance(inner, list | dict) and inner:
            holder, key = inner, (list(inner) if isinstance(inner, dict) else range(len(inner)))[turn % len(inner)]
            inner = holder[key]
    holder[key] = value
    lines[line] = json.dumps(fields)
    assert_refused_or_unchanged("\n".join(lines))
