"""Names that people type: of guests, teams, leagues and saved rules."""

from engine.errors import InputError
from engine.text import JOINERS, fold, on_one_line

LONGEST_NAME = 32
LONGEST_TEXT = 100  # of a name, a score or a date: normalising stacked accents takes the square of their number


def folded(name: str) -> str:
    """Letter case, width and spaces do not tell names apart, and neither does anything past `LONGEST_TEXT`."""
    start = " ".join(name.split())[:LONGEST_TEXT]
    return fold(start).replace(" ", "")


def visible_text(typed: str) -> str:
    """On one line, with nothing that could hide or reorder the text around it."""
    if not typed.isprintable():
        typed = on_one_line(typed)
    return " ".join(typed.split()).strip(f" {JOINERS}")


def tidy_name(typed: str) -> str:
    name = visible_text(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"{name[:40]!r} cannot be a name", "name_length", typed=name[:40], limit=LONGEST_NAME)
    return name
