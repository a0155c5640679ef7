"""Every word that the bot says, from one TOML file a language."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files
from string import Formatter
from typing import Any

from babel import Locale

DEFAULT_LANGUAGE = "en"
AUTOMATIC = "auto"  # in a menu of languages, Discord's own
_MOST_LANGUAGES = 24
_PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")  # in CLDR's order


@dataclass(frozen=True, eq=False)
class Words:
    """One language. `say("lobby.full", seats=4)` fills a message in.

    `{count} {count:game|games}` chooses a form by the number. It lists one form for each of the language's plural
    categories in CLDR: two in English, and four in Russian. A form may hold the number: `{count:a game|{count} games}`.
    """

    language: str
    messages: Mapping[str, str]

    def __call__(self, key: str, /, **values: object) -> str:
        message = self.messages[key]
        if "{" not in message:
            return message
        if "|" in message:
            return _plural_formatter(self.language).vformat(message, (), values)
        return message.format(**values)

    def __reduce__(self) -> tuple[object, ...]:
        """It is pickled by name, since every process has the catalogues."""
        return words, (self.language,)


class _PluralFormatter(Formatter):
    def __init__(self, language: str) -> None:
        self._category_of = Locale.parse(language, sep="-").plural_form
        self._categories = [each for each in _PLURAL_CATEGORIES if each in self._category_of.tags or each == "other"]
        self._form = lru_cache(1024)(self._choose)

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" not in format_spec:
            return format(value, format_spec)
        return self._form(str(value), format_spec)

    def _choose(self, value: str, format_spec: str) -> str:
        forms = dict(zip(self._categories, format_spec.split("|"), strict=True))
        number = Decimal(value.replace(",", ""))  # it may have been written out already, as in "1,000"
        return forms[self._category_of(number)]


_plural_formatter = cache(_PluralFormatter)  # a language's rules take megabytes, so they are read only if it has forms


def in_english(message: str, /, **values: object) -> str:
    """For what only a host reads, which is in no catalogue."""
    return _plural_formatter("en").vformat(message, (), values)


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")


@cache
def languages() -> dict[str, Words]:
    """Each file is named for its Discord locale, such as `ja.toml` or `pt-BR.toml`."""
    found = {file.name.removesuffix(".toml"): file for file in files("bot").joinpath("locales").iterdir()}
    return {name: Words(name, dict(_flatten(tomllib.loads(found[name].read_text("utf-8"))))) for name in sorted(found)}


def words(locale: str) -> Words:
    """The language for a Discord locale such as `ja` or `en-GB`."""
    known = languages()
    return known.get(locale) or known.get(locale.partition("-")[0]) or known[DEFAULT_LANGUAGE]


def language_names() -> dict[str, str]:
    """Each in its own language, and as many as fit a menu beside "automatic"."""
    return {code: say("language.name") for code, say in list(languages().items())[:_MOST_LANGUAGES]}
