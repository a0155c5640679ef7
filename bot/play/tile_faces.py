"""Tiles on buttons and in sentences, away from any table."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import discord
from discord import ButtonStyle

from bot.base.catalogue import Words
from bot.chat.button_id import ButtonId
from bot.chat.message import Button, plain
from bot.play.describe import tile_label, tile_name
from engine.tiles import Tile


class TileFaces(NamedTuple):
    say: Words
    emoji: Mapping[Tile, discord.PartialEmoji]
    spoken: bool  # full names and no emoji, for a screen reader

    def button(self, pressed: ButtonId, tile: Tile, *, picked: bool = False) -> Button:
        face = self._face(tile)
        label = "" if face else self._name(tile)
        if picked and self.spoken:
            label = self.say("panel.switch_on", label=label)
        return Button(pressed, label, ButtonStyle.success if picked else ButtonStyle.secondary, emoji=face)

    def named(self, tile: Tile) -> str:
        return f"{self._face(tile) or ''}{plain(self._name(tile))}"

    def listed(self, tiles: Iterable[Tile]) -> str:
        return self.say("describe.comma").join(map(self.named, tiles))

    def _face(self, tile: Tile) -> discord.PartialEmoji | None:
        return None if self.spoken else self.emoji.get(tile)

    def _name(self, tile: Tile) -> str:
        return tile_name(tile, self.say) if self.spoken else tile_label(tile, self.say)
