"""The demo's message box: reading a typed line such as `/mahjong start rules:sanma wareme`, and completing it."""

import re
from dataclasses import dataclass

from bot.sandbox import commands
from bot.sandbox.commands import Command, localized, spellings
from bot.sandbox.interactions import Interaction
from bot.sandbox.person import LONGEST_CHAT, User
from bot.sandbox.places import TextChannel
from bot.sandbox.protocol import Json
from bot.sandbox.wording import ClientError
from engine.text import fold

SLASHES = ("/", "／")
OPTION_NAME = re.compile(r"(?<!\S)([^\W\d][\w-]*) ?[:：](?!//)")


@dataclass
class CommandLine:
    command: Command
    unnamed: str  # what stands before the first option
    values: dict[str, str]  # as typed, by the option's registered name


def _parse(person: User, channel: TextChannel, text: str) -> CommandLine:
    command = commands.find(person, channel.guild, text.split())
    rest = "".join(text.split(maxsplit=len(command.path))[len(command.path) :])
    known = {name for spec in command.options for name in spellings(spec)}
    # "club: finals" inside a value is prose, but "lenght:east" is a slip that should be named.
    marks = [
        mark
        for mark in OPTION_NAME.finditer(rest)
        if fold(mark[1]) in known or not mark.start() or rest[mark.end() : mark.end() + 1].strip()
    ]
    starts = [*(mark.start() for mark in marks), len(rest)]
    values: dict[str, str] = {}
    for mark, end in zip(marks, starts[1:], strict=True):
        if (name := command.option(mark[1])["name"]) in values:
            raise ClientError("repeated", name=name)
        values[name] = rest[mark.end() : end].lstrip()
    return CommandLine(command, rest[: starts[0]].strip(), values)


async def submit(person: User, channel: TextChannel, typed: str) -> Interaction | None:
    """Runs a slash command, or says anything else as chat."""
    if len(typed) > LONGEST_CHAT or not typed.lstrip().startswith(SLASHES):
        await person.say(channel, typed)
        return None
    line = _parse(person, channel, typed.lstrip()[1:])
    if line.unnamed:
        known = ", ".join(localized(spec, "name", person.locale) for spec in line.command.options)
        raise ClientError("unnamed_value" if known else "no_options", value=line.unnamed, known=known)
    return await person.command(channel, line.command.name, **line.values)


def _suggestion(label: str, spec: Json, person: User, line: str) -> Json:
    return {"label": label, "description": localized(spec, "description", person.locale), "line": line}


def _command_suggestions(person: User, channel: TextChannel, text: str) -> list[Json]:
    found = []
    for command in commands.registered(channel.guild):
        title = command.title(person.locale)
        fits = all(word in fold(f"{command.name} {title}") for word in fold(text).split())
        if fits and command.allows(person, channel.guild):
            found.append(_suggestion(f"/{title}", command.path[-1], person, f"/{title} "))
    return found


def _option_suggestions(person: User, line: CommandLine, typed: str, partial: str) -> list[Json]:
    before = typed.rstrip().removesuffix(partial).rstrip()
    found = []
    for spec in line.command.options:
        if spec["name"] not in line.values and any(name.startswith(fold(partial)) for name in spellings(spec)):
            name = localized(spec, "name", person.locale)
            found.append(_suggestion(f"{name}:", spec, person, f"{before} {name}:"))
    return found


async def _value_suggestions(person: User, channel: TextChannel, line: CommandLine, typed: str) -> list[Json]:
    name, value = list(line.values.items())[-1]
    spec = line.command.option(name)
    before = typed.removesuffix(value)
    if spec.get("autocomplete"):
        offered = await person.autocomplete(channel, line.command.name, **line.values)
        pairs = [(localized(choice, "name", person.locale), str(choice["value"])) for choice in offered]
    else:
        listed = commands.choices(spec, channel.guild) or []
        fitting = (c for c in listed if any(fold(value) in text for text in (fold(str(c["value"])), *spellings(c))))
        pairs = [(label, label) for label in (localized(choice, "name", person.locale) for choice in fitting)]
    return [_suggestion(label, {}, person, f"{before}{text} ") for label, text in pairs if f"{text} " != value]


async def suggest(person: User, channel: TextChannel, typed: str) -> list[Json]:
    """What could come next: a label, a description and the whole new line for each."""
    if len(typed) > LONGEST_CHAT or not typed.lstrip().startswith(SLASHES):
        return []
    text = typed.lstrip()[1:]
    try:
        line = _parse(person, channel, text)
        if not line.values:
            return _option_suggestions(person, line, typed, line.unnamed)
        found = await _value_suggestions(person, channel, line, typed)
    except ClientError:  # an unfinished line is no error until it is sent
        return _command_suggestions(person, channel, text)
    *earlier, partial = re.split(r"\s", list(line.values.values())[-1])
    return (_option_suggestions(person, line, typed, partial) if earlier else []) + found
