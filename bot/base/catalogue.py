"""Every word that the bot says, from one TOML file a language."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

DEFAULT_LANGUAGE = "en"
AUTOMATIC = "auto"  # in a menu of languages, Discord's own
_MOST_LANGUAGES = 24


@dataclass(frozen=True, eq=False)
class Words:
    """One language. `say("lobby.full", seats=4)` fills a message in."""

    language: str
    messages: Mapping[str, str]

    def __call__(self, key: str, /, **values: object) -> str:
        return self.messages[key].format(**values)

    def __reduce__(self) -> tuple[object, ...]:
        """It is pickled by name, since every process has the catalogues."""
        return words, (self.language,)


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
