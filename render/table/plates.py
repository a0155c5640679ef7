"""Names, winds and tags, as every picture writes them."""

from engine.play.table import View
from render.captions import Captions, Plate, Say
from render.drawing.canvas import Align, Box, Canvas
from render.drawing.icons import icon
from render.drawing.palette import CORAL, GOLD, INK, IVORY, MINT, MIST, RED, WHITE, Colour
from render.drawing.text import drawable_name, line_height, shortened, width_of
from render.wording import seat_wind


def gain_colour(amount: int) -> Colour:
    if amount > 0:
        return MINT
    return CORAL if amount < 0 else MIST


def draw_tag(
    canvas: Canvas, text: str, room: Box, size: int, fill: Colour = GOLD, ink: Colour = INK, align: Align = "left"
) -> Box:
    box = room.place(min(room.width, width_of(text, size) + 18), line_height(size) + 4, align)
    canvas.text(text, canvas.panel(box, fill, radius=9).inset(6, 0), size, ink, "centre")
    return box


def draw_wind(canvas: Canvas, wind: int, room: Box, say: Say) -> Box:
    """The dealer's is red."""
    box = canvas.panel(room.place(44, 44, "left"), IVORY if wind else RED, radius=9)
    canvas.text(say(f"wind_letter.{wind}"), box, 32, INK if wind else WHITE, "centre")
    return box


def draw_name(canvas: Canvas, plate: Plate, room: Box, size: int, ink: Colour = WHITE) -> Box:
    """The name, after a sign for a computer or an absent player and before any belt or trophy."""
    start = room.x
    if plate.computer or plate.away:
        sign = "away" if plate.away else "computer"
        room = room.after(canvas.place(icon(sign, size), room, label=sign), 4)
    space = room.width - (size + 12 if plate.honour else 0)
    name = drawable_name(plate.name, plate.username)
    size = size if width_of(name, size) <= space else size - 4
    last = canvas.text(shortened(name, size, space), room.column(0, space), size, MIST if plate.away else ink)
    if plate.honour:
        last = canvas.place(icon(plate.honour, size + 6), room.after(last, 6), label=plate.honour)
    return Box(start, room.y, last.right - start, room.height)


def draw_seat_name(canvas: Canvas, view: View, captions: Captions, seat: int, room: Box, size: int = 34) -> Box:
    wind = draw_wind(canvas, seat_wind(view, seat), room, captions.say)
    return draw_name(canvas, captions.plates[seat], room.after(wind), size)
