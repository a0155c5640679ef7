"""From a typed name such as `wareme+dorara` to a rule set."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from random import Random

from engine.errors import InputError
from engine.rules import Length, Rules
from engine.variants import DEFAULT_RULES, VARIANTS
from engine.variants.variant import COMMON, Variant

MAX_NAME = 100
_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)}


def _words(text: str) -> list[str]:
    """A suggestion pasted whole, such as `割れ目 (wareme)`, is read by the name in its brackets."""
    text = unicodedata.normalize("NFKC", text).strip()
    bracketed = re.search(r"\(([^()]+)\)$", text)
    return [word.strip() for word in re.split("[+,、]", bracketed[1] if bracketed else text)]


def _key(word: str) -> str:
    return re.sub(r"[\s_-]", "", word.lower()).translate(_HIRAGANA)


_BY_NAME = {_key(name): variant for variant in VARIANTS for name in (variant.name, *variant.aliases)}


def parts_of(name: str) -> list[Variant]:
    """The variants that a name lists, or an error that says why they cannot be played."""
    if len(name) > MAX_NAME:
        raise InputError(f"a rule set's name takes at most {MAX_NAME} characters", "rules_too_long", limit=MAX_NAME)
    parts = [_find(word) for word in _words(name)]
    for first, second in combinations(parts, 2):
        names = {"first": first.name, "second": second.name}
        if first is second:
            raise InputError(f"{first.name} is named twice", "mix_twice", **names)
        if not first.base and not second.base:
            raise InputError(f"{first.name} and {second.name} are both bases: choose one", "mix_bases", **names)
        if shared := sorted(first.claims & second.claims):
            message = f"{first.name} and {second.name} cannot be mixed: they disagree about {shared[0]}"
            raise InputError(message, f"mix_{shared[0].replace('-', '_')}", **names)
        if not second.base:
            raise InputError(f"{second.name} is a base: name it first", "mix_base_first", **names)
    return parts


def _find(word: str) -> Variant:
    if not (key := _key(word)):
        raise InputError("a rule set's name is missing", "rules_empty")
    if key not in _BY_NAME:
        nearest = next(iter(_like(key)), DEFAULT_RULES)
        message = f"no rule set is called {word!r}: the nearest is {nearest}"
        raise InputError(message, "rules_unknown", text=word, nearest=nearest)
    return _BY_NAME[key]


def _like(key: str) -> list[str]:
    """The rule sets whose names begin with this, or else hold it, or else are spelled nearly so."""
    names = [name for name in _BY_NAME if name.startswith(key)] or [name for name in _BY_NAME if key in name]
    names = names or difflib.get_close_matches(key, _BY_NAME, cutoff=0.4)
    return list(dict.fromkeys(_BY_NAME[name].name for name in names))


@lru_cache(256)
def compose(name: str = DEFAULT_RULES, length: Length | None = None, cards: tuple[str, ...] = ()) -> Rules:
    """A mix stands on its first name's base, and each name then changes it in turn."""
    parts = parts_of(name)
    rules = COMMON
    for variant in [parts[0].base, *parts] if parts[0].base else parts:
        rules = variant.change(rules)
    rules = replace(rules, name="+".join(part.name for part in parts), length=length or rules.length, cards=cards)
    if rules.length not in rules.lengths:
        raise InputError(f"{rules.name} has no {length} game", "no_such_length", first=rules.name)
    return _with_cards(rules)


def _with_cards(rules: Rules) -> Rules:
    """In the decks' order, however the cards are listed."""
    for card in rules.cards:
        if not any(card in deck for deck in rules.decks.values()):
            known = ", ".join(name for deck in rules.decks.values() for name in deck)
            raise InputError(f"{rules.name} has no card {card[:30]!r}" + (known and f": its cards are {known}"))
    for group, deck in rules.decks.items():
        drawn = [card for card in rules.cards if card in deck]
        if len(drawn) > 1:
            raise InputError(f"{drawn[0]} and {drawn[1]} are both {group} cards: choose one")
        if drawn:
            rules = deck[drawn[0]](rules)
    return rules


def with_cards_drawn(rules: Rules, chance: Random) -> Rules:
    """R1. A rule set with no cards comes back as it is."""
    return compose(rules.name, rules.length, tuple(chance.choice(list(deck)) for deck in rules.decks.values()))


def can_mix(names: Sequence[str]) -> bool:
    try:
        parts_of("+".join(names))
    except InputError:
        return False
    return True


def completions(typed: str) -> list[str]:
    """Playable names that go on from what was typed: single sets first, then mixes."""
    *chosen, last = map(_key, _words(typed[:MAX_NAME]))
    if chosen and not can_mix(chosen):
        return []
    stem = [_BY_NAME[word].name for word in chosen]
    heads = [[*stem, name] for name in _like(last)]
    mixes = [[*head, variant.name] for head in heads for variant in VARIANTS]
    return ["+".join(names) for names in heads + mixes if can_mix(names)]
