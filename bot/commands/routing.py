"""How commands and presses find their handlers. Modules of `bot.commands` register here as they are imported."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.catalogue import DEFAULT_LANGUAGE, languages, words
from bot.commands.call import Call
from bot.errors import RefusalError
from bot.store import games, tournaments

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


MAHJONG = app_commands.Group(name="mahjong", description=localized("command.mahjong.about"))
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
    """Routes `kind:a:b` to `handler(call, a, b)`. Parameters annotated `int` get whole numbers, the others text.

    Name a game's number `game_id`, and a tournament's `tournament_id`: those are checked against the message's age.
    """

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
    required, parameters = _fields_of(handler)
    if not required <= len(fields) <= len(parameters):
        raise RefusalError("unknown_button")
    values: dict[str, int | str] = {}
    for parameter, text in zip(parameters, fields, strict=False):
        values[parameter.name] = whole(text) if parameter.annotation is int else text
    await _require_same_subject(call, values)
    await handler(call, *values.values())


@functools.cache
def _fields_of(handler: Callable[..., Awaitable[None]]) -> tuple[int, list[inspect.Parameter]]:
    _, *parameters = inspect.signature(handler, eval_str=True).parameters.values()
    return sum(each.default is each.empty for each in parameters), parameters


async def _require_same_subject(call: Call, values: Mapping[str, int | str]) -> None:
    """Numbers are given out again after a backup is restored, so an older message was about something else."""
    message = call.interaction.message
    opened_after = 0
    if isinstance(game_id := values.get("game_id"), int):
        if runner := call.tables.runners.get(game_id):
            opened_after = runner.snapshot.setup.opened_after
        else:
            opened_after = await games.opened_after(call.services.database, game_id)
    elif isinstance(tournament_id := values.get("tournament_id"), int):
        opened_after = await tournaments.opened_after(call.services.database, tournament_id)
    if not message or message.id > opened_after:
        return
    turned_at = message.edited_at if message.flags.ephemeral else None  # a private page can turn to a newer game
    if not turned_at or discord.utils.time_snowflake(turned_at, high=True) < opened_after:
        raise RefusalError("lost_to_backup")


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
