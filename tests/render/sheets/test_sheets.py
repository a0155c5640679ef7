"""The pictures that teach are tidy, and their alt text is whole."""

import pytest

from bot.base.catalogue import languages, words
from bot.features.learning.screens.yaku import pages_of
from bot.play.captions import rules_title
from bot.play.describe.rules import figures, marked
from bot.play.describe.sheets import sheet_alt, sheet_text
from engine.calculator.answer import solve
from engine.calculator.problem import pose
from engine.variants.mix import compose
from render.drawing.text import USUAL_FORMS
from render.sheets.blocks import Sheet
from render.sheets.drawing import draw_sheet
from render.sheets.lessons import LESSONS
from render.sheets.rules import rules_sheet
from render.sheets.score import score_sheet
from render.sheets.yaku import yaku_sheet
from render.tiles.sprites import Look
from tests.render.positions import RULE_SETS
from tests.render.tidiness import assert_tidy

LONGEST_MIX = "majsoul+sanma+wareme+asura+dorara+clairvoyance+dreamland"
CROWDED = {"dora": "11p22p8s", "ura": "1234m9s", "honba": 99, "seat": 0}
HANDS = [
    ("wareme", "234m 406p 667788s 55m", {"how": "double riichi ippatsu haitei wareme", **CROWDED}),
    ("marujan", "55z", {"melds": "1111z 2222z 3333z 4444z", "how": "rinshan"}),
    ("marujan", "55z", {"melds": "(1111z) (2222z) (3333z) (4444z)", "how": "riichi tsumo"}),
    ("marujan", "23s 55z 1s", {"melds": "(1111m) (9999p) 7777z"}),
    ("marujan", "19m 19p 19s 1234567z", {}),
    ("marujan", "2223456777s 234s", {"how": "riichi", "dora": "14s"}),
    ("marujan", "147m 258p 369s 1234z", {}),
    ("marujan", "147m 258p 369s 12345z", {}),
    ("marujan", "567p 789s 44s 13s [2222s]", {}),
    (LONGEST_MIX, "123p 567p 789s 44z 23s 1s", {"how": "tsumo"}),
]


@pytest.fixture(params=languages())
def say(request):
    return words(request.param)


def assert_whole(sheet, say):
    assert_tidy(draw_sheet(sheet, indices=Look.INDEXED, forms=USUAL_FORMS))
    assert sheet_alt(sheet, say) in (sheet_text(sheet, say), sheet_text(sheet, say, terse=True))


def test_lessons(say):
    for name, sections in LESSONS.items():
        if sections:
            assert_whole(Sheet(say(f"lesson.title.{name}"), "8 / 8", sections(say)), say)


def test_yaku(say):
    for name in "marujan", "bloodshed":
        for entries in pages_of(compose(name)):
            assert_whole(yaku_sheet(entries, say("yaku_list.title", page=12, pages=12), name, say), say)


def test_rule_sets(say):
    for rules in map(compose, [*RULE_SETS, LONGEST_MIX, "bloodshed+clairvoyance"]):
        numbers = [(say(f"rule.figure.{name}"), text) for name, text in marked(figures(rules, say), rules, say)]
        assert_whole(rules_sheet(rules, rules_title(rules.name, say), numbers, say), say)


def test_scores(say):
    for name, hand, options in HANDS:
        problem = pose(compose(name), hand, **options)
        assert_whole(score_sheet(problem, solve(problem), rules_title(name, say), say), say)
