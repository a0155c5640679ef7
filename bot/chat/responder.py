"""Answering one interaction, which Discord allows once and within three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from enum import Enum, auto

from discord import HTTPException, InteractionResponseType

from bot.base import metrics
from bot.chat.keeping import Method
from bot.chat.kept_edits import Redraw, edit_keeping, may_be_refusal
from bot.chat.message import Screen
from bot.chat.payload import EPHEMERAL, Payload, payload_of
from bot.chat.retries import Retries
from bot.chat.trouble import FAILURES, Trouble, name_of, trouble_of
from bot.chat.wire import ORIGINAL, Wire

LAST_TRY = 2.4  # seconds after which another try at the first answer would be too late
log = logging.getLogger(__name__)


class AnswerState(Enum):
    UNANSWERED = auto()
    THINKING = auto()  # a command was deferred, and shows so until its first reply
    ANSWERED = auto()
    LOST = auto()  # Discord may or may not have taken the answer, and will take no other


class Responder:
    """No method raises for a failure of Discord's. `reply` and `update` return the message's id, or None."""

    def __init__(self, wire: Wire, interaction_id: int, token: str, pressed_id: int | None, retry: float) -> None:
        """`pressed_id` is the message that was pressed, or None for a command."""
        self._wire = wire
        self._interaction_id = interaction_id
        self._retry = retry
        self.token = token
        self.pressed_id = pressed_id
        self.progress = AnswerState.UNANSWERED
        self.altered = False  # the last message went without its picture, or without some of its words
        self.picture_id: int | None = None  # of the pressed message, once an update has kept its picture
        self._began = asyncio.get_running_loop().time()
        self._turn = asyncio.Lock()

    @property
    def answered(self) -> bool:
        return self.progress is not AnswerState.UNANSWERED

    def users_words(self) -> Iterable[str]:
        """What to strike out first, if AutoMod refuses an answer."""
        return ()

    def blocked_notice(self) -> str:
        """What to say if that is not enough."""
        return "…"

    async def defer(self) -> bool:
        """Answers with nothing yet. Returns whether the token is good for more."""

        async def send(_: Screen) -> None:
            if self.pressed_id:
                await self._respond(InteractionResponseType.deferred_message_update)
            else:
                await self._respond(InteractionResponseType.deferred_channel_message, Payload({"flags": EPHEMERAL}))
                self.progress = AnswerState.THINKING

        async with self._turn:
            if not self.answered:
                await self._deliver(send, Screen())
        return self.progress in (AnswerState.THINKING, AnswerState.ANSWERED)

    async def reply(self, screen: Screen, *, public: bool = False) -> int | None:
        """A new message. Once a command has been deferred, its first reply is private whatever is asked."""

        async def send(version: Screen) -> int | None:
            if self.progress is AnswerState.THINKING:
                message = await self._wire.edit_reply(self.token, ORIGINAL, payload_of(version))
                self.progress = AnswerState.ANSWERED
                return int(message["id"])
            payload = payload_of(version, private=not public)
            if self.answered:
                return await self._wire.follow_up(self.token, payload)
            return await self._respond(InteractionResponseType.channel_message, payload)

        async with self._turn:
            return await self._deliver(send, screen)

    async def update(self, screen: Screen, redraw: Redraw | None = None) -> int | None:
        """Replaces the message that was pressed. A screen that keeps its picture comes with `redraw`."""

        async def send(version: Screen) -> int | None:
            if redraw and version.picture:
                self.picture_id = await self._update_keeping(version, redraw)
            elif self.answered:
                await self._wire.edit_reply(self.token, self.pressed_id or ORIGINAL, payload_of(version))
            else:
                await self._respond_with_update(version)
            return self.pressed_id

        async with self._turn:
            return await self._deliver(send, screen)

    async def ask(self, form: Payload) -> None:
        """A form can only be the first answer, so nothing happens if it is too late for that."""

        async def send(_: Screen) -> None:
            await self._respond(InteractionResponseType.modal, form)

        async with self._turn:
            if not self.answered:
                await self._deliver(send, Screen())

    async def _update_keeping(self, screen: Screen, redraw: Redraw) -> int | None:
        """Returns the id of the picture that the message then has."""
        assert self.pressed_id and screen.picture
        keeping = self._wire.keeping
        kept_id = screen.picture.attachment_id
        is_refused = False
        if not self.answered and keeping.method is Method.ANSWER:
            try:
                await self._respond_with_update(screen)
            except HTTPException as error:
                if not may_be_refusal(error):
                    raise
                is_refused = True
            else:
                keeping.note_success(Method.ANSWER)
                return kept_id
        if not self.answered:
            await self._respond(InteractionResponseType.deferred_message_update)
        present_id = await edit_keeping(self._wire, self.token, self.pressed_id, screen, redraw)
        if is_refused and present_id == kept_id:
            keeping.note_refusal(Method.ANSWER)
        return present_id

    async def _respond_with_update(self, screen: Screen) -> None:
        payload = payload_of(screen)
        with self._wire.taps.editing(self.pressed_id or 0, payload.body):
            await self._respond(InteractionResponseType.message_update, payload)

    async def _respond(self, kind: InteractionResponseType, payload: Payload | None = None) -> int | None:
        message_id = await self._wire.respond(self._interaction_id, self.token, kind, payload)
        self.progress = AnswerState.ANSWERED
        metrics.ACKNOWLEDGEMENT.observe(asyncio.get_running_loop().time() - self._began)
        return message_id

    async def _deliver(self, send: Callable[[Screen], Awaitable[int | None]], screen: Screen) -> int | None:
        retries = Retries()
        blocked = 0
        while self.progress is not AnswerState.LOST:
            version = self._version(screen, retries, blocked)
            self.altered = version is not screen
            try:
                return await send(version)
            except FAILURES as error:
                trouble = trouble_of(error)
                if trouble is Trouble.AUTOMOD and blocked < 2:
                    blocked += 1
                    continue
                retries = retries.after_failure()
                if not self._can_retry(trouble, retries):
                    log.debug("an answer was given up: %s", name_of(error))
                    self._give_up(trouble)
                    return None
            await asyncio.sleep(retries.wait(self._retry) / 2)
        return None

    def _version(self, screen: Screen, retries: Retries, blocked: int) -> Screen:
        if blocked == 1:
            screen = screen.without_words(self.users_words())
        elif blocked:
            screen = screen.without_text(self.blocked_notice())
        if screen.picture and not retries.with_picture:
            return screen.without_pictures()
        return screen

    def _can_retry(self, trouble: Trouble, retries: Retries) -> bool:
        in_time = self.answered or asyncio.get_running_loop().time() - self._began < LAST_TRY
        return in_time and retries.is_quick and trouble in (Trouble.PASSING, Trouble.UNFORESEEN)

    def _give_up(self, trouble: Trouble) -> None:
        is_in_doubt = not self.answered and trouble in (Trouble.PASSING, Trouble.UNFORESEEN)
        if is_in_doubt or trouble in (Trouble.LATE, Trouble.DEAD_TOKEN):
            self.progress = AnswerState.LOST
