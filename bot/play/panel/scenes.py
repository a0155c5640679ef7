"""What one player's panel has to show."""

import math

from bot.base.services import Services
from bot.base.store.choices import Preferences
from bot.chat.emoji import TileEmoji
from bot.play.captions import seated_avatars
from bot.play.panel.links import PanelLinks
from bot.play.panel.pictures import PanelPictures
from bot.play.panel.screens.clock import bank_begins_at
from bot.play.panel.screens.scene import Draft, Scene, scene_of
from bot.tables.store.games import is_first_game
from bot.tables.table import Table


class PanelScenes:
    def __init__(
        self,
        services: Services,
        table: Table,
        user_id: int,
        emoji: TileEmoji,
        links: PanelLinks,
        pictures: PanelPictures,
    ) -> None:
        self._services = services
        self._table = table
        self._user_id = user_id
        self._emoji = emoji
        self._links = links
        self._pictures = pictures
        self.locale = ""  # of their latest press
        self.draft = Draft()
        self.anonymous = False  # AutoMod has blocked a name
        self._preferences = Preferences()
        self._first_game: bool | None = None  # None until it is looked up
        self._scene: Scene | None = None
        self._made_from: object = None
        self._bank_begins = math.inf  # when the scene changes by itself

    async def load_preferences(self) -> None:
        setup = self._table.snapshot.setup
        self._preferences = await self._services.choices.preferences(setup.guild_id, self._user_id)
        if self._first_game is None:
            self._first_game = await is_first_game(self._services.database, self._user_id, setup.id)

    def current_draft(self) -> Draft:
        self.draft = self.draft.carried_to(self._table.snapshot, self._user_id)
        return self.draft

    def current(self, *, fresh: bool = False) -> Scene | None:
        """`fresh` is for an answer, which brings a new token. One move asks for it a dozen times, so it is kept."""
        asleep = not fresh and not self._links.is_live
        now = self._services.clock.now()
        if self._made_from != self._sources(asleep) or now >= self._bank_begins:
            self._make(now, asleep=asleep)
        return self._scene

    def _sources(self, asleep: bool) -> tuple[object, ...]:
        return (
            self._table.snapshot,
            self._preferences,
            self.draft,
            self.locale,
            self._emoji.known,
            asleep,
            self._pictures.are_working,
            self.anonymous,
            self._first_game,
        )

    def _make(self, now: float, *, asleep: bool) -> None:
        snapshot = self._table.snapshot
        bank_begins = bank_begins_at(snapshot, self._user_id)
        self._scene = scene_of(
            snapshot,
            self._user_id,
            self._preferences,
            self.current_draft(),
            locale=self.locale,
            emoji=self._emoji.known,
            asleep=asleep,
            pictures=self._pictures.are_working,
            on_bank=now >= bank_begins,
            anonymous=self.anonymous,
            first_game=bool(self._first_game),
            avatars=seated_avatars(self._services, snapshot),
        )
        self._made_from = self._sources(asleep)
        self._bank_begins = bank_begins if now < bank_begins else math.inf
