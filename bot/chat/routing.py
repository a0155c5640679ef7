"""How commands and presses find their handlers. Modules of `bot.commands` register here as they are imported."""

import functools
import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.catalogue import DEFAULT_LANGUAGE, languages, words
from bot.chat.call import Call
from bot.errors import RefusalError

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
Command = app_commands.Command[Any, ..., None]

PRESSES: dict[str, Callable[..., Awaitable[None]]] = {}


def localized(key: str) -> app_commands.locale_str:
    return app_commands.locale_str(words(DEFAULT_LANGUAGE)(key), key=key)


def choices(prefix: str, *values: str) -> list[app_commands.Choice[str]]:
    """Each is worded by the catalogue's `<prefix>.<value>`."""
    return [app_commands.Choice(name=localized(f"{prefix}.{value}"), value=value) for value in values]


class Translator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        say = languages().get(locale.value) or languages().get(locale.value.partition("-")[0])
        key = string.extras.get("key")
        return say(key) if say and key and say.language != DEFAULT_LANGUAGE else None


MAHJONG = app_commands.Group(name="mahjong", description=localized("command.mahjong.about"), guild_only=True)
GROUPS = [MAHJONG]


def command(name: str, group: app_commands.Group = MAHJONG) -> Callable[[Callable[..., Awaitable[None]]], Command]:
    """Makes `handler(call, option, ...)` a subcommand, described by `command.<name>.about` and `.<option>`.

    Put discord.py's own decorators, such as `app_commands.choices`, above this one.
    """

    def register(handler: Callable[..., Awaitable[None]]) -> Command:
        @functools.wraps(handler)
        async def callback(interaction: discord.Interaction, **options: object) -> None:
            await _attend(interaction, lambda call: handler(call, **options))

        _, *options = inspect.signature(handler).parameters
        made: Command = group.command(name=name, description=localized(f"command.{name}.about"))(callback)
        return app_commands.describe(**{option: localized(f"command.{name}.{option}") for option in options})(made)

    return register


def pressed(kind: str) -> Callable[[Handler], Handler]:
    """Routes `kind:a:b` to `handler(call, a, b)`. Parameters annotated `int` get whole numbers, the others text."""

    def register(handler: Handler) -> Handler:
        PRESSES[kind] = handler
        return handler

    return register


async def route_press(interaction: discord.Interaction) -> None:
    custom_id = interaction.custom_id or ""
    await _attend(interaction, lambda call: _press(call, custom_id))


async def _press(call: Call, custom_id: str) -> None:
    kind, *fields = custom_id.split(":")
    if not (handler := PRESSES.get(kind)):
        raise RefusalError("unknown_button")
    required, types = _fields_of(handler)
    if not required <= len(fields) <= len(types):
        raise RefusalError("unknown_button")
    await handler(call, *(whole(text) if type_ is int else text for text, type_ in zip(fields, types, strict=False)))


@functools.cache
def _fields_of(handler: Callable[..., Awaitable[None]]) -> tuple[int, list[object]]:
    _, *parameters = inspect.signature(handler, eval_str=True).parameters.values()
    return sum(each.default is each.empty for each in parameters), [each.annotation for each in parameters]


def whole(text: str) -> int:
    """A number out of a `custom_id`."""
    if not (text.isascii() and text.isdecimal() and int(text) < 1 << 63):
        raise RefusalError("unknown_button")
    return int(text)


async def _attend(interaction: discord.Interaction, handle: Callable[[Call], Awaitable[None]]) -> None:
    call = Call(interaction)
    async with call.attended():
        await call.load()
        await handle(call)
