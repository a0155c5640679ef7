"""The table from above. Each seat has a mat holding its river, with its plate and melds at its right hand."""

from engine.play.events import Discarded
from engine.play.table import View
from render.captions import Captions, Say, han_forms
from render.drawing.canvas import Box, Canvas
from render.drawing.felt import matted_felt
from render.drawing.palette import GOLD, INDIGO, VIOLET
from render.drawing.quality import LIGHT, WIDTH, Quality
from render.table.console import draw_console
from render.table.plates import draw_plate
from render.table.seat import draw_rack, draw_river, draw_strip
from render.table.seating import GAP, direction_of, seating_of
from render.tiles.rows import TileSet
from render.wording import seat_to_move

_CARDS_HEIGHT = 60


def _last_discarder(view: View) -> int | None:
    seat = next((event.seat for event in reversed(view.log) if isinstance(event, Discarded)), None)
    return None if seat is None or view.players[seat].river[-1].called else seat


def _draw_cards(canvas: Canvas, cards: tuple[str, ...], say: Say, top: int) -> None:
    for number, card in enumerate(cards):
        pitch = (WIDTH - GAP) // len(cards)
        box = canvas.panel(Box(GAP + number * pitch, top, pitch - GAP, _CARDS_HEIGHT - GAP), INDIGO, VIOLET)
        canvas.text(say(f"card.{card}.name"), box.inset(10, 0), 32, GOLD, "centre")


def draw_table(view: View, captions: Captions, footer: int = 0, quality: Quality = LIGHT) -> Canvas:
    """With a footer, which is left empty, the viewer's hand is left to be drawn there."""
    seating = seating_of(view)
    height = seating.height + footer + (_CARDS_HEIGHT if view.rules.cards else 0)
    mats = tuple(place.mat for place in seating.places.values())
    canvas = Canvas(matted_felt(height, mats, quality), quality, forms=han_forms(captions.say))
    tiles = TileSet.of(view, captions.indices, quality=quality)
    discarder = _last_discarder(view)
    to_move = seat_to_move(view)
    for seat in range(view.rules.seats):
        place = seating.places[direction_of(view, seat)]
        in_footer = bool(footer) and seat == view.viewer
        draw_plate(canvas, view, captions, seat, place.plate, active=seat == to_move)
        draw_strip(canvas, view, captions.say, seat, place.strip)
        draw_river(canvas, view, tiles, seat, place.river, latest=seat == discarder)
        draw_rack(canvas, view, tiles, seat, place.rack, with_hand=not in_footer, low=place.rack.y < place.plate.y)
    draw_console(canvas, view, captions.say, captions.indices, seating.console)
    _draw_cards(canvas, view.rules.cards, captions.say, seating.height)
    return canvas


def table_picture(view: View, captions: Captions) -> bytes:
    return draw_table(view, captions).png()
