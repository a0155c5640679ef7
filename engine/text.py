"""Names that come from outside, made safe to show."""

import unicodedata

JOINERS = "\u200c\u200d"  # invisible, but part of emoji and of some scripts
_FLAG_LETTERS = range(0xE0020, 0xE0080)  # these spell the flags of Scotland and Wales
_UNSEEN = ("Cc", "Cf", "Cs", "Zl", "Zp")  # controls, marks of direction, halves of characters and line ends


def on_one_line(text: str) -> str:
    """Without what could hide or reorder the text around it. An emoji newer than this Python is kept."""
    return "".join(map(_shown, text)).strip()


def _shown(character: str) -> str:
    if character in JOINERS or ord(character) in _FLAG_LETTERS or unicodedata.category(character) not in _UNSEEN:
        return character
    return " " if character.isspace() else ""
