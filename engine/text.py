"""Text that comes from outside, made fit to compare or safe to show."""

import unicodedata

JOINERS = "\u200c\u200d"  # invisible, but part of emoji and of some scripts
_FLAG_LETTERS = range(0xE0020, 0xE0080)  # these spell the flags of Scotland and Wales
_UNSEEN = ("Cc", "Cf", "Cs", "Zl", "Zp")  # controls, marks of direction, halves of characters and line ends
_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)}


def usual_width(text: str) -> str:
    """With full-width letters, half-width kana and the like in their usual forms.

    Limit the text's length first: stacked accents take the square of their number.
    """
    return unicodedata.normalize("NFKC", text)


def fold(text: str) -> str:
    """Without letter case, odd widths and stray spaces. Stored keys are made with it, so its output must not change."""
    return " ".join(usual_width(text).casefold().split())


def as_hiragana(text: str) -> str:
    return text.translate(_HIRAGANA)


def on_one_line(text: str) -> str:
    """Without what could hide or reorder the text around it. An emoji newer than this Python is kept."""
    return "".join(map(_shown, text)).strip()


def _shown(character: str) -> str:
    if character in JOINERS or ord(character) in _FLAG_LETTERS or unicodedata.category(character) not in _UNSEEN:
        return character
    return " " if character.isspace() else ""
