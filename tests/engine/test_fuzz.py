"""Whatever is typed or stored gives a result or an InputError of one line."""

import copy
import json
import tomllib
from contextlib import contextmanager

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.play.moves import Verb
from engine.records.codec import decode, encode
from engine.records.ruling import Playout, differences
from engine.records.situation import read_situation
from engine.tiles import OPAQUE, full_set, parse, spell, tile_of
from engine.variants import VARIANTS
from engine.variants.mix import completions, compose
from tests.engine.situations import CASES, toml
from tests.engine.stored_events import STORED

quickly = settings(
    max_examples=200, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


def joined(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=6).map("".join)


ANY_TEXT = st.text(st.characters(max_codepoint=0x1F0FF, codec="utf-8"), max_size=20)
TILES = joined(*"0159mpsz*# 東中萬５ｍ?\n", "123m", "7z") | ANY_TEXT
NAMES = joined(*"+++ ,()＋\n", *(name for each in VARIANTS for name in (each.name, each.aliases[0]))) | ANY_TEXT
MOVES = st.builds("{} {} {}".format, st.integers(-1, 4), st.sampled_from(Verb), TILES) | st.just("pass")
SCALARS = st.integers(-2, 80) | st.integers() | st.booleans() | st.floats(-1e6, 1e6) | TILES | NAMES | MOVES
VALUES = SCALARS | st.lists(SCALARS, max_size=5)
KEYS = "rules length round honba dealer scores pot hands draws dora ura live dice direction cards moves expect about"


@contextmanager
def result_or_clear_error():
    try:
        yield
    except InputError as error:
        assert len(str(error).splitlines()) == 1


@quickly
@given(st.lists(st.sampled_from([*full_set(), *(tile_of(kind, OPAQUE) for kind in range(34))])))
def test_tiles_read_back_as_spelled(tiles):
    assert parse(spell(tiles)) == parse(" ".join(spell(tiles).upper())) == tuple(tiles)


@quickly
@given(TILES)
def test_tiles(text):
    with result_or_clear_error():
        assert parse(spell(parse(text))) == parse(text)


@quickly
@given(NAMES)
def test_rule_names(text):
    assert all(compose(name).name == name for name in completions(text)[:25])
    with result_or_clear_error():
        assert compose(compose(text).name).name == compose(text).name


@quickly
@given(st.sampled_from(list(CASES)), st.dictionaries(st.sampled_from(KEYS.split()), VALUES, min_size=1, max_size=2))
def test_situations_with_other_values(name, changed):
    keys = tomllib.loads(CASES[name].read_text(encoding="utf-8")) | {"expect": None} | changed
    with result_or_clear_error():
        json.dumps(Playout(read_situation(toml(**keys))).ruling())


@quickly
@given(st.sampled_from(list(CASES)), st.integers(0, 200), st.integers(0, 20), ANY_TEXT | MOVES)
def test_situations_with_damaged_text(name, place, cut, put):
    text = CASES[name].read_text(encoding="utf-8")
    place = place * len(text) // 200
    with result_or_clear_error():
        damaged = read_situation(text[:place] + put + text[place + cut :])
        list(differences(damaged.expect, Playout(damaged).ruling()))


@quickly
@given(st.sampled_from(STORED), st.randoms(use_true_random=True), st.none() | VALUES | st.just({}))
def test_events(stored, chance, value):
    data = part = copy.deepcopy(stored)
    while True:
        key = chance.choice(list(part) if isinstance(part, dict) else range(len(part)))
        if not (part[key] and isinstance(part[key], dict | list) and chance.random() < 0.7):
            break
        part = part[key]
    if chance.random() < 0.2:
        del part[key]
    else:
        part[key] = value
    for damaged in data, value:
        with result_or_clear_error():
            assert decode(encode(decode(damaged))) == decode(damaged)
