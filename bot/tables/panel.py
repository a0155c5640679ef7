"""One player's private panel. It exists only through the token of their latest press."""

import asyncio
import contextlib
import sqlite3
import time
from dataclasses import replace
from typing import NamedTuple

import discord

from bot import metrics
from bot.catalogue import words
from bot.chat.call import Call
from bot.chat.emoji import TileEmoji
from bot.chat.screen import Screen
from bot.chat.trouble import FAILURES, Trouble, trouble_of
from bot.clock import Alarm
from bot.screens.captions import plates_of
from bot.screens.panel import panel_screen
from bot.screens.scene import Draft, Scene
from bot.store import open_tables
from bot.store.choices import Preferences
from bot.tables import timing
from bot.tables.runner import Runner
from bot.tables.sitting import Handle, Stage
from bot.tables.writer import Writer
from bot.workshop import Urgency

TOKEN_LIFE = 15 * 60 - 10
LAST_WORD = 50  # before its token dies, a panel says so
HUNG = 30  # aiohttp would wait five minutes, with presses unanswered behind it
SAVE_EVERY = 60  # any live token serves after a restart, so not every press need be stored
UNKNOWN = 0  # the message id of a token whose panel may never have arrived


class Drawn(NamedTuple):
    scene: Scene
    screen: Screen


