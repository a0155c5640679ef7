"""A player's plate, and the small badges that other pictures borrow from it."""

from engine.play.table import View
from render.captions import Captions, Plate, Say
from render.drawing.canvas import Align, Box, Canvas
from render.drawing.icons import icon, void_mark
from render.drawing.palette import CORAL, GOLD, INK, IVORY, MINT, MIST, NIGHT, RED, SLATE, WHITE, Colour
from render.drawing.text import drawable_name, line_height, shortened, width_of
from render.wording import points, seat_wind

PLATE_HEIGHT = 104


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


def draw_plate(canvas: Canvas, view: View, captions: Captions, seat: int, box: Box, *, active: bool) -> None:
    plate = captions.plates[seat]
    player = view.players[seat]
    canvas.panel(box, SLATE if active else NIGHT, GOLD if active else None)
    upper = box.inset(9, 0).row(7, 44)
    lower = box.inset(9, 0).row(51, 50)
    if view.broken_wall and view.broken_wall.seat == seat:
        upper = upper.before(draw_tag(canvas, "×2", upper, 32, RED, WHITE, "right"), 4)
    if player.void is not None:
        upper = upper.before(canvas.place(void_mark(player.void, 44), upper, "right", "void"), 4)
    draw_seat_name(canvas, view, captions, seat, upper, 32)
    if plate.flags is not None:
        lower = lower.before(canvas.text(str(plate.flags), lower.column(lower.width - 56, 56), 26, MIST, "right"), 0)
        lower = lower.before(canvas.place(icon("flag", 24), lower, "right"), 4)
    if plate.rank:
        lower = lower.before(canvas.text(plate.rank, lower.column(lower.width - 88, 88), 26, MIST, "right"), 6)
    canvas.text(points(view.scores[seat]), lower, 40, GOLD if active else WHITE)
