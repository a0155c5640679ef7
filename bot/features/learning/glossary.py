"""Finding a yaku, or any other word that the bot uses, by what someone typed in any language."""

import difflib
import re
from collections.abc import Iterator, Mapping
from dataclasses import fields
from functools import cache
from typing import NamedTuple

from bot.base.catalogue import Words, languages
from bot.base.store.choices import Preferences
from bot.features.learning.terms import TOPICS
from engine.calculator.circumstances import SPELLINGS
from engine.calculator.examples import EXAMPLES, NAGASHI
from engine.text import as_hiragana, fold
from engine.variants import VARIANTS
from engine.variants.dreamland import DECKS
from engine.variants.options import OPTIONS

SHORTEST_PART = 3  # Latin letters
NEAR_ENOUGH = 0.7
LONGEST_WORD = 100  # what follows is not looked at
_FULL_NAMES = {  # of yaku that the catalogue shortens
    "sanshoku": "sanshoku doujun",
    "ittsu": "ikkitsuukan",
    "toitoi": "toitoihou",
    "chanta": "chantaiyao",
    "junchan": "junchan taiyao",
    "haitei": "haitei raoyue",
    "houtei": "houtei raoyui",
}
_TOLD_ELSEWHERE = {"red", "ippatsu", "renhou", "nagashi", "aborts", "repeat"}  # options that a term or a yaku covers


class Definition(NamedTuple):
    names: list[str]  # the first heads it
    meaning: str


class Index:
    """Keys, each with its spellings in every language."""

    def __init__(self, spellings: Mapping[str, list[str]]) -> None:
        self.spellings = {key: set(map(_folded, names)) for key, names in spellings.items()}
        self._tails = {key: {tail for name in names for tail in _tails(name)} for key, names in spellings.items()}

    def exactly(self, typed: str) -> list[str]:
        """An English plural counts as its singular."""
        wanted = _folded(typed)
        found = self._having({wanted})
        return found or self._having({wanted.removesuffix("s"), f"{wanted}s"} if wanted else set())

    def holding(self, typed: str) -> list[str]:
        wanted = _folded(typed)
        return [key for key, names in self.spellings.items() if any(wanted in name for name in names)]

    def partly(self, typed: str) -> list[str]:
        """Latin letters must begin a word: inside one they turn up by chance, as "ron" does in "honroutou"."""
        wanted = _folded(typed)
        if not wanted.isascii():
            return self.holding(typed)
        if len(wanted) < SHORTEST_PART:
            return []
        return [key for key, tails in self._tails.items() if any(tail.startswith(wanted) for tail in tails)]

    def with_namesakes(self, keys: list[str]) -> list[str]:
        """Then any that share a name with the first, as chiitoitsu and Bloodshed's seven pairs do."""
        return [*keys, *self._having(self.spellings[keys[0]])]

    def nearest(self, typed: str) -> tuple[float, str]:
        """How alike, from 0 to 1, and the key; or no key, if none is near enough."""
        wanted = _folded(typed)
        keys = {name: key for key, names in reversed(self.spellings.items()) for name in names}
        for name in difflib.get_close_matches(wanted, keys, 1, NEAR_ENOUGH):
            return difflib.SequenceMatcher(None, wanted, name).ratio(), keys[name]
        return 0, ""

    def _having(self, wanted: set[str]) -> list[str]:
        return [key for key, names in self.spellings.items() if names & wanted]


def _folded(text: str) -> str:
    return re.sub(r"\W|_", "", as_hiragana(fold(text[:LONGEST_WORD]))).replace("么", "幺")


def _tails(name: str) -> list[str]:
    """The name from each of its words on."""
    return [_folded(name[word.start() :]) for word in re.finditer(r"\w+", name)]


def yaku_label(name: str, say: Words) -> str:
    return say("sheet.noted", text=say(f"yaku.{name}"), note=say(f"yaku_alias.{name}"))


@cache
def yaku_index() -> Index:
    spoken = {each.value: spellings.split("|") for each, spellings in SPELLINGS.items()}
    spoken["menzen-tsumo"] = spoken["tsumo"]
    found = {name: [name, _FULL_NAMES.get(name, name), *spoken.get(name, ())] for name in (*EXAMPLES, NAGASHI.name)}
    for say in languages().values():
        for name, spellings in found.items():
            spellings += say(f"yaku.{name}"), say(f"yaku_alias.{name}"), yaku_label(name, say)
    return Index(found)


@cache
def word_index() -> Index:
    found: dict[str, list[str]] = {}
    for say in languages().values():
        for key, definition in definitions(say).items():
            found.setdefault(key, [key.rpartition("/")[2]] if "/" in key else []).extend(definition.names)
    return Index(found)


@cache
def definitions(say: Words) -> dict[str, Definition]:
    comma = say("describe.comma")
    terms = (term for terms in TOPICS.values() for term in terms)
    own = {term: Definition(say(f"word.{term}.names").split(comma), say(f"word.{term}.means")) for term in terms}
    return own | dict(_borrowed(say, covered={*own, *_TOLD_ELSEWHERE}))


def _borrowed(say: Words, covered: set[str]) -> Iterator[tuple[str, Definition]]:
    """Rule sets, options, cards and switches already have a sentence each."""
    for name in (variant.name for variant in VARIANTS):
        yield f"rules/{name}", Definition([say(f"rule_set.{name}.name")], say(f"rule_set.{name}.summary"))
    for name in (option.name for option in OPTIONS if option.name not in covered):
        meaning = say("glossary.option", about=say(f"house.about.{name}"))
        yield f"option/{name}", Definition([say(f"house.name.{name}")], meaning)
    for name in (card for deck in DECKS.values() for card in deck):
        meaning = say("glossary.dreamland", effect=say(f"card.{name}.effect"))
        yield f"card/{name}", Definition([say(f"card.{name}.name")], meaning)
    for name in ("table", *(each.name for each in fields(Preferences) if each.type is bool)):
        meaning = say("glossary.switch", about=say(f"settings.about.{name}"))
        yield f"switch/{name}", Definition([say(f"switch.{name}")], meaning)
