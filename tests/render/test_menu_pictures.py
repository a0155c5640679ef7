"""The menu's pictures hold all their words, at a size that a phone can show."""

from itertools import combinations

import pytest

from bot.base.catalogue import languages
from render.drawing.text import ELLIPSIS
from render.menu.banner import draw_banner
from render.menu.modes import draw_modes


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("draw", [draw_banner, draw_modes])
def test_no_line_is_cut_tiny_or_on_another(draw, language):
    lines = draw(languages()[language]).lines
    assert lines
    assert [text for text, size, _ in lines if ELLIPSIS in text or size < 36] == []
    for (_, _, one), (_, _, other) in combinations(lines, 2):
        assert one.right <= other.x or other.right <= one.x or one.bottom <= other.y or other.bottom <= one.y
