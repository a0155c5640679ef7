"""Rule sets' names and mixes, as people type them."""

import ast

import pytest

from bot.base.catalogue import words
from engine.errors import InputError
from engine.variants import VARIANTS
from engine.variants.mix import can_mix, completions, compose
from tests.engine.situations import ROOT

NAMES = [variant.name for variant in VARIANTS]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Maru-Jan ", "marujan"),
        ("MAHJONG SOUL", "majsoul"),
        ("Wareme + Dorara", "wareme+dorara"),
        ("ｗａｒｅｍｅ＋ｄｏｒａｒａ", "wareme+dorara"),
        ("wareme, dorara", "wareme+dorara"),
        ("割れ目　＋　ドラさんモード", "wareme+dorara"),
        ("われめ、どらさん", "wareme+dorara"),
        ("ｻﾝﾏ", "sanma"),
        ("四麻+闇夜の戦", "marujan+darkness"),
        ("修羅の戦＋明鏡の戦 (asura+clairvoyance)", "asura+clairvoyance"),
        ("三麻+割れ目+幻界の戦", "sanma+wareme+dreamland"),
    ],
)
def test_names_as_typed(typed, name):
    assert compose(typed).name == name


@pytest.mark.parametrize("language", ["en-US", "ja"])
def test_every_name_that_the_bot_shows_can_be_typed(language):
    assert [compose(words(language)(f"rule_set.{name}.name")).name for name in NAMES] == NAMES


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("Marjan", "marujan"),
        ("tenho", "tenhou"),
        ("blood", "bloodshed"),
        ("soul", "majsoul"),
        ("wareme+Clairvoyence", "clairvoyance"),
        ("修羅の戦い", "asura"),
        ("闇", "darkness"),
        ("🀄", "marujan"),
    ],
)
def test_an_unknown_name_is_quoted_as_typed_with_the_nearest(typed, nearest):
    with pytest.raises(InputError, match=f"the nearest is {nearest}") as refusal:
        compose(typed)
    assert refusal.value.details == {"text": typed.split("+")[-1], "nearest": nearest}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "rules_empty"),
        ("wareme+", "rules_empty"),
        ("a" * 601, "rules_too_long"),
        ("wareme+割れ目", "mix_twice"),
        ("tenhou+majsoul", "mix_bases"),
        ("darkness+marujan", "mix_base_first"),
        ("darkness+clairvoyance", "mix_sight"),
        ("bloodshed+asura", "mix_play_on"),
        ("sanma+bloodshed", "mix_tiles"),
        ("bloodshed+dorara", "mix_dora"),
        ("bloodshed+dreamland", "mix_riichi"),
    ],
)
def test_a_refusal_has_its_reason(typed, cause):
    with pytest.raises(InputError) as refusal:
        compose(typed)
    assert refusal.value.cause == cause


def test_a_mix_stands_on_the_first_base_and_takes_only_what_later_names_change():
    first, second = compose("wareme+dorara"), compose("dorara+wareme")
    assert (first.chips, first.start, first.length) == (True, 35_000, "south")
    assert (second.chips, second.start, second.length) == (False, 35_000, "south")
    assert compose("bloodshed+wareme").length == "east"


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", NAMES),
        ("D", ["dorara", "darkness", "dreamland"]),
        ("ドラ", ["dorara"]),
        ("soul", ["majsoul", "majsoul3", "majsoul+sanma"]),
        ("waremi", ["wareme"]),
        ("割れ目＋do", ["wareme+dorara", "wareme+dorara+sanma"]),
        ("bloodshed+", ["bloodshed+wareme", "bloodshed+clairvoyance", "bloodshed+darkness"]),
    ],
)
def test_completions_begin_with_the_likeliest_and_can_all_be_played(typed, first):
    offered = completions(typed)
    assert offered[: len(first)] == first
    assert all(can_mix(name.split("+")) for name in offered)


@pytest.mark.parametrize("typed", ["darkness+clairv", "nothing+", "???"])
def test_nothing_completes_a_name_that_cannot_be_played(typed):
    assert completions(typed) == []


def test_no_code_outside_the_variants_tests_a_rule_sets_name():
    """`tenhou` is a yaku too, so the names are looked for only where something is compared."""
    found = []
    for path in (path for package in ("engine", "render", "bot") for path in (ROOT / package).rglob("*.py")):
        if path.parent == ROOT / "engine/variants":
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            method = getattr(getattr(node, "func", None), "attr", "")
            compares = isinstance(node, ast.Compare | ast.MatchValue) or method in ("startswith", "endswith")
            if compares and any(isinstance(part, ast.Constant) and part.value in NAMES for part in ast.walk(node)):
                found.append(f"{path.relative_to(ROOT)}:{node.lineno}")
    assert found == []


def test_a_rule_set_in_use_stays_the_same_however_many_others_are_made():
    held = compose("sanma")
    for start in range(300):
        compose(f"marujan+start={20_000 + 100 * (start % 50)}+red={start // 50 % 2 * 3}" + " " * (start // 100))
    assert compose("sanma") is compose("Sanma", held.length) is held
