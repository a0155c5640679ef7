"""From a typed rule string such as `wareme+dorara` or `majsoul+red=0` to a rule set."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from itertools import combinations
from random import Random
from weakref import WeakValueDictionary

from engine.errors import InputError
from engine.rules import Length, Rules
from engine.text import fold
from engine.variants import DEFAULT_RULES, VARIANTS
from engine.variants.names import find_option, find_variant, options_like, variants_like, words_of
from engine.variants.option import HouseOption
from engine.variants.options import OPTION_NAMED, OPTIONS, options_for
from engine.variants.packing import unpacked
from engine.variants.variant import COMMON, Variant

MAX_NAME = 600  # room for a mix with every option


def parts_of(name: str) -> list[Variant]:
    """The variants that a rule string lists, or an error that says why they cannot be played."""
    parts = [find_variant(word) for word in _words(name) if "=" not in word] or [find_variant(DEFAULT_RULES)]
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


def settings_of(name: str) -> dict[HouseOption, str]:
    """The options that a rule string lists, with their values as typed. Of two values the later wins (H1)."""
    pairs = (word.split("=", 1) for word in _words(name) if "=" in word)
    return {find_option(option): value for option, value in pairs}


def base_name(name: str) -> str:
    """A rule string without its options."""
    return "+".join(part.name for part in parts_of(name))


def _words(name: str) -> list[str]:
    if len(name) > MAX_NAME:
        raise InputError(f"a rule set's name takes at most {MAX_NAME} characters", "rules_too_long", limit=MAX_NAME)
    return words_of(unpacked(name))


# Rule sets are equal only to themselves, so there is one of each for as long as anything holds it.
_in_use: WeakValueDictionary[tuple[str, Length, tuple[str, ...]], Rules] = WeakValueDictionary()


@lru_cache(256)
def compose(name: str = DEFAULT_RULES, length: Length | None = None, cards: tuple[str, ...] = ()) -> Rules:
    """A mix stands on its first name's base. Each name changes it in turn, then the options, then the cards."""
    rules = _composed(name, length, cards)
    return _in_use.setdefault((rules.name, rules.length, rules.cards), rules)


def _composed(name: str, length: Length | None, cards: tuple[str, ...]) -> Rules:
    parts = parts_of(name)
    rules = COMMON
    for variant in [parts[0].base, *parts] if parts[0].base else parts:
        rules = variant.change(rules)
    rules = replace(rules, name="+".join(part.name for part in parts), length=length or rules.length, cards=cards)
    if rules.length not in rules.lengths:
        raise InputError(f"{rules.name} has no {length} game", "no_such_length", first=rules.name)
    return _with_cards(_with_options(rules, settings_of(name)))


def _with_options(rules: Rules, settings: Mapping[HouseOption, str]) -> Rules:
    """The name gains only the options that change something, in the table's order, so like rules have one name."""
    words = [rules.name]
    for option in OPTIONS:
        if option not in settings:
            continue
        value = option.parse(rules, settings[option])
        changed = option.change(rules, value)
        if any(getattr(changed, each.name) != getattr(rules, each.name) for each in fields(Rules)):
            words.append(f"{option.name}={value}")
            rules = changed
    return replace(rules, name="+".join(words))


def with_option(rules: Rules, option: HouseOption, typed: str) -> Rules:
    """One change in an editor. A target that a new start has passed rises with it."""
    value = option.parse(replace(rules, name=base_name(rules.name)), typed)
    settings = settings_of(rules.name) | {option: value}
    if option is OPTION_NAMED["start"] and int(value) > rules.target:
        settings.pop(OPTION_NAMED["target"], None)
    words = [base_name(rules.name), *(f"{each.name}={text}" for each, text in settings.items())]
    return compose("+".join(words), rules.length, rules.cards)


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
    return _playable(names) is not None


def _playable(words: Sequence[str]) -> Rules | None:
    try:
        return compose("+".join(words))
    except InputError:
        return None


def completions(typed: str) -> list[str]:
    """Playable rule strings that go on from what was typed, the likeliest first. Some may need to be `packed`."""
    *chosen, last = words_of(typed[:MAX_NAME])
    if chosen and not can_mix(chosen):
        return []
    found = (_playable([*chosen, *ending]) for ending in _endings(chosen, last))
    return list(dict.fromkeys(rules.name for rules in found if rules))


def _endings(chosen: Sequence[str], last: str) -> Iterator[list[str]]:
    """Words that could stand in place of the last, unfinished one."""
    rules = compose("+".join(chosen) or DEFAULT_RULES)
    name, equals, value = last.partition("=")
    if equals:
        for option in options_like(name)[:1] or options_like(name, nearly=True)[:1]:
            yield [f"{option.name}={value}"]
            begun = [each for each in option.values(rules) if each.startswith(fold(value))]
            offered = begun if begun and value else _other_values(option, rules)
            yield from ([f"{option.name}={each}"] for each in offered)
        return
    variants = variants_like(name)
    options = options_like(name) if chosen or not variants else []
    if not variants and not options:
        variants = variants_like(name, nearly=True)
        options = options_like(name, nearly=True) if chosen else []
    yield from ([variant.name] for variant in variants)
    if name:
        yield from ([variant.name, other.name] for variant in variants for other in VARIANTS)
    for option in options:
        if option in options_for(rules):
            values = _other_values(option, rules)
            yield from ([f"{option.name}={each}"] for each in (values if name else values[:1]))


def _other_values(option: HouseOption, rules: Rules) -> list[str]:
    return [value for value in option.values(rules) if value != option.read(rules)]
