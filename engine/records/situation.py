"""Reading a situation: a TOML text that sets up one hand and lists its moves."""

import difflib
import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, TypeVar

from engine.errors import InputError
from engine.play.outcomes import Direction, Round
from engine.play.wall import HAND_SIZE, INDICATORS, Wall, directions, live_tiles
from engine.records.bounds import MOST_DEPTH, MOST_DIGITS, check_bounds
from engine.rules import Length, Rules
from engine.text import fold
from engine.tiles import Tile, parse, spell
from engine.variants import DEFAULT_RULES
from engine.variants.mix import compose

MAX_SITUATION = 64 * 1024
_MOST_POINTS = 10_000_000
_MOST_DOTS = 100
_LONGEST_TEXT = 1000  # normalising stacked accents takes the square of their number
_KEYS = {"about", "expect", "rules", "length", "cards", "round", "honba", "dealer", "scores", "pot", "moves"}
_KEYS |= {"hands", "draws", "dora", "ura", "live", "dice", "direction"}
_WIDE_SPACES = str.maketrans("\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}", "  ")  # from pasting, or a Japanese keyboard
_ALSO_EXPECTED = {"scores", "pot", "dealer"}

T = TypeVar("T")
Fields = dict[str, Any]


@dataclass(frozen=True)
class Situation:
    rules: Rules
    round: Round
    scores: tuple[int, ...]
    pot: int
    wall: Wall
    moves: tuple[str, ...]
    expect: Fields


def read_situation(text: str) -> Situation:
    fields = _fields(text)
    if unknown := sorted(fields.keys() - _KEYS):
        nearest = difflib.get_close_matches(fold(unknown[0][:20]), sorted(_KEYS), 1, 0)[0]
        raise InputError(f"unknown key {unknown[0][:20]!r}: the nearest is {nearest}")
    if not isinstance(expect := fields.get("expect", {}), dict):
        raise InputError("expect must be a table, headed [expect]")
    if misplaced := sorted(expect.keys() & _KEYS - _ALSO_EXPECTED):
        raise InputError(f"{misplaced[0]} must come before [expect]")
    length = _word(fields, "length", list(Length))
    cards = tuple(re.sub("[ _]", "-", fold(card)) for card in _list(fields, "cards", str, []))
    rules = compose(_one(fields, "rules", str, DEFAULT_RULES), Length(length) if length else None, cards)
    if rules.decks and not cards:
        raise InputError(f"{rules.name} needs its cards: list them under the key cards")
    scores = _list(fields, "scores", int, [rules.start] * rules.seats)
    if len(scores) != rules.seats or max(map(abs, scores)) > _MOST_POINTS:
        raise InputError(f"scores must list {rules.seats} seats, each within {_MOST_POINTS:,}")
    pot = _number(fields, "pot", 0, _MOST_POINTS, 0)
    moves = map(_spaced, _list(fields, "moves", str, []))
    return Situation(rules, _round(fields, rules), tuple(scores), pot, _wall(fields, rules), tuple(moves), expect)


def _fields(text: str) -> Fields:
    if len(text) > MAX_SITUATION:
        raise InputError(f"a situation takes at most {MAX_SITUATION} characters")
    for place, written in enumerate(text.split("\n"), 1):  # tomllib's cost grows with the square of a key's parts
        if len(re.findall(r"\.(?!\.)", written)) > _MOST_DOTS:
            raise InputError(f"line {place} has too many dots: the limit is {_MOST_DOTS}")
    try:
        fields = tomllib.loads(text.translate(_WIDE_SPACES))
    except RecursionError:
        raise InputError(f"not TOML: a value is nested too deeply: the limit is {MOST_DEPTH} levels") from None
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"at line (\d+), column \d+\)$", str(error))
        line = " in " + repr(text.split("\n")[int(number[1]) - 1].strip()[:60]) if number else ""
        raise InputError(f"not TOML: {error!s:.200}{line}") from None
    except ValueError:
        raise InputError(f"not TOML: a number is too long: the limit is {MOST_DIGITS} digits") from None
    check_bounds(fields)
    for key in sorted(fields.keys() & _KEYS - {"about"}):
        texts = fields[key] if isinstance(fields[key], list) else [fields[key]]
        if any(isinstance(each, str) and len(each) > _LONGEST_TEXT for each in texts):
            raise InputError(f"{key}: a text takes at most {_LONGEST_TEXT} characters")
    return fields


