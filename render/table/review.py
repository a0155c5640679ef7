"""A decision looked back on: the table as the player saw it, over what was played and what was better."""

from typing import NamedTuple

from engine.play.table import View
from engine.tiles import Tile
from render.captions import Captions
from render.drawing.canvas import Box, Canvas
from render.drawing.palette import GOLD, MIST, NIGHT, SLATE, WHITE
from render.drawing.quality import FINE, WIDTH
from render.table.cloth import RIM, clothed
from render.table.hand import draw_hand
from render.tiles.rows import TileSet, draw_row

_HEIGHT = 140
_GAP = 6
_TILE = 64


class ReviewedMove(NamedTuple):
    words: str
    tiles: tuple[Tile, ...]


def draw_review(view: View, captions: Captions, played: ReviewedMove, better: ReviewedMove) -> Canvas:
    """The better move's tiles are raised in the hand."""
    hand = draw_hand(view, captions, picked=better.tiles, quality=FINE)
    tiles = TileSet.of(view, captions)
    canvas = clothed(view.rules, captions.say, hand.box.height + _HEIGHT, FINE)
    canvas.palette = hand.palette
    canvas.image.paste(hand.image)
    pitch = (WIDTH - 2 * RIM - 4 + _GAP) // 2
    for column, (label, choice, ink) in enumerate([("review.played", played, MIST), ("review.better", better, GOLD)]):
        box = Box(RIM + 2 + column * pitch, hand.box.bottom + 2, pitch - _GAP, _HEIGHT - RIM - 4)
        room = canvas.panel(box, SLATE if column else NIGHT, GOLD if column else None).inset(20, 13)
        if choice.tiles:
            room = room.before(draw_row(canvas, [tiles.run(choice.tiles, _TILE)], room, "right"))
        canvas.text(captions.say(label), room.row(0, 42), 34, ink)
        canvas.text(choice.words, room.row(42, 56), 44, WHITE)
    return canvas


def review_picture(view: View, captions: Captions, played: ReviewedMove, better: ReviewedMove) -> bytes:
    return draw_review(view, captions, played, better).png()
