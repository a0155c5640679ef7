"""The rule sets that a server has saved under names of its own (H3)."""

import hashlib
from dataclasses import replace
from typing import NamedTuple

from bot.base.errors import RefusalError
from bot.base.store.choices import ServerSettings
from bot.base.store.database import Database
from engine.club.names import folded
from engine.rules import Length, Rules
from engine.variants.mix import compose


class Timing(NamedTuple):
    clock: str
    pauses: bool


class SavedRules(NamedTuple):
    """What is None follows the server's default."""

    name: str
    rules: str
    length: str | None = None
    clock: str | None = None
    pauses: bool | None = None

    @property
    def key(self) -> str:
        """A menu's value for it: folding can make a name longer than a value may be."""
        return hashlib.sha256(folded(self.name).encode()).hexdigest()[:16]

    def rule_set(self, server: ServerSettings) -> Rules:
        return at_usual_length(self.rules, self.length or server.length)

    def timing(self, server: ServerSettings) -> Timing:
        return Timing(self.clock or server.clock, server.pauses if self.pauses is None else self.pauses)

    def as_default(self, server: ServerSettings) -> ServerSettings:
        """The server's settings with these for its defaults. A rule set's own length is imposed on no other."""
        length = server.length
        if self.length:
            length = "" if self.length == compose(self.rules).length else self.length
        clock, pauses = self.timing(server)
        return replace(server, rules=self.rules, length=length, clock=clock, pauses=pauses)

    def is_default(self, server: ServerSettings) -> bool:
        usual = at_usual_length(server.rules, server.length)
        is_same_game = (self.rules, self.rule_set(server).length) == (usual.name, usual.length)
        return is_same_game and self.timing(server) == (server.clock, server.pauses)


def at_usual_length(name: str, length: str) -> Rules:
    """At their own, if they have no game of that length or it is empty."""
    rules = compose(name)
    return compose(name, Length(length)) if length in rules.lengths else rules


async def of_server(database: Database, guild_id: int) -> list[SavedRules]:
    query = "SELECT name, rules, length, clock, pauses FROM saved_rules WHERE guild_id = ? ORDER BY folded"
    return [
        SavedRules(name, rules, length, clock, None if pauses is None else bool(pauses))
        for name, rules, length, clock, pauses in await database.read(query, guild_id)
    ]


def name_for(saved: list[SavedRules], rules: Rules) -> str:
    """The server's own name for these rules, at this length if it has several. Empty if it has none."""
    alike = [each for each in saved if each.rules == rules.name]
    alike.sort(key=lambda each: each.length != rules.length)
    return alike[0].name if alike else ""


def named(saved: list[SavedRules], name: str) -> SavedRules | None:
    return next((each for each in saved if folded(each.name) == folded(name)), None)


def with_key(saved: list[SavedRules], key: str) -> SavedRules:
    for each in saved:
        if each.key == key:
            return each
    raise RefusalError("saved_gone")


async def save(database: Database, guild_id: int, saved: SavedRules) -> None:
    await database.write("REPLACE INTO saved_rules VALUES (?, ?, ?, ?, ?, ?, ?)", guild_id, folded(saved.name), *saved)


async def delete(database: Database, guild_id: int, name: str) -> None:
    await database.write("DELETE FROM saved_rules WHERE guild_id = ? AND folded = ?", guild_id, folded(name))
