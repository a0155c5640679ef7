"""Checks that a picture's parts fit, and keep apart."""

from itertools import combinations

import pytest

from bot.base.catalogue import languages
from render.drawing.text import ELLIPSIS, drawable_name, undrawable
from render.table.hand import draw_hand
from render.table.overhead import draw_table
from tests.render.positions import CROWDED_PLATES, PLATES

each_language = pytest.mark.parametrize("language", languages())


SMALLEST_TEXT = 22  # 8 pixels on a phone


NAMES = [drawable_name(plate.name, plate.username) for plate in (*CROWDED_PLATES, *PLATES)]


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def within(a, b):
    return b.x <= a.x and b.y <= a.y and a.right <= b.right and a.bottom <= b.bottom


def assert_tidy(canvas):
    for label, box in canvas.marks:
        assert within(box, canvas.box), f"{label!r} leaves the picture"
        assert all(within(box, panel) for panel in canvas.panels if overlap(box, panel)), (
            f"{label!r} at {box} straddles"
        )
        if isinstance(label, str) and label.endswith(ELLIPSIS):
            assert any(len(label) > 1 and name.startswith(label[:-1]) for name in NAMES), f"{label!r} is cut short"
    for text, size in canvas.lines:
        assert not undrawable(text), f"{text!r} has a character that no font has"
        assert size >= SMALLEST_TEXT, f"{text!r} is too small to read"
    for (first, a), (second, b) in combinations(canvas.marks, 2):
        assert not overlap(a, b), f"{first!r} at {a} overlaps {second!r} at {b}"
    for a, b in combinations(canvas.panels, 2):
        assert not overlap(a, b) or within(b, a), f"panels {a} and {b} overlap"


def assert_all_tidy(view, words):
    assert_tidy(draw_table(view, words))
    assert_tidy(draw_hand(view, words, picked=view.me.hand[:1]))
    assert_tidy(draw_hand(view, words, with_table=False))
