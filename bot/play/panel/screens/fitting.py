"""How much fits on one line of a phone, so that nothing on a panel wraps.

Widths are in ems of a wide typeface (DejaVu Sans), on a screen of 390 px. Discord's own typefaces are narrower.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from unicodedata import category

from bot.chat.message import Button

MESSAGE = 314  # px, beside the avatar
LINE = MESSAGE / 16
SMALL_LINE = MESSAGE / 12.5
BLANK = "\u2800"  # Discord drops a line that is empty
ELLIPSIS = "…"

_LABEL = 14  # px to an em
_BUTTON_PADDING = 24
_NARROWEST_BUTTON = 48
_BUTTON_GAP = 8
_MOST_BUTTONS = 5
_BOLD = 1.16
_EMOJI = 1.38
_TIMESTAMP = 7.5  # "in 20 seconds"
_ASCII = {
    **dict.fromkeys(map(chr, range(0x21, 0x7F)), 0.63),
    **dict.fromkeys("ABCDEFGHKNOPQRSTUVXYZ", 0.72),
    **dict.fromkeys("ijlIJ'", 0.29),
    **dict.fromkeys(" .,:;/|·′", 0.33),
    **dict.fromkeys("frt!()[]-", 0.4),
    **dict.fromkeys("cszL*?«»", 0.54),
    **dict.fromkeys("w#&+<=>^~−×✓", 0.84),
    **dict.fromkeys("mMW%@", 0.98),
}
_CODE = r"<:\w+:\d+>|<t:\d+:\w>"
_PIECES = re.compile(rf"({_CODE})|(\*\*)|\\?(.)")
_UNSPACED = "\u2e80-\u9fff\uff00-\uffef"  # Chinese and Japanese, which break anywhere
_CLOSING = "[、。，：；！？）」”]*(?:\\*\\*(?= |$))?"
_WORDS = re.compile(rf" *(?:`[^`]*`|{_CODE}|(?:\*\*)?[{_UNSPACED}]{_CLOSING}|[^ {_UNSPACED}]+?(?=<:|$|[ {_UNSPACED}]))")


@lru_cache(1 << 12)
def _advance(character: str) -> float:
    if character in _ASCII:
        return _ASCII[character]
    if category(character) in ("Mn", "Cf"):
        return 0
    if category(character) == "So":
        return _EMOJI
    return 0.75 if character < "\u0530" else 1.0


@lru_cache(1 << 12)
def width_of(text: str, *, bold: bool = False) -> float:
    """Of Discord's markup, as it is shown."""
    width = 0.0
    for code, stars, character in _PIECES.findall(text):
        if stars:
            bold = not bold
        elif code:
            width += _EMOJI if code[1] == ":" else _TIMESTAMP
        elif bold and character < "\u2e80":
            width += _advance(character) * _BOLD
        else:
            width += _advance(character)
    return width


def shortened(words: str, room: float) -> str:
    """For text without markup."""
    if sum(map(_advance, words)) <= room:
        return words
    room -= _advance(ELLIPSIS)
    kept = ""
    for character in words:
        room -= _advance(character)
        if room < 0:
            break
        kept += character
    return kept.rstrip() + ELLIPSIS


def wrapped(text: str, room: float, most: int | None = None) -> list[str]:
    """Lines that each fit, with their bold closed. What does not fit in `most` lines gives way to an ellipsis."""
    if width_of(text) <= room:
        return [text] if text else []
    lines: list[str] = []
    line = ""
    for word in _WORDS.findall(text):
        is_last = len(lines) + 1 == most
        if not line or width_of(line + word + ELLIPSIS * is_last) <= room:
            line += word
            continue
        is_bold = line.count("**") % 2 == 1
        closed = f"{line}**" if is_bold else line
        if is_last:
            return [*lines, closed + ELLIPSIS]
        lines.append(closed)
        line = f"{'**' * is_bold}{word.lstrip()}".removeprefix("****")
    return [*lines, line]


def first_that_fits(versions: Iterable[str], room: float) -> str:
    """The versions are ever shorter. If none fits, the last is cut."""
    text = ""
    for text in versions:
        if width_of(text) <= room:
            return text
    return "".join(wrapped(text, room, most=1))


def packed(items: Iterable[str], room: float, between: str = " · ") -> list[str]:
    """As many to a line as fit, with none broken."""
    lines: list[str] = []
    left = 0.0
    for item in items:
        needed = width_of(between) + width_of(item)
        if lines and needed <= left:
            lines[-1] += between + item
            left -= needed
        else:
            lines.append(item)
            left = room - width_of(item)
    return lines


def fits_a_row(buttons: Sequence[Button], spare: float = 0) -> bool:
    """`spare` is in px."""
    width = sum(_button_width(button.label, bool(button.emoji)) + _BUTTON_GAP for button in buttons) - _BUTTON_GAP
    return len(buttons) <= _MOST_BUTTONS and width + spare <= MESSAGE


@lru_cache(1 << 10)
def _button_width(label: str, has_emoji: bool) -> float:
    ems = width_of(label.replace("*", r"\*"), bold=True) + _EMOJI * has_emoji
    return max(_NARROWEST_BUTTON, ems * _LABEL + _BUTTON_PADDING)
