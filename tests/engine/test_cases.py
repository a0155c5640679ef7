"""Every situation in tests/cases gets its expected ruling, and together they cover the rulebook."""

import re
import tomllib

import pytest

from engine.records.ruling import differences
from engine.variants import VARIANTS
from engine.variants.mix import compose
from tests.engine.situations import CASES, ROOT, played, situation

RULE_ID = r"\b[A-Z]\d\d?\b"


def about(name):
    return tomllib.loads(CASES[name].read_text(encoding="utf-8"))["about"]


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    expect = situation(name).expect
    assert expect
    assert list(differences(expect, played(name).ruling())) == []


def test_each_case_has_its_own_name():
    assert len(CASES) == len(list((ROOT / "tests/cases").rglob("*.toml")))


def test_every_rule_has_a_case_and_every_case_a_rule():
    """What a ruling does not report, such as the final results, has a test named after its rule in test_games.py."""
    rulebook = (ROOT / "docs/players/rules.md").read_text(encoding="utf-8")
    rules = set(re.findall(r"^(?:- \*\*|\| )([A-Z]\d\d?)\b", rulebook, re.MULTILINE))
    games = (ROOT / "tests/engine/test_games.py").read_text(encoding="utf-8")
    tested = {rule.upper() for rule in re.findall(r"def test_([a-z]\d+)_", games)}
    assert rules == tested | {re.match(RULE_ID, about(name))[0] for name in CASES}


def test_every_rule_set_has_a_case():
    assert {variant.name for variant in VARIANTS} <= {situation(name).rules.name for name in CASES}


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_every_yaku_and_pattern_is_scored_in_a_case(variant):
    rules, scored = compose(variant.name), set()
    for game in (played(name).game for name in CASES):
        if game.rules.value is rules.value:
            scored |= {item.name for win in game.state.wins for item in win.score.yaku}
    assert {yaku.name for yaku in (*rules.yaku, *rules.yakuman)} - scored == set()


def test_every_card_has_a_case():
    cards = {card for variant in VARIANTS for deck in compose(variant.name).decks.values() for card in deck}
    assert cards == {card for name in CASES for card in situation(name).rules.cards if card in about(name)}
