"""A sheet, read aloud."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.play.describe.tiles import tile_label, tiles_text
from bot.play.describe.voice import LIMIT
from engine.melds import Meld
from engine.tiles import Tile, spell
from render.captions import Say
from render.sheets import blocks
from render.sheets.blocks import Block, Cluster, Sheet
from render.tiles.sprites import Look


def sheet_text(sheet: Sheet, say: Say, *, terse: bool = False) -> str:
    reader = _Reader(say, terse)
    lines = (line for section in sheet.sections for block in section.blocks for line in reader.lines(block))
    return "\n".join([" · ".join(filter(None, (sheet.title, sheet.aside))), *lines])


def sheet_alt(sheet: Sheet, say: Say) -> str:
    text = sheet_text(sheet, say)
    return text if len(text) < LIMIT else sheet_text(sheet, say, terse=True)[: LIMIT - 1]


class _Reader(NamedTuple):
    say: Say
    terse: bool  # tiles as "123m"

    def lines(self, block: Block) -> Iterator[str]:
        say = self.say
        comma = self.say("describe.comma")
        match block:
            case blocks.Tiles(items):
                yield comma.join(item if isinstance(item, str) else self.cluster(item) for item in items)
            case blocks.Label(text, worth, note):
                yield self.named(self.noted(text, note), worth)
            case blocks.Prose(text):
                yield text
            case blocks.Lines(pairs) | blocks.Figures(pairs):
                yield comma.join(f"{name} {value}" for name, value in pairs)
            case blocks.Total(size, limit, points):
                yield self.named(comma.join(filter(None, (size, limit))), points)
            case blocks.Choice(tile, text, worth, tiles):
                what = comma.join((text, self.named(worth, self.tiles(tiles))))
                yield say("sheet.discard", tile=tile_label(tile, say), what=what)
            case blocks.Keys(keys):
                faces = (face if isinstance(face, str) else tile_label(face, say) for face, _ in keys)
                yield say("sheet.buttons", labels=comma.join(faces))

    def named(self, name: str, value: str) -> str:
        return self.say("sheet.named", name=name, value=value) if value else name

    def noted(self, text: str, note: str) -> str:
        return self.say("sheet.noted", text=text, note=note) if note else text

    def tiles(self, tiles: Sequence[Tile]) -> str:
        return spell(tiles) if self.terse else tiles_text(tiles, self.say)

    def cluster(self, cluster: Cluster) -> str:
        held = cluster.tiles
        if isinstance(held, Meld):
            return self.noted(f"{self.say(f'describe.meld.{held.type}')} {self.tiles(held.tiles)}", cluster.caption)
        winning = self.say("sheet.winning") if cluster.look & Look.RINGED else ""
        return self.noted(self.tiles(held), cluster.caption or winning)
