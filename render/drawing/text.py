"""One line of text as a coverage mask, with a font chosen for each character."""

import re
import threading
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from engine.text import usual_width

_CJK = str(files("manimgx_fonts_cjk") / "NotoSansCJK-VF.otf.ttc")
# Its faces. They have the same characters at the same widths, each in one region's shapes: 直, 骨 and 。 differ.
HAN_FORMS = {"JP": 0, "KR": 1, "SC": 2, "TC": 3, "HK": 4}
USUAL_FORMS = "JP"
# Only scripts that need no shaping: Pillow's basic layout, the same on every system, does none.
_FONTS = (
    str(files("manimgx_fonts") / "NotoSans[wght].ttf"),
    _CJK,
    *(
        str(files("manimgx_fonts") / f"Noto{family}[wght].ttf")
        for family in ("Emoji", "SansSymbols", "SansArmenian", "SansGeorgian", "SansEthiopic")
    ),
)
_FREETYPE = threading.Lock()  # a face must not be used by two threads at once
_BOLD = 700
_LONGEST = 200  # characters; no line of any picture holds more
ELLIPSIS = "…"
# What a line may not end inside. Korean has spaces between its words; Chinese and Japanese have none.
_UNBREAKABLE = re.compile(
    r"""
    [（「『《“]*
    (?: [ァ-ヶー]{1,6}                                            # a word in katakana
      | [^\s“\u3000-\uabff\ud7b0-\uffef]+ [点點翻飜番符枚张張巡倍]?  # a spaced word, or a number with its unit
      | \S )
    [、。，：；！？）」』》”・っゃゅょ]* \s*
    """,
    re.VERBOSE,
)


@cache
def _repertoire(path: str) -> frozenset[int]:
    with TTFont(path, fontNumber=0, lazy=True) as font:
        return frozenset(font.getBestCmap())


@lru_cache(maxsize=8192)
def _font_for(character: str) -> str | None:
    return next((path for path in _FONTS if ord(character) in _repertoire(path)), None)


@lru_cache(maxsize=96)
def _font(path: str, size: int, face: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(path, size, face, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([_BOLD])
    return font


def check_fonts() -> int:
    """Opens each, and returns how many there are."""
    return len([_font(path, 32, 0) for path in _FONTS])


def undrawable(text: str) -> set[str]:
    """The characters that no font has."""
    return {character for character in text if not _font_for(character)}


@lru_cache(maxsize=2048)
def drawable_name(name: str, username: str = "") -> str:
    """The name without what cannot be drawn, or the username when that would lose letters."""
    kept = ""
    for candidate in (name, username):
        # Piled-up accents, joiners and direction marks would escape the line or show as boxes.
        plain = [c for c in usual_width(candidate) if unicodedata.category(c)[0] != "M"]
        plain = [c for c in " ".join("".join(plain).split()) if c.isprintable() and c not in "\u1160\u115f"]
        drawn = "".join(filter(_font_for, plain)).strip()
        if drawn and all(_font_for(c) for c in plain if c.isalpha()):
            return drawn
        kept = kept or drawn
    return kept or "?"


def line_height(size: int) -> int:
    return round(size * 1.24)


@lru_cache(maxsize=16384)
def _advance(character: str, size: int) -> float:
    with _FREETYPE:
        return _font(_font_for(character) or _FONTS[0], size, 0).getlength(character)


@lru_cache(maxsize=8192)
def _glyph(character: str, size: int, face: int) -> tuple[Image.Image, int]:
    """Its mask and left bearing. Glyphs are cached because scores make new lines all the time."""
    with _FREETYPE:
        font = _font(_font_for(character) or _FONTS[0], size, face)
        left, _, right, _ = map(int, font.getbbox(character, anchor="ls"))
        mask = Image.new("L", (right - left, line_height(size)))
        ImageDraw.Draw(mask).text((-left, round(size * 0.99)), character, 255, font, anchor="ls")
        return mask, left


@lru_cache(maxsize=8192)
def width_of(text: str, size: int) -> int:
    return round(sum(_advance(character, size) for character in text)) + 2


def lettering(text: str, size: int, forms: str = USUAL_FORMS) -> Image.Image:
    mask = Image.new("L", (width_of(text, size), line_height(size)))
    x = 1.0
    for character in text:
        face = HAN_FORMS.get(forms, 0) if _font_for(character) == _CJK else 0
        glyph, bearing = _glyph(character, size, face)
        mask.paste(255, (round(x) + bearing, 0), glyph)
        x += _advance(character, size)
    return mask


@lru_cache(maxsize=8192)
def fitted(text: str, size: int, room: int) -> tuple[str, int]:
    """The text and size that fit the room: down to two thirds of the size, and then cut short."""
    text = text[:_LONGEST]
    smallest = (size * 2 // 3 + 1) // 2 * 2
    wanted = width_of(text, size)
    if wanted > room:
        size = max(smallest, size * room // wanted // 2 * 2)
    while size > smallest and width_of(text, size) > room:
        size -= 2
    return shortened(text, size, room), size


@lru_cache(maxsize=2048)
def shortened(text: str, size: int, room: int) -> str:
    if width_of(text, size) <= room:
        return text
    used = width_of(ELLIPSIS, size) + 1.0
    for count, character in enumerate(text):
        used += _advance(character, size)
        if used > room:
            return text[:count].rstrip() + ELLIPSIS
    return text


def wrapped(text: str, size: int, room: int) -> list[str]:
    lines = [""]
    for piece in _UNBREAKABLE.findall(text):
        if lines[-1] and width_of((lines[-1] + piece).rstrip(), size) > room:
            lines.append("")
        lines[-1] += piece
    return [line.strip() for line in lines]
