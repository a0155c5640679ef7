"""The tokens that reach one player's panels. A private message can be edited only through a live one."""

import sqlite3
from collections.abc import Sequence

from bot.base.clock import Clock
from bot.base.store.database import Database
from bot.tables.store import open_tables
from bot.tables.store.open_tables import PanelLink

TOKEN_LIFE = 15 * 60 - 10
LAST_WORD = 50  # seconds before its token dies, a panel says so
SAVE_EVERY = 60  # any live token of a message serves after a restart, so not every press need be stored
UNKNOWN = 0  # the message id of a token whose panel may never have arrived


class PanelLinks:
    """The newest message is always the present one, in whatever order Discord's answers come."""

    def __init__(
        self, database: Database, clock: Clock, game_id: int, user_id: int, stored: Sequence[PanelLink]
    ) -> None:
        self._database = database
        self._clock = clock
        self._game_id = game_id
        self.user_id = user_id
        known = sorted((link for link in stored if link.message_id != UNKNOWN), key=lambda link: link.message_id)
        self.present = known[-1] if known else None
        self.retired = known[:-1]  # yet to be deleted
        self.may_delete = True  # unless a deletion has just failed
        self.unconfirmed = [link for link in stored if link.message_id == UNKNOWN]
        self.deleted: list[int] = []  # the latest few, whose presses may still be on their way
        self._saved = (self.present, self._spare())

    @property
    def is_live(self) -> bool:
        return self.time_left() > LAST_WORD

    @property
    def is_empty(self) -> bool:
        """No token is held, and none is stored."""
        return not (self.present or self.retired or self.unconfirmed or any(self._saved))

    def time_left(self) -> float:
        return self.present.issued_at + TOKEN_LIFE - self._clock.now() if self.present else 0

    def is_retired(self, message_id: int) -> bool:
        return message_id in self.deleted or any(link.message_id == message_id for link in self.retired)

    def take(self, link: PanelLink) -> None:
        present = self.present
        if self.is_retired(link.message_id):
            return
        if present and link.message_id < present.message_id:
            self.retired.append(link)
        elif present and link.message_id > present.message_id:
            self.retire_present()
            self.present = link
        elif not present or link.issued_at >= present.issued_at:
            self.present = link

    def retire_present(self) -> None:
        if self.present:
            self.retired.append(self.present)
            self.present = None

    def settle(self, token: str) -> None:
        """It is now known what became of this token's panel."""
        self.unconfirmed = [link for link in self.unconfirmed if link.token != token]

    def mark_deleted(self, link: PanelLink) -> None:
        self.retired = [other for other in self.retired if other != link]
        self.deleted = [*self.deleted[-7:], link.message_id]

    def drop_dead(self) -> None:
        oldest = self._clock.now() - TOKEN_LIFE
        if self.retired or self.unconfirmed:
            self.retired = [link for link in self.retired if link.issued_at > oldest]
            self.unconfirmed = [link for link in self.unconfirmed if link.issued_at > oldest]
        if self.present and self.present.issued_at <= oldest:
            self.present = None

    def first_death(self) -> float | None:
        """When a token that is held, or stored, next dies."""
        links = [self.present, self._saved[0], *self._spare()]
        return min([link.issued_at + TOKEN_LIFE for link in links if link], default=None)

    async def save(self) -> None:
        wanted = (self.present, self._spare())
        if self._is_saved(*wanted):
            return
        try:
            await open_tables.save_links(self._database, self._game_id, self.user_id, *wanted)
        except sqlite3.DatabaseError:  # the panel matters more than its backup
            return
        self._saved = wanted

    def _spare(self) -> list[PanelLink]:
        return [*self.unconfirmed, *self.retired]

    def _is_saved(self, present: PanelLink | None, spare: list[PanelLink]) -> bool:
        saved, saved_spare = self._saved
        if spare != saved_spare:
            return False
        if not present or not saved:
            return present == saved
        is_fresh = present.issued_at - saved.issued_at < SAVE_EVERY
        is_alive = saved.issued_at + TOKEN_LIFE > self._clock.now()
        return present.message_id == saved.message_id and is_fresh and is_alive
