"""The words of a rule string as people type them, and what each one names."""

import difflib
import re
from collections.abc import Mapping
from typing import TypeVar

from engine.errors import InputError
from engine.text import as_hiragana, fold, usual_width
from engine.variants import DEFAULT_RULES, VARIANTS
from engine.variants.option import HouseOption
from engine.variants.options import OPTIONS
from engine.variants.variant import COMMON, Variant

T = TypeVar("T")

# Inside a value a plus is a sign, and a comma between digits is a part of the number.
_JOINT = re.compile(r"(?<![=/])\+|\+(?![0-9])|(?<![0-9])[,、]|[,、](?![0-9])")


def words_of(text: str) -> list[str]:
    """A suggestion pasted whole, such as `割れ目 (wareme)`, is read by the name in its brackets."""
    text = usual_width(text).strip()
    if bracketed := re.search(r"\(([^()]+)\)$", text):
        text = bracketed[1]
    text = re.sub(r" ?([+=/]) ?", r"\1", " ".join(text.split()))
    return [word.strip() for word in _JOINT.split(text)]


def _key(word: str) -> str:
    return re.sub("[ _-]", "", as_hiragana(fold(word)))


_VARIANTS = {_key(name): variant for variant in VARIANTS for name in (variant.name, *variant.aliases)}
_OPTIONS = {_key(name): option for option in OPTIONS for name in (option.name, *option.aliases)}


def find_variant(word: str) -> Variant:
    if not (key := _key(word)):
        raise InputError("a rule set's name is missing", "rules_empty")
    if key in _VARIANTS:
        return _VARIANTS[key]
    if key in _OPTIONS:
        option = _OPTIONS[key]
        example = f"{option.name}={option.values(COMMON)[0]}"
        message = f"{option.name} needs a value, such as {example}"
        raise InputError(message, "option_bare", option=option.name, nearest=example)
    like = variants_like(word) or variants_like(word, nearly=True)
    nearest = like[0].name if like else DEFAULT_RULES
    message = f"no rule set is called {word[:100]!r}: the nearest is {nearest}"
    raise InputError(message, "rules_unknown", text=word[:100], nearest=nearest)


def find_option(word: str) -> HouseOption:
    if (key := _key(word)) in _OPTIONS:
        return _OPTIONS[key]
    nearest = (options_like(word) or options_like(word, nearly=True) or OPTIONS)[0].name
    message = f"no option is called {word[:100]!r}: the nearest is {nearest}"
    raise InputError(message, "option_unknown", text=word[:100], nearest=nearest)


def variants_like(word: str, *, nearly: bool = False) -> list[Variant]:
    return _like(_key(word), _VARIANTS, nearly=nearly)


def options_like(word: str, *, nearly: bool = False) -> list[HouseOption]:
    return _like(_key(word), _OPTIONS, nearly=nearly)


def _like(key: str, named: Mapping[str, T], *, nearly: bool) -> list[T]:
    """Those whose names begin with the key, or else hold it. With `nearly`, those that are spelled nearly so."""
    if nearly:
        names = difflib.get_close_matches(key, named, cutoff=0.4)
    else:
        names = [name for name in named if name.startswith(key)] or [name for name in named if key in name]
    return list(dict.fromkeys(named[name] for name in names))
