"""One interaction: who asked, in what language, and the one path by which they always get an answer."""

import asyncio
import contextlib
import logging
import math
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from typing import ParamSpec, Protocol, TypeVar, cast

import discord

from bot.base.catalogue import Words, words
from bot.base.errors import People, RefusalError
from bot.base.fairness import SupersededError
from bot.base.services import Services
from bot.base.store.choices import Preferences, ServerSettings
from bot.base.workers import Worker
from bot.chat.button_id import whole
from bot.chat.message import Screen, mentions, plain
from bot.chat.payload import Json
from bot.chat.responder import Responder
from bot.chat.wire import Wire
from engine.errors import InputError

P = ParamSpec("P")
T = TypeVar("T")

# Seconds before an answer is deferred. A command waits longer, because its reply can then only be private.
PRESS_PATIENCE = 0.12
COMMAND_PATIENCE = 1.5
log = logging.getLogger(__name__)


class Host(Protocol):
    """The client, as a handler knows it."""

    services: Services

    def call_for(self, interaction: discord.Interaction) -> "ChatCall": ...


def host_of(interaction: discord.Interaction) -> Host:
    return cast(Host, interaction.client)


class ChatCall(Responder):
    def __init__(self, interaction: discord.Interaction, services: Services, wire: Wire) -> None:
        self.interaction = interaction
        self.services = services
        pressed_id = interaction.message.id if interaction.message else None
        super().__init__(wire, interaction.id, interaction.token, pressed_id, services.rates.retry)
        self.taps = wire.taps
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.user_id = interaction.user.id
        self.at = self.services.clock.now()
        self.preferences = Preferences()
        self.server = ServerSettings()
        self._deferral: asyncio.TimerHandle | None = None

    @property
    def say(self) -> Words:
        """For private messages."""
        return words(self.preferences.language or self.interaction.locale.value)

    @property
    def say_publicly(self) -> Words:
        return words(self.server.language or (self.interaction.guild_locale or self.interaction.locale).value)

    @property
    def is_moderator(self) -> bool:
        return self.interaction.permissions.manage_messages or self.interaction.permissions.manage_guild

    @property
    def role_ids(self) -> set[int]:
        user = self.interaction.user
        return {role.id for role in user.roles} if isinstance(user, discord.Member) else set()

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu."""
        return list(cast("dict[str, list[str]]", self.interaction.data).get("values", ()))

    @property
    def is_choice(self) -> bool:
        """It comes from a menu, and not from a button."""
        return "values" in (self.interaction.data or {})

    @property
    def choice(self) -> str:
        """The one value of a menu."""
        if len(self.values) != 1:
            raise RefusalError("unknown_button")
        return self.values[0]

    @property
    def chosen_number(self) -> int:
        return whole(self.choice)

    @property
    def typed(self) -> dict[str, str]:
        """What was written in a form, by each field's name."""
        labels = cast("dict[str, list[Json]]", self.interaction.data).get("components", ())
        return {each["component"]["custom_id"]: each["component"].get("value", "").strip() for each in labels}

    def require_moderator(self) -> None:
        if not self.is_moderator:
            raise RefusalError("moderators_only")

    @property
    def is_on_private_page(self) -> bool:
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    def private_page(self) -> discord.Message:
        """The message that was pressed, for a button that belongs on a private one."""
        message = self.interaction.message
        if not (message and self.is_on_private_page):
            raise RefusalError("unknown_button")
        return message

    def require_newer_than(self, opened_after: int) -> None:
        """Numbers are given out again after a backup is restored, so an older message was about something else."""
        message = self.interaction.message
        if not message or message.id > opened_after:
            return
        turned_at = message.edited_at if message.flags.ephemeral else None  # a private page can turn to a newer game
        if not turned_at or discord.utils.time_snowflake(turned_at, high=True) < opened_after:
            raise RefusalError("lost_to_backup")

    # Answering

    @contextlib.asynccontextmanager
    async def attended(self) -> AsyncIterator[None]:
        """The one error path: whatever the block does, the person gets an answer."""
        self._defer_after(PRESS_PATIENCE if self.pressed_id else COMMAND_PATIENCE)
        try:
            yield
        except SupersededError:
            pass
        except (RefusalError, InputError) as refusal:
            await self.reply(Screen(self.explain(refusal)))
        except sqlite3.DatabaseError as error:
            log.warning("the database has refused: %s", error)
            await self.reply(Screen(self.say("refused.storage")))
        except Exception:
            log.exception("an interaction failed")
            await self.reply(Screen(self.say("refused.unforeseen")))
        finally:
            self._defer_after(None)
        await self.defer()

    def defer_late(self) -> None:
        """For a press that opens a form, or a panel, whose token is stored before anything is answered."""
        self._defer_after(COMMAND_PATIENCE)

    def _defer_after(self, seconds: float | None) -> None:
        if self._deferral:
            self._deferral.cancel()
        if seconds:
            self._deferral = asyncio.get_running_loop().call_later(seconds, self._defer_now)

    def _defer_now(self) -> None:
        if not self.answered:
            self.services.spawn(self.defer())

    async def load(self) -> None:
        if not self.guild_id:
            raise RefusalError("not_in_server")
        self.preferences = await self.services.choices.preferences(self.guild_id, self.user_id)
        self.server = await self.services.choices.server(self.guild_id)

    def explain(self, refusal: RefusalError | InputError) -> str:
        details = {name: mentions(each) if isinstance(each, People) else each for name, each in refusal.details.items()}
        if isinstance(refusal, InputError):  # these quote what was typed
            details = {name: plain(str(value)) for name, value in details.items()}
        return self.say(f"refused.{refusal.cause}", **details) if refusal.cause else plain(str(refusal))

    def users_words(self) -> Iterator[str]:
        """The caller's name, and all that they typed or named."""
        yield self.interaction.user.display_name
        yield from self.typed.values()
        for _, value in self.interaction.namespace:
            if isinstance(value, str | discord.User | discord.Member):
                yield getattr(value, "display_name", None) or str(value)

    def blocked_notice(self) -> str:
        return self.say("refused.automod")

    # Slow work

    @contextlib.asynccontextmanager
    async def study_turn(self) -> AsyncIterator[Worker]:
        """Servers take turns, and so do the people in each. A newer press on the same message drops this one."""
        if early := self.services.rates.studies.take(self.user_id):
            raise RefusalError("too_fast", seconds=math.ceil(early))
        subject = (self.user_id, self.pressed_id) if self.pressed_id else None
        async with self.services.study_turns.turn(("server", self.guild_id), self.user_id, subject=subject):
            yield self.services.study

    async def study(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        async with self.study_turn() as worker:
            return await worker(work, *args, **kwargs)
