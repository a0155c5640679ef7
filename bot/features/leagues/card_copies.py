"""Keeps every message that shows a scorecard true, whichever of them was pressed."""

import asyncio
import contextlib
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bot.base.catalogue import Words, words
from bot.chat.message import Part, Screen
from bot.chat.payload import payload_of
from bot.chat.trouble import FAILURES, Trouble, name_of, trouble_of
from bot.features.leagues.card_case import load_case
from bot.features.leagues.screens.scorecard import scorecard_screen
from bot.features.leagues.store import card_messages, scorecards
from bot.features.leagues.store.card_messages import CardMessage
from bot.features.leagues.store.scorecards import Scorecard
from bot.play.app import App
from bot.play.call import Call

TOKEN_LIFE = 14 * 60  # a private message can be edited only through its interaction's token
_MAY_PASS = (Trouble.PASSING, Trouble.TOO_OLD)
log = logging.getLogger(__name__)


@dataclass
class _PrivateCopy:
    token: str
    until: float
    card_id: int
    say: Words
    shown: Sequence[Part]


class CardCopies:
    def __init__(self, app: App) -> None:
        self._app = app
        self._database = app.services.database
        self._private: defaultdict[int, dict[int, _PrivateCopy]] = defaultdict(dict)  # by server and message
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def note_public(self, call: Call, message_id: int | None, card: Scorecard) -> None:
        """If the card has changed while its message was on the way, that is behind from the start."""
        if not message_id:
            return
        is_behind = await scorecards.find(self._database, call.guild_id, card.id) != card
        message = CardMessage(message_id, call.channel_id, card.id, call.say_publicly.language, int(is_behind))
        await self._database.commit([card_messages.add(call.guild_id, message)])
        self.wake(call.guild_id)

    def note_private(self, call: Call, message_id: int | None, card: Scorecard, screen: Screen) -> None:
        if message_id:
            copy = _PrivateCopy(call.token, call.at + TOKEN_LIFE, card.id, call.say, screen.parts)
            self._private[call.guild_id][message_id] = copy

    async def leave_to(self, call: Call, *, is_gone: bool) -> None:
        """The message that was pressed, which the press itself updates."""
        message_id = call.pressed_id or 0
        self._private[call.guild_id].pop(message_id, None)
        await self._database.commit([(card_messages.delete if is_gone else card_messages.mark_current)(message_id)])

    async def sweep(self, now: float) -> None:
        """A chore, for games that have lapsed, for edits that failed, and for tokens that have run out."""
        for guild_id in filter(self._app.owns, {*await card_messages.servers_untold(self._database), *self._private}):
            self.wake(guild_id)

    def wake(self, guild_id: int) -> None:
        self._app.services.spawn(self._catch_up(guild_id))

    async def _catch_up(self, guild_id: int) -> None:
        async with self._turns[guild_id]:
            try:
                for message in await card_messages.untold(self._database, guild_id):
                    await self._edit_public(guild_id, message)
                for message_id, copy in list(self._private.get(guild_id, {}).items()):
                    await self._edit_private(guild_id, message_id, copy)
            except sqlite3.DatabaseError as error:
                log.warning("a game's cards will be tried again: %s", error)
            if not self._private.get(guild_id):
                self._private.pop(guild_id, None)

    async def _screen(self, guild_id: int, card_id: int | None, say: Words) -> Screen:
        card = await scorecards.find(self._database, guild_id, card_id or 0)
        return (
            scorecard_screen(await load_case(self._database, card), say) if card else Screen(say("scorecard.dropped"))
        )

    async def _edit_public(self, guild_id: int, message: CardMessage) -> None:
        channel = self._app.announcer.channel(message.channel_id)
        is_kept = bool(message.card_id)
        try:
            await channel.edit(
                message.message_id, await self._screen(guild_id, message.card_id, words(message.language))
            )
        except FAILURES as error:
            log.info("a game's card in channel %d cannot be edited: %s", message.channel_id, name_of(error))
            if trouble_of(error) in _MAY_PASS:
                return
            is_kept = False
        done = card_messages.mark_told(message) if is_kept else card_messages.delete(message.message_id)
        await self._database.commit([done])

    async def _edit_private(self, guild_id: int, message_id: int, copy: _PrivateCopy) -> None:
        if copy.until < self._app.services.clock.now():
            self._private[guild_id].pop(message_id, None)
            return
        screen = await self._screen(guild_id, copy.card_id, copy.say)
        if screen.parts != copy.shown and self._private[guild_id].get(message_id) is copy:
            copy.shown = screen.parts
            with contextlib.suppress(*FAILURES):  # it may have been dismissed
                await self._app.wire.edit_reply(copy.token, message_id, payload_of(screen))
