"""What one player's panel has to show."""

from typing import Any

from bot.base.services import Services
from bot.base.store.choices import Preferences
from bot.chat.emoji import TileEmoji
from bot.play.captions import seated_avatars
from bot.play.panel.links import PanelLinks
from bot.play.panel.pictures import PanelPictures
from bot.play.panel.screens.clock import is_on_bank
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

    async def load_preferences(self) -> None:
        setup = self._table.snapshot.setup
        self._preferences = await self._services.choices.preferences(setup.guild_id, self._user_id)
        if self._first_game is None:
            self._first_game = await is_first_game(self._services.database, self._user_id, setup.id)

    def current_draft(self) -> Draft:
        self.draft = self.draft.carried_to(self._table.snapshot, self._user_id)
        return self.draft

    def current(self, *, fresh: bool = False) -> Scene | None:
        """`fresh` is for an answer, which brings a new token."""
        subject = (self._table.snapshot, self._user_id, self._preferences, self.current_draft())
        manner: dict[str, Any] = {
            "locale": self.locale,
            "emoji": self._emoji.known,
            "asleep": not fresh and not self._links.is_live,
            "pictures": self._pictures.are_working,
            "on_bank": is_on_bank(self._table.snapshot, self._user_id, self._services.clock.now()),
            "anonymous": self.anonymous,
            "first_game": bool(self._first_game),
            "avatars": seated_avatars(self._services, self._table.snapshot),
        }
        if self._made_from != (subject, manner):  # one step asks for it several times
            self._made_from = (subject, manner)
            self._scene = scene_of(*subject, **manner)
        return self._scene
