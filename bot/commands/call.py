"""One interaction: who asked, in what language, and the one path by which they always get an answer."""

import asyncio
import contextlib
import logging
import math
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from typing import ParamSpec, Protocol, TypeVar, cast

import discord

from bot.catalogue import Words, words
from bot.chat.emoji import TileEmoji
from bot.chat.responder import Responder
from bot.chat.wire import Wire
from bot.club.archivist import Archivist
from bot.club.matchmaker import Matchmaker
from bot.club.season_import import Upload
from bot.club.tournament_director import TournamentDirector
from bot.errors import RefusalError
from bot.fairness import SupersededError
from bot.message import Screen, plain
from bot.presenters.announcer import Announcer
from bot.presenters.league_standings import LeagueStandings
from bot.presenters.panel import PanelPresenter
from bot.presenters.role_keeper import RoleKeeper
from bot.presenters.score_pings import ScorePings
from bot.presenters.table_messages import Presenters
from bot.services import Services
from bot.store.choices import Preferences, ServerSettings
from bot.tables.open_tables import OpenTables
from bot.tables.runner import Runner
from bot.workers import Worker
from engine.errors import InputError

P = ParamSpec("P")
T = TypeVar("T")

# Seconds before an answer is deferred. A command waits longer, because its reply can then only be private.
PRESS_PATIENCE = 0.12
COMMAND_PATIENCE = 1.5
log = logging.getLogger(__name__)


class App(Protocol):
    """What handlers need of the client."""

    services: Services
    wire: Wire
    tile_emoji: TileEmoji
    tables: OpenTables
    presenters: Presenters
    announcer: Announcer
    archivist: Archivist
    director: TournamentDirector
    league_standings: LeagueStandings
    score_pings: ScorePings
    uploads: dict[int, Upload]
    matchmaker: Matchmaker
    role_keeper: RoleKeeper

    def owns(self, guild_id: int) -> bool: ...


class Call(Responder):
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.bot = cast(App, interaction.client)
        self.services = self.bot.services
        self.tables = self.bot.tables
        pressed_id = interaction.message.id if interaction.message else None
        super().__init__(self.bot.wire, interaction.id, interaction.token, pressed_id, self.services.rates.retry)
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

    def panel(self, runner: Runner) -> PanelPresenter:
        """The caller's."""
        panel = self.bot.presenters.of(runner).panel(self.user_id)
        panel.locale = self.interaction.locale.value
        return panel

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
        """For a press that opens a panel: its token is stored before anything is answered."""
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
        self.tables.newest_id = max(self.tables.newest_id, self.interaction.id)
        self.preferences = await self.services.choices.preferences(self.guild_id, self.user_id)
        self.server = await self.services.choices.server(self.guild_id)

    def explain(self, refusal: RefusalError | InputError) -> str:
        details = refusal.details
        if isinstance(refusal, InputError):  # these quote what was typed
            details = {name: plain(str(value)) for name, value in details.items()}
        return self.say(f"refused.{refusal.cause}", **details) if refusal.cause else plain(str(refusal))

    def users_words(self) -> Iterator[str]:
        """The caller's name, all that they typed or named, and the names at their table."""
        yield self.interaction.user.display_name
        for _, value in self.interaction.namespace:
            if isinstance(value, str | discord.User | discord.Member):
                yield getattr(value, "display_name", None) or str(value)
        if runner := self.tables.seating(self.guild_id, self.user_id):
            yield from (person.name for person in runner.snapshot.state.people.values())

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
