"""Checking a slash command against those registered, as Discord's client does before it sends one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from discord import AppCommandOptionType as Option

from bot.sandbox.editing import attachment_payload
from bot.sandbox.protocol import ENTRY_POINT, Json
from bot.sandbox.wording import ClientError
from engine.text import fold

if TYPE_CHECKING:
    from bot.sandbox.person import User
    from bot.sandbox.places import Guild, TextChannel

NESTED = {Option.subcommand.value, Option.subcommand_group.value}
LARGEST = 2**53 - 1


def localized(spec: Json, key: str, locale: str) -> str:
    return str((spec.get(f"{key}_localizations") or {}).get(locale) or spec.get(key, ""))


def spellings(spec: Json) -> set[str]:
    return {fold(name) for name in (spec["name"], *(spec.get("name_localizations") or {}).values())}


@dataclass(frozen=True)
class Command:
    """Something that can be run: a command with the group and subcommand that lead to its options."""

    path: tuple[Json, ...]

    @property
    def name(self) -> str:
        return " ".join(spec["name"] for spec in self.path)

    @property
    def options(self) -> list[Json]:
        return list(self.path[-1].get("options", []))

    def title(self, locale: str) -> str:
        return " ".join(localized(spec, "name", locale) for spec in self.path)

    def begins(self, words: list[str]) -> bool:
        return len(words) >= len(self.path) and all(
            fold(word) in spellings(spec) for word, spec in zip(words, self.path, strict=False)
        )

    def allows(self, person: User, guild: Guild) -> bool:
        needed = self.path[0].get("default_member_permissions")
        if needed is None or guild.commands_for_all:
            return True
        return int(needed) != 0 and person.permissions.value & int(needed) == int(needed)  # 0 is administrators only

    def option(self, name: str) -> Json:
        for spec in self.options:
            if fold(name) in spellings(spec):
                return spec
        raise ClientError("no_option", name=name, known=", ".join(spec["name"] for spec in self.options) or "-")


def _leaves(path: tuple[Json, ...]) -> Iterator[Command]:
    nested = [spec for spec in path[-1].get("options", []) if spec["type"] in NESTED]
    if not nested:
        yield Command(path)
    for spec in nested:
        yield from _leaves((*path, spec))


def registered(guild: Guild) -> list[Command]:
    stored = guild.world.commands
    specs = [spec for spec in stored.get(guild.id, []) + stored.get(None, []) if spec["type"] != ENTRY_POINT]
    return [command for spec in specs for command in _leaves((spec,))]


def find(person: User, guild: Guild, words: list[str]) -> Command:
    """The command that these words begin with."""
    commands = registered(guild)
    command = next((command for command in commands if command.begins(words)), None)
    if not command:
        known = ", ".join(f"/{other.title(person.locale)}" for other in commands if other.allows(person, guild))
        raise ClientError("no_command", name=" ".join(words[:2]), known=known or "-")
    if not command.allows(person, guild):
        raise ClientError("not_allowed", name=command.name)
    return command


def choices(spec: Json, guild: Guild) -> list[Json] | None:
    """Everything that an option accepts, if that can be listed."""
    match Option(spec["type"]):
        case Option.boolean:
            return [{"name": str(value), "value": value} for value in (True, False)]
        case Option.user:
            return [{"name": f"@{person.name}", "value": str(person.id)} for person in guild.world.people.values()]
        case Option.role:
            return [{"name": f"@{role.name}", "value": str(role.id)} for role in guild.roles.values()]
        case Option.attachment:
            return [{"name": file.name, "value": str(file.id)} for file in reversed(guild.world.attached.values())]
        case Option.channel:
            kinds = spec.get("channel_types")
            fitting = (channel for channel in guild.channels if not kinds or channel.payload["type"] in kinds)
            return [{"name": f"#{channel.name}", "value": str(channel.id)} for channel in fitting]
    return spec.get("choices") or None


def _value(spec: Json, given: object, guild: Guild) -> object:
    name = spec["name"]
    text = str(getattr(given, "id", given)).strip()
    if spec["type"] == Option.attachment.value and not guild.world.attached:
        raise ClientError("not_file", name=name)
    if (listed := choices(spec, guild)) is not None:
        for choice in listed:
            if {fold(text), f"@{fold(text)}", f"#{fold(text)}"} & {fold(str(choice["value"])), *spellings(choice)}:
                return choice["value"]
        raise ClientError("no_choice", name=name, value=text, known=", ".join(choice["name"] for choice in listed))
    if spec["type"] == Option.integer.value:
        try:
            number = int(fold(text))
        except ValueError:
            raise ClientError("not_number", name=name, value=text) from None
        low = spec.get("min_value", -LARGEST)
        high = spec.get("max_value", LARGEST)
        if not low <= number <= high:
            raise ClientError("out_of_range", name=name, low=low, high=high)
        return number
    low = spec.get("min_length") or 1
    high = spec.get("max_length", 6000)
    if not low <= len(text) <= high:
        raise ClientError("bad_length", name=name, low=low, high=high)
    return text


def resolved(guild: Guild, ids: set[int]) -> Json:
    """The people and roles among these ids."""
    people = [person for person in (*guild.world.people.values(), guild.world.bot) if person.id in ids]
    return {
        "users": {str(person.id): person.user for person in people},
        "members": {str(each.id): {k: v for k, v in guild.member(each).items() if k != "user"} for each in people},
        "roles": {str(role.id): role.payload for role in guild.roles.values() if role.id in ids},
    }


def _resolved(options: list[Json], guild: Guild) -> Json:
    world = guild.world
    named = {int(o["value"]) for o in options if o["type"] in (Option.user.value, Option.role.value)}
    channels = [world.channels[int(o["value"])] for o in options if o["type"] == Option.channel.value]
    files = [world.attached[int(o["value"])] for o in options if o["type"] == Option.attachment.value]
    return {
        **resolved(guild, named),
        "attachments": {str(file.id): attachment_payload(world, file) for file in files},
        "channels": {str(c.id): {**c.payload, "permissions": str(c.permissions.value)} for c in channels},
    }


def invocation(command: Command, channel: TextChannel, given: Mapping[str, object], *, typing: bool) -> Json:
    """The data of the interaction. While `typing`, the last option is unfinished and wants completions."""
    options: list[Json] = []
    for number, (name, value) in enumerate(given.items(), 1):
        spec = command.option(name)
        option = {"name": spec["name"], "type": spec["type"]}
        if not (typing and number == len(given)):
            options.append({**option, "value": _value(spec, value, channel.guild)})
        elif spec.get("autocomplete"):
            options.append({**option, "value": str(value), "focused": True})
        else:
            raise ClientError("no_autocomplete", name=name)
    for spec in [] if typing else command.options:
        if spec.get("required") and all(option["name"] != spec["name"] for option in options):
            raise ClientError("required", name=spec["name"])
    resolved = _resolved(options, channel.guild)
    top, *nested = command.path
    for spec in reversed(nested):
        options = [{"name": spec["name"], "type": spec["type"], "options": options}]
    identity = {key: top[key] for key in ("id", "guild_id", "name", "type") if top.get(key)}
    return {**identity, "options": options, "resolved": resolved}
