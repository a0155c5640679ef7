"""Saying the same thing more and more tersely, until it fits Discord's limit on alt text."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from bot.chat.message import length_of
from bot.play.describe.tiles import tile_label, tile_name, tiles_text
from engine.melds import Meld
from engine.play.outcomes import POT
from engine.play.table import View
from engine.text import JOINERS, on_one_line
from engine.tiles import HIDDEN, Tile, spell
from render.captions import Captions, Plate, Say
from render.wording import seat_wind

LIMIT = 1024


class Brevity(IntEnum):
    FULL = 0
    SHORT_NAMES = 1
    LABELS = 2  # "5p" even in the viewer's own hand
    NO_NAMES = 3
    NOTATION = 4  # "123m"
    BARE = 5  # tiles, scores and dora, without the asides
    BAREST = 6


def plain_name(plate: Plate, longest: int) -> str:
    name = " ".join(on_one_line(plate.name).split()) or plate.username
    return name if len(name) <= longest else name[: longest - 1].rstrip(JOINERS) + "…"


@dataclass(frozen=True)
class Voice:
    view: View
    captions: Captions
    brevity: Brevity = Brevity.FULL

    @property
    def say(self) -> Say:
        return self.captions.say

    def wind(self, seat: int) -> str:
        if seat == POT:
            return self.say("picture.the_pot")
        return self.say(f"seat_name.{seat_wind(self.view, seat)}")

    def who(self, seat: int) -> str:
        if self.brevity >= Brevity.NO_NAMES:
            return self.wind(seat)
        name = plain_name(self.captions.plates[seat], 8 if self.brevity else 32)
        return self.say("describe.who", wind=self.wind(seat), name=name)

    def listed(self, parts: Iterable[str]) -> str:
        return self.say("describe.comma").join(filter(None, parts))

    def tile(self, tile: Tile) -> str:
        return (tile_name if self.brevity < Brevity.LABELS else tile_label)(tile, self.say)

    def tiles(self, tiles: Iterable[Tile]) -> str:
        return spell(tiles) if self.brevity >= Brevity.NOTATION else tiles_text(tiles, self.say)

    def spoken(self, tiles: Sequence[Tile]) -> str:
        return self.listed(map(self.tile, tiles)) if self.brevity < Brevity.LABELS else self.tiles(tiles)

    def held(self, tiles: Sequence[Tile]) -> str:
        hidden = self.say("describe.hidden", count=tiles.count(HIDDEN)) if HIDDEN in tiles else ""
        return self.listed((self.tiles(tile for tile in tiles if tile != HIDDEN), hidden))

    def meld(self, meld: Meld) -> str:
        if self.brevity >= Brevity.BARE:
            return f"[{self.tiles(meld.tiles)}]" if meld.is_open else f"({self.tiles(meld.tiles)})"
        words = f"{self.say(f'describe.meld.{meld.type}')} {self.tiles(meld.tiles)}"
        if meld.source is None or self.brevity >= Brevity.NOTATION:
            return words
        return self.say("describe.meld_from", meld=words, source=self.wind(meld.source))

    def melds(self, seat: int) -> str:
        """With any pulled Norths."""
        player = self.view.players[seat]
        return sentences(
            self.say("describe.melds", melds=self.listed(map(self.meld, player.melds))) if player.melds else "",
            self.say("describe.pulled", count=len(player.pulled)) if player.pulled else "",
        )


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts)).replace("。 ", "。")


def within_limit(view: View, captions: Captions, tell: Callable[[Voice], Iterable[str]], limit: int = LIMIT) -> str:
    for brevity in Brevity:
        text = "\n".join(filter(None, tell(Voice(view, captions, brevity))))
        if length_of(text) <= limit:
            break
    return text[:limit]
