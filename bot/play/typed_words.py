"""The engine reads a few languages' names for rules and tiles. This puts every other catalogue's into its words."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from bot.base.catalogue import Words, languages
from engine.calculator.circumstances import Circumstance
from engine.calculator.tokens import MAX_TEXT, PULLED, tokens
from engine.club.names import folded
from engine.errors import InputError
from engine.variants import VARIANTS
from engine.variants.mix import MAX_NAME, can_mix
from engine.variants.names import options_like, variants_like, words_of
from engine.variants.options import OPTIONS

_HONOURS = "東南西北白發中"
_SUITS = {"m": "萬", "p": "筒", "s": "索"}  # a Latin letter could run into the next word
_CALLS = {"chi": "chi", "pon": "pon", "kan": "kan", "added-kan": "kan", "closed-kan": "ankan"}
_YAKU = {Circumstance.TSUMO: "menzen-tsumo"}  # the others have their yaku's name, or no yaku


@cache
def shown_rule_sets() -> dict[str, str]:
    """From each folded name that Kawa shows to the rule set's own."""
    said = languages().values()
    return {folded(say(f"rule_set.{each.name}.name")): each.name for say in said for each in VARIANTS}


@cache
def _shown_options() -> dict[str, str]:
    return {folded(say(f"house.name.{each.name}")): each.name for say in languages().values() for each in OPTIONS}


@cache
def _shown_values(option: str) -> dict[str, str]:
    stems = "house.switch.", f"house.choice.{option}."
    messages = (pair for say in languages().values() for pair in say.messages.items())
    return {folded(text): key.rpartition(".")[2] for key, text in messages if key.startswith(stems)}


def _meanings(word: str, shown: dict[str, str]) -> list[str]:
    """The one with that name. For a word unlike any that the engine knows, those whose names hold it."""
    if (key := folded(word)) in shown:
        return [shown[key]]
    if variants_like(word) or options_like(word):
        return []
    return list(dict.fromkeys(name for text, name in shown.items() if key in text))


def _rule_word(word: str) -> str:
    name, equals, value = word.partition("=")
    if not equals:
        meant = _meanings(word, _shown_options() | shown_rule_sets())
        if len(meant) > 1:
            meant = _meanings(word, shown_rule_sets())
        return meant[0] if len(meant) == 1 and not can_mix([word]) else word
    meant = _meanings(name, _shown_options())
    option = meant[0] if len(meant) == 1 else name
    return f"{option}={_shown_values(option).get(folded(value), value)}"


def rule_string(typed: str) -> str:
    """`작혼+적도라=없음` is `majsoul+red=0`."""
    if len(typed) > MAX_NAME:
        return typed
    written = words_of(typed)
    read = list(map(_rule_word, written))
    return typed if read == written else "+".join(read)


def unfinished_rule_strings(typed: str) -> list[str]:
    """One for each thing that the last word may be the start of."""
    *chosen, last = words_of(typed[:MAX_NAME])
    meant = _meanings(last, shown_rule_sets()) + _meanings(last, _shown_options())
    return ["+".join([*map(_rule_word, chosen), word]) for word in meant or [_rule_word(last)]]


def _tile_words(say: Words) -> Iterator[tuple[str, str, str]]:
    """A word, the engine's spelling of it, and a text in which it can stand for {}."""
    for rank, honour in enumerate(_HONOURS, 1):
        yield say(f"tile.short_honour.{rank}"), honour, "{}"
        yield say(f"tile.honour.{rank}"), honour, "{}"
    for letter, suit in _SUITS.items():
        yield say(f"tile.short_suited.{letter}", rank=""), suit, "1{}"
        yield say(f"suit.{letter}"), suit, "1{}"
    yield say("tile.short_finish.red", tile=""), "赤", "{}5m"
    for call, spelling in _CALLS.items():
        yield say(f"verb.{call}"), f" {spelling} ", "{}"
        yield say(f"describe.meld.{call}"), f" {spelling} ", "{}"
    yield say("verb.pull"), f" {PULLED} ", "{}"
    for each in Circumstance:
        spelling = " wareme " if each is Circumstance.BROKEN_WALL else f" {each} "
        yield say(f"circumstance.{each}"), spelling, "{}"
        if yaku := say.messages.get(f"yaku.{_YAKU.get(each, each)}"):
            yield yaku, spelling, "{}"
    for key, option in ("dora_source.dora", "dora"), ("dora_source.ura", "ura"), ("reason.honba", "honba"):
        yield say(key), f" {option} ", "{}"  # so that the refusal names the option where they belong


def _is_readable(text: str) -> bool:
    try:
        tokens(text)
    except InputError:
        return False
    return True


@cache
def _tile_spellings() -> tuple[re.Pattern[str], dict[str, str]]:
    """Words that the engine reads are matched too, and left alone, so that none is replaced in part."""
    words = [each for say in languages().values() for each in _tile_words(say)]
    spellings = {folded(word): spelling for word, spelling, place in words if not _is_readable(place.format(word))}
    longest_first = sorted({word for word, _, _ in words}, key=len, reverse=True)
    pattern = "|".join(" ?".join(map(re.escape, word.split())) for word in longest_first)
    return re.compile(pattern, re.IGNORECASE), spellings


def tile_notation(typed: str) -> str:
    """`123만 동동 리치` is `123萬 東東 riichi`."""
    if len(typed) > MAX_TEXT or _is_readable(typed):
        return typed
    pattern, spellings = _tile_spellings()
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    return " ".join(pattern.sub(lambda found: spellings.get(folded(found[0]), found[0]), text).split())