class Panel(Writer):
    def __init__(
        self, runner: Runner, client: discord.Client, emoji: TileEmoji, user_id: int, handle: Handle | None = None
    ) -> None:
        super().__init__(runner)
        self._client, self._emoji, self.user_id = client, emoji, user_id
        self.handle = self._saved = handle
        self.draft, self.preferences = Draft(), Preferences()
        self.locale = ""
        self._shown: Scene | None = None
        self._buried = handle is not None and handle.message_id == UNKNOWN  # it must be posted anew
        self._retired: list[int] = []  # messages that it has deleted, whose presses may still be on their way
        self._sending = asyncio.Lock()
        self._sent_at = -float("inf")
        self._queued: asyncio.Task[Drawn | None] | None = None  # a drawing that can wait
        self._drawn: Drawn | None = None
        self._owed = False  # a press has had only a deferral
        self._alarm = Alarm(self.services.clock, self.wake)

    @property
    def is_live(self) -> bool:
        return self._time_left() > LAST_WORD

    def notice(self) -> None:
        """Something has changed at the table."""
        if self._queued and self._urgency() is not Urgency.WATCHING:
            self._queued.cancel()
        self.wake()

    def sink(self) -> None:
        """Follows the public messages down the channel, so that the player need not scroll."""
        if self.runner.sitting.stage is Stage.PLAYING and not self.runner.view(None).standings:
            self._buried = True
            self.notice()

    async def open(self, call: Call) -> None:
        """Answers with a new panel, which replaces the old one."""
        self.preferences, self.locale = call.preferences, call.interaction.locale.value
        handle = Handle(UNKNOWN, call.interaction.token, call.at)
        if not self.is_live:  # so that a crash before the answer still leaves a way to the player
            self.services.spawn(self._store(handle))
        if drawn := await self._draw(Urgency.ANSWER, fresh=True):
            if message_id := await call.reply(drawn.screen):
                self._take(replace(handle, message_id=message_id))
                self._shown, self._buried = drawn.scene, False
            elif not self.is_live:  # Discord may have taken the answer all the same, and then its token works
                self._take(handle)
                self._shown, self._buried = None, True
            self.notice()

    async def refresh(self, call: Call) -> None:
        """Answers a press on a panel. It never waits behind an edit that is on its way."""
        self.preferences, self.locale = call.preferences, call.interaction.locale.value
        message_id = call.interaction.message.id if call.interaction.message else 0
        handle, began = Handle(message_id, call.interaction.token, call.at), time.perf_counter()
        if self._sending.locked() or message_id in self._retired:
            if await call.defer() and message_id not in self._retired:
                self._take(handle)
            self._shown, self._owed = None, True
        else:
            async with self._sending:
                self._shown = None
                if (drawn := await self._draw(Urgency.ANSWER, fresh=True)) and await call.update(drawn.screen):
                    self._take(handle)
                    self._shown = drawn.scene
                    metrics.PANEL.observe(time.perf_counter() - began)
        self.notice()

    def discard(self) -> None:
        """The player has left the lobby."""
        self._take(None)
        self.wake()

    def current_draft(self) -> Draft:
        """A draft lapses with its question, but a page stays open until there is something to decide."""
        runner, draft = self.runner, self.draft
        if draft.number != runner.number:
            asked = runner.sitting.seat_of(self.user_id) in runner.questions or not runner.questions
            kept = not asked and draft.page == "arrange"
            self.draft = Draft(runner.number, picked=draft.picked if kept else (), page="" if asked else draft.page)
        return self.draft

    def scene(self, *, fresh: bool = False) -> Scene | None:
        runner, sitting = self.runner, self.runner.sitting
        seat = next((at for at, person in enumerate(sitting.seats) if person and person.user_id == self.user_id), None)
        if seat is None or not (person := sitting.seats[seat]) or person.left:
            return None
        view, answered = runner.view(seat), sitting.has_answered(seat)
        moves = () if answered or person.away or sitting.pause else runner.questions.get(seat, ())
        if moves and timing.switched_move(person, view.me, moves):
            moves = ()
        due = timing.deadline(runner.setup, sitting, person) if moves else None
        if view.result and sitting.stage is Stage.PLAYING and not sitting.pause:
            due = sitting.since + timing.READING * self.services.settings.pace
        say = words(self.preferences.language or self.locale or person.locale)
        return Scene(
            *(runner.setup, sitting.stage, sitting.pause, sitting.closing, seat, person, self.preferences),
            plates=plates_of(sitting, say) if runner.number else (),
            number=runner.number,
            moves=moves,
            due=due,
            answered=answered and bool(view.result),
            slammed=sitting.slammed,
            draft=self.current_draft(),
            asleep=not fresh and not self.is_live,
            emoji={} if self.preferences.text_only else self._emoji.known,
            say=say,
            view=view,
        )

    async def write(self) -> None:
        await self._save()
        self.preferences = await self.services.choices.preferences(self.runner.setup.guild_id, self.user_id)
        if not self._is_stale():
            return
        loop = asyncio.get_running_loop()
        if (wait := self._sent_at + self.services.rates.token - loop.time()) > 0:
            await asyncio.sleep(wait)
        handle, urgency = self.handle, self._urgency()
        drawing = self.services.spawn(self._draw(urgency))
        self._queued, self._owed = drawing if urgency is Urgency.WATCHING else None, False
        await asyncio.wait([drawing])
        self._queued = None
        if not drawing.cancelled() and (drawn := drawing.result()):
            async with self._sending, asyncio.timeout(HUNG):
                if handle and handle is self.handle and (drawn.scene != self._shown or self._buried):
                    await self._push(handle, drawn.screen, drawn.scene)

    async def cope(self, trouble: Trouble) -> bool:
        return False  # `_push` knows which handle failed

    def give_up(self) -> None:
        self.handle = None
        self.runner.break_down()

    async def _push(self, handle: Handle, screen: Screen, scene: Scene) -> None:
        webhook, view, files, mentions = self._webhook(handle), screen.view(), screen.files(), screen.mentions()
        try:
            if self._buried and not scene.asleep:
                sent = await webhook.send(view=view, files=files, allowed_mentions=mentions, ephemeral=True, wait=True)
                self._buried = False
                self._take(replace(handle, message_id=sent.id))
            else:
                await webhook.edit_message(handle.message_id, view=view, attachments=files, allowed_mentions=mentions)
            self._shown = scene if self.handle and self.handle.token == handle.token else None
        except FAILURES as error:
            if trouble_of(error) in (Trouble.PASSING, Trouble.UNFORESEEN):
                raise
            if self._buried and trouble_of(error) is not Trouble.DEAD_TOKEN:
                self._buried = False  # it can stay where it is
            elif self.handle is handle:
                self.handle = None
        finally:
            self._sent_at = asyncio.get_running_loop().time()
        self.wake()

    def _take(self, handle: Handle | None) -> None:
        old, self.handle = self.handle, handle
        if old and old.message_id not in (UNKNOWN, handle and handle.message_id):
            self._retired = [*self._retired[-7:], old.message_id]
            self.services.spawn(self._retire(old))
        if not old or not handle or old.token != handle.token:
            self._sent_at = -float("inf")

    async def _retire(self, old: Handle) -> None:
        await self._save()  # first, so that a crash never leaves the database naming a deleted panel
        if old.issued_at + TOKEN_LIFE > self.services.clock.now():
            with contextlib.suppress(*FAILURES):  # at worst an old panel stays, and it still takes presses
                await self._webhook(old).delete_message(old.message_id)

    async def _save(self) -> None:
        new, old = self.handle, self._saved
        self._alarm.set(new.issued_at + TOKEN_LIFE - LAST_WORD if new and self.is_live and self._is_open() else None)
        if new and old and new.message_id == old.message_id and new.issued_at - old.issued_at < SAVE_EVERY:
            return
        if new != old and await self._store(new):
            self._saved = new

    async def _store(self, handle: Handle | None) -> bool:
        try:
            await open_tables.save_handle(self.services.database, self.runner.setup.id, self.user_id, handle)
        except sqlite3.OperationalError:  # the panel matters more than its backup
            return False
        return True

    def _is_stale(self) -> bool:
        """Whether there is something new to show, and a token to show it with."""
        reachable = self._time_left() > 0 and not (self._shown and self._shown.asleep)
        return reachable and (self._buried or self.scene() != self._shown)

    def _urgency(self) -> Urgency:
        if self._owed:
            return Urgency.ANSWER
        shown, scene = self._shown, self.scene()
        if scene and (scene.due or (shown and shown.moves)):
            return Urgency.TURN
        return Urgency.WATCHING if shown and scene and shown.stage is scene.stage else Urgency.POST

    def _is_open(self) -> bool:
        return self.runner.sitting.is_open

    def _time_left(self) -> float:
        return self.handle.issued_at + TOKEN_LIFE - self.services.clock.now() if self.handle else 0

    async def _draw(self, urgency: Urgency, *, fresh: bool = False) -> Drawn | None:
        async with self.services.workshop.turn(urgency) as work:
            if not (scene := self.scene(fresh=fresh)):
                return None
            if not self._drawn or self._drawn.scene != scene:
                self._drawn = Drawn(scene, await work(panel_screen, replace(scene, view=scene.view.snapshot())))
            return self._drawn

    def _webhook(self, handle: Handle) -> discord.Webhook:
        webhook = discord.Webhook.partial(self._client.application_id or 0, handle.token, client=self._client)
        webhook.type = discord.WebhookType.application  # only such a webhook may send an ephemeral message
        return webhook
