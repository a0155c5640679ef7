"""An interaction as its handler gets it."""

from collections.abc import Iterator
from typing import Protocol, cast

import discord

from bot.chat.call import ChatCall
from bot.play.app import App
from bot.play.panel.presenter import PanelPresenter
from bot.tables.table import Table


class Call(ChatCall):
    def __init__(self, interaction: discord.Interaction, app: App) -> None:
        super().__init__(interaction, app.services, app.wire)
        self.app = app
        self.tables = app.tables
        self.tables.newest_id = max(self.tables.newest_id, interaction.id)

    def panel(self, table: Table) -> PanelPresenter:
        """The caller's."""
        panel = self.app.presenters.of(table).panel(self.user_id)
        panel.locale = self.interaction.locale.value
        return panel

    def users_words(self) -> Iterator[str]:
        """With the names at the caller's table."""
        yield from super().users_words()
        if table := self.tables.seating(self.guild_id, self.user_id):
            yield from (person.name for person in table.snapshot.state.people.values())


class HasApp(Protocol):
    app: App


def app_of(interaction: discord.Interaction) -> App:
    """For autocomplete, which gets no `Call`."""
    return cast(HasApp, interaction.client).app
