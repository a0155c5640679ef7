"""How commands and presses find their handlers."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands

from bot.base.errors import RefusalError
from bot.chat.button_id import ButtonId
from bot.chat.call import ChatCall, host_of
from bot.chat.translation import localized

AnyCall = TypeVar("AnyCall", bound=ChatCall)
Pressed = TypeVar("Pressed", bound=ButtonId)
Handler = Callable[..., Awaitable[None]]
PressHandler = Callable[[AnyCall, Pressed], Awaitable[None]]
Command = app_commands.Command[Any, ..., None]


class CommandGroup(NamedTuple):
    """It is described by the catalogue's `command.<name>.about`."""

    name: str
    permissions: discord.Permissions | None = None  # without which Discord hides it


MAHJONG = CommandGroup("mahjong")


class Routes:
    """A module of handlers has one of these, and its feature's `setup` includes it in the app's."""

    def __init__(self) -> None:
        self.presses: dict[str, tuple[type[ButtonId], Handler]] = {}  # by kind
        self._commands: list[tuple[CommandGroup, Command]] = []
        self._guards: list[tuple[type[ButtonId], Handler]] = []
        self._after_slips: dict[type[ButtonId], Handler] = {}

    def command(self, name: str, group: CommandGroup = MAHJONG) -> Callable[[Handler], Command]:
        """Makes `handler(call, option, ...)` a subcommand, described by `command.<name>.about` and `.<option>`.

        Put discord.py's own decorators, such as `app_commands.choices`, above this one.
        """

        def register(handler: Handler) -> Command:
            @functools.wraps(handler)
            async def callback(interaction: discord.Interaction, **options: object) -> None:
                await _attend(interaction, lambda call: handler(call, **options))

            _, *options = inspect.signature(handler).parameters
            made: Command = app_commands.command(name=name, description=localized(f"command.{name}.about"))(callback)
            self._commands.append((group, made))
            return app_commands.describe(**{option: localized(f"command.{name}.{option}") for option in options})(made)

        return register

    def pressed(
        self, button: type[Pressed]
    ) -> Callable[[PressHandler[AnyCall, Pressed]], PressHandler[AnyCall, Pressed]]:
        def register(handler: PressHandler[AnyCall, Pressed]) -> PressHandler[AnyCall, Pressed]:
            self._add_press(button, handler)
            return handler

        return register

    def guard(self, family: type[Pressed], check: PressHandler[AnyCall, Pressed]) -> None:
        """The check comes before the handler of every subclass."""
        self._guards.append((family, check))

    def slipped(
        self, button: type[Pressed]
    ) -> Callable[[PressHandler[AnyCall, Pressed]], PressHandler[AnyCall, Pressed]]:
        """Answers a tap that was too quick to have been aimed. It must change nothing."""

        def register(handler: PressHandler[AnyCall, Pressed]) -> PressHandler[AnyCall, Pressed]:
            self._after_slips[button] = handler
            return handler

        return register

    def include(self, *others: "Routes") -> None:
        for other in others:
            self._commands += other._commands
            self._guards += other._guards
            self._after_slips |= other._after_slips
            for button, handler in other.presses.values():
                self._add_press(button, handler)

    def groups(self) -> list[app_commands.Group]:
        made: dict[CommandGroup, app_commands.Group] = {}
        for group, command in self._commands:
            if group not in made:
                about = localized(f"command.{group.name}.about")
                made[group] = app_commands.Group(
                    name=group.name, description=about, default_permissions=group.permissions
                )
            made[group].add_command(command)
        return list(made.values())

    async def route_press(self, interaction: discord.Interaction) -> None:
        await _attend(interaction, lambda call: self._press(call, interaction.custom_id or ""))

    def _add_press(self, button: type[ButtonId], handler: Handler) -> None:
        if button.kind in self.presses:
            raise ValueError(f"two buttons are of the kind {button.kind!r}")
        self.presses[button.kind] = (button, handler)

    def _read(self, custom_id: str) -> ButtonId:
        kind, *texts = custom_id.split(":")
        if kind not in self.presses:
            raise RefusalError("unknown_button")
        return self.presses[kind][0].read(texts)

    async def _press(self, call: ChatCall, custom_id: str) -> None:
        button = self._read(custom_id)
        is_aimed = self._is_aimed(call, custom_id, button)
        handler = self.presses[button.kind][1] if is_aimed else self._after_slips.get(type(button))
        if not handler:
            return
        for family, check in self._guards:
            if isinstance(button, family):
                await check(call, button)
        await handler(call, button)

    def _is_aimed(self, call: ChatCall, custom_id: str, button: ButtonId) -> bool:
        if call.is_choice:  # a tap only opens a menu
            return True
        return call.taps.admits(
            call.user_id,
            call.pressed_id or 0,
            custom_id,
            double_tap=call.services.rates.double_tap,
            meaning_of=self._meaning_of,
            takes_two_taps=button.takes_two_taps,
        )

    def _meaning_of(self, custom_id: str) -> Hashable:
        return self._read(custom_id).meaning


async def _attend(interaction: discord.Interaction, handle: Callable[[ChatCall], Awaitable[None]]) -> None:
    call = host_of(interaction).call_for(interaction)
    async with call.attended():
        await call.load()
        await handle(call)
