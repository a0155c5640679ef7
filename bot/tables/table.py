"""An open table: its runner, wired to the writers of its messages."""

from collections.abc import Mapping

import discord

from bot.chat.channels import Channel
from bot.chat.emoji import TileEmoji
from bot.tables.board import Board
from bot.tables.panel import Panel
from bot.tables.ping import Pinger
from bot.tables.runner import Runner
from bot.tables.sitting import Handle, Postings, Setup, Sitting


class Table:
    def __init__(
        self,
        runner: Runner,
        client: discord.Client,
        emoji: TileEmoji,
        postings: Postings,
        handles: Mapping[int, Handle],
    ) -> None:
        self.runner, self._client, self._emoji = runner, client, emoji
        self.board = Board(runner, Channel(client, runner.services.rates, runner.setup.channel_id), postings)
        self.panels = {user_id: Panel(runner, client, emoji, user_id, handle) for user_id, handle in handles.items()}
        self.pinger = Pinger(runner, self.board, self.panels)
        self.board.on_post = self._sink_panels
        runner.watchers.append(self.redraw)

    @property
    def setup(self) -> Setup:
        return self.runner.setup

    @property
    def sitting(self) -> Sitting:
        return self.runner.sitting

    def panel(self, user_id: int) -> Panel:
        if user_id not in self.panels:
            self.panels[user_id] = Panel(self.runner, self._client, self._emoji, user_id)
        return self.panels[user_id]

    def redraw(self) -> None:
        self.board.wake()
        self.pinger.notice()
        for panel in self.panels.values():
            panel.notice()

    def _sink_panels(self) -> None:
        for panel in self.panels.values():
            panel.sink()
