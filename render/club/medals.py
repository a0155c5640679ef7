"""Round medals with a word on them: a rank, or 王."""

from functools import lru_cache

from render.drawing.canvas import Sprite, sprite_of
from render.drawing.palette import AMBER, CRIMSON, FELT_LIGHT, GLASS, GLASS_EDGE, GOLD, MIST, NIGHT, VIOLET, WHITE
from render.drawing.pen import Pen, around
from render.drawing.text import USUAL_FORMS, fitted, lettering

# The petals, rim, face and ink of each grade.
_GRADES = ((MIST, WHITE, FELT_LIGHT, WHITE), (GLASS_EDGE, GLASS, VIOLET, WHITE), (AMBER, GOLD, CRIMSON, GOLD))
TOP_GRADE = len(_GRADES) - 1


@lru_cache(maxsize=64)
def medal(words: str, grade: int, size: int, forms: str = USUAL_FORMS) -> Sprite:
    """Two words stand one above the other."""
    petals, rim, face, ink = _GRADES[grade]
    pen = Pen(100, 100, scale=size / 50)
    for x, y in around(50, 50, 41, 16):
        pen.dot(x, y, 8.6, petals)
    for radius, paint in ((43, NIGHT), (42, rim), (38.5, face)):
        pen.dot(50, 50, radius, paint)
    lines = words.split(maxsplit=1)
    layout = [(36, 40), (19, 68)] if len(lines) > 1 else [(54 if len(words) == 1 else 30, 49)]
    for line, (height, middle) in zip(lines, layout, strict=True):
        mask = lettering(*fitted(line, round(height * pen.scale), round(64 * pen.scale)), forms)
        pen.image.paste(ink, ((pen.image.width - mask.width) // 2, round(middle * pen.scale) - mask.height // 2), mask)
    return sprite_of(pen.reduced(size, size))