def _round(fields: Fields, rules: Rules) -> Round:
    text = _one(fields, "round", str, "E1")
    winds = "esw" if Length.SOUTH in rules.lengths else "e"
    if not (found := re.fullmatch(rf"([{winds}]) ?([1-{rules.seats}])", fold(text))):
        raise InputError(f"round is {text[:20]!r}, not one of E1 to {winds[-1].upper()}{rules.seats}")
    number = int(found[2])
    dealer = _number(fields, "dealer", 0, rules.seats - 1, number - 1)
    return Round(winds.index(found[1]), number, _number(fields, "honba", 0, 999, 0), dealer)


def _wall(fields: Fields, rules: Rules) -> Wall:
    hands = [_tiles(rules, "hands", text) for text in _list(fields, "hands", str, [])]
    if len(hands) != rules.seats:
        raise InputError(f"hands must list {rules.seats} seats, not {len(hands)}")
    for seat, hand in enumerate(hands):
        if len(hand) != HAND_SIZE:
            raise InputError(f"seat {seat} has {len(hand)} tiles, not {HAND_SIZE}")
    draws, dora, ura = (_tiles(rules, key, _one(fields, key, str, "")) for key in ("draws", "dora", "ura"))
    full = live_tiles(rules)
    shown = INDICATORS if rules.dead_wall else 0
    stacks = rules.dead_wall // 2  # a list may go on to indicators that must never be turned
    for key, tiles, most in ("draws", draws, full), ("dora", dora, stacks), ("ura", ura, stacks):
        if len(tiles) > most:
            raise InputError(f"{key} lists {len(tiles)} tiles, and {rules.name} has room for {most}")
    stock = Counter(rules.tiles)
    listed = Counter(tile for tiles in (*hands, draws, dora, ura) for tile in tiles)
    for tile in listed - stock:
        raise InputError(f"{spell([tile])} is listed {listed[tile]} times, and {rules.name} has {stock[tile]}")
    unlisted = list((stock - listed).elements())
    Random(0).shuffle(unlisted)
    rest = iter(unlisted)
    dice = _number(fields, "dice", 2, 12, 2)
    return Wall(
        hands=tuple(tuple(sorted(hand)) for hand in hands),
        draws=(*draws, *islice(rest, full - len(draws))),
        replacements=(),
        indicators=(*dora, *islice(rest, max(0, shown - len(dora)))),
        ura=(*ura, *islice(rest, max(0, shown - len(ura)))),
        live=_number(fields, "live", 1, full, full),
        dice=(dice // 2, dice - dice // 2),
        direction=Direction(_word(fields, "direction", directions(rules)) or Direction.RIGHT),
    )


def _spaced(text: str) -> str:
    """Tiles may be set apart by more than spaces."""
    return " ".join(re.sub("[,、;・/]", " ", fold(text)).split())


def _tiles(rules: Rules, key: str, text: str) -> tuple[Tile, ...]:
    try:
        return tuple(map(rules.own, parse(_spaced(text))))
    except InputError as error:
        raise InputError(f"{key}: {error}") from None


def _one(fields: Fields, key: str, kind: type[T], default: T) -> T:
    value = fields.get(key, default)
    if type(value) is not kind:
        raise InputError(f"{key} must be {'text in quotes' if kind is str else 'a whole number'}")
    return value


def _list(fields: Fields, key: str, kind: type[T], default: list[T]) -> list[T]:
    values = fields.get(key, default)
    if not isinstance(values, list) or any(type(value) is not kind for value in values):
        raise InputError(f"{key} must be a list of {'texts in quotes' if kind is str else 'whole numbers'}")
    return values


def _number(fields: Fields, key: str, least: int, most: int, default: int) -> int:
    if not least <= (value := _one(fields, key, int, default)) <= most:
        raise InputError(f"{key} must be from {least} to {most}")
    return value


def _word(fields: Fields, key: str, choices: list[Any]) -> str:
    if (word := fold(_one(fields, key, str, ""))) and word not in choices:
        raise InputError(f"{key} is {word[:20]!r}, not one of {', '.join(choices)}")
    return word
