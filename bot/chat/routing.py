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
from bot.chat.message import Form
from bot.chat.payload import form_payload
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
MODERATORS = CommandGroup("mahjong-mod", discord.Permissions(manage_messages=True))


class Routes:
    """A module of handlers has one of these, and its feature's `setup` includes it in the app's."""

    def __init__(self) -> None:
        self.presses: dict[str, tuple[type[ButtonId], Handler]] = {}  # by kind
        self._commands: list[tuple[CommandGroup, Command]] = []
        self._forms: dict[str, Callable[..., Form]] = {}  # by the kind of button that opens each
        self._guards: list[tuple[type[ButtonId], Handler]] = []
        self._after_slips: dict[type[ButtonId], Handler] = {}

    def command(self, name: str, group: CommandGroup = MAHJONG) -> Callable[[Handler], Command]:
        """Makes `handler(call, option, ...)` a subcommand, described by `command.<name>.about` and `.<option>`.

        With the group's own name, it is the whole command. Put discord.py's own decorators, such as
        `app_commands.choices`, above this one.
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

    def filled_in(
        self, button: type[Pressed], form: Callable[[AnyCall], Form]
    ) -> Callable[[PressHandler[AnyCall, Pressed]], PressHandler[AnyCall, Pressed]]:
        """The button opens the form, and the handler finds what was written in `call.typed`."""
        self._forms[button.kind] = form
        return self.pressed(button)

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
            self._forms |= other._forms
            self._after_slips |= other._after_slips
            for button, handler in other.presses.values():
                self._add_press(button, handler)

    def top_commands(self) -> list[app_commands.Group | Command]:
        groups: dict[CommandGroup, app_commands.Group] = {}
        whole = []
        for group, command in self._commands:
            if command.name == group.name:
                command.default_permissions = group.permissions
                whole.append(command)
                continue
            if group not in groups:
                about = localized(f"command.{group.name}.about")
                groups[group] = app_commands.Group(
                    name=group.name, description=about, default_permissions=group.permissions
                )
            groups[group].add_command(command)
        return [*groups.values(), *whole]

    async def route_press(self, interaction: discord.Interaction) -> None:
        """Also a form that has been filled in."""
        custom_id = interaction.custom_id or ""
        opens_form = interaction.type is discord.InteractionType.component and custom_id.split(":")[0] in self._forms
        await _attend(interaction, lambda call: self._press(call, custom_id, opens_form), defer_late=opens_form)

    def _add_press(self, button: type[ButtonId], handler: Handler) -> None:
        if button.kind in self.presses:
            raise ValueError(f"two buttons are of the kind {button.kind!r}")
        self.presses[button.kind] = (button, handler)

    def _read(self, custom_id: str) -> ButtonId:
        kind, *texts = custom_id.split(":")
        if kind not in self.presses:
            raise RefusalError("unknown_button")
        return self.presses[kind][0].read(texts)

    async def _press(self, call: ChatCall, custom_id: str, opens_form: bool) -> None:
        button = self._read(custom_id)
        is_aimed = self._is_aimed(call, custom_id, button)
        handler = self.presses[button.kind][1] if is_aimed else self._after_slips.get(type(button))
        if not handler:
            return
        for family, check in self._guards:
            if isinstance(button, family):
                await check(call, button)
        if opens_form:
            await call.ask(form_payload(self._forms[button.kind](call), button))
        else:
            await handler(call, button)

    def _is_aimed(self, call: ChatCall, custom_id: str, button: ButtonId) -> bool:
        if call.is_choice or call.typed:  # a tap only opens a menu or a form
            return True
        return call.taps.admits(
            call.user_id,
            call.pressed_id or 0,
            custom_id,
            double_tap=call.services.rates.double_tap,
            meaning_of=self._meaning_of,
            takes_two_taps=button.takes_two_taps,
            is_harmless=button.is_harmless,
        )

    def _meaning_of(self, custom_id: str) -> Hashable:
        return self._read(custom_id).meaning


async def _attend(
    interaction: discord.Interaction, handle: Callable[[ChatCall], Awaitable[None]], *, defer_late: bool = False
) -> None:
    call = host_of(interaction).call_for(interaction)
    async with call.attended():
        if defer_late:
            call.defer_late()
        await call.load()
        await handle(call)
