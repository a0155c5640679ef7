"""The middle of the table: the round, what is at stake, the dora and the latest news."""

from engine.play.table import View
from engine.tiles import HIDDEN
from render.captions import Say
from render.drawing.canvas import Align, Box, Canvas
from render.drawing.icons import arrow, stick
from render.drawing.palette import CRIMSON, GOLD, MIST, NIGHT, SLATE, WHITE
from render.drawing.text import width_of
from render.table.seating import RIGHT, direction_of
from render.tiles.rows import TileSet, draw_row
from render.tiles.sprites import Look
from render.wording import Shout, points, round_name, seat_to_move, seat_wind, shout, standing_dora


def draw_indicators(canvas: Canvas, view: View, indices: bool, room: Box, width: int, align: Align) -> Box:
    """With the backs of those still to turn, and then any tile that is always dora."""
    plain = TileSet(indices, quality=canvas.quality)
    unturned = [HIDDEN] * (view.rules.most_indicators - len(view.indicators))
    row = [plain.run([*view.indicators, *unturned], width)]
    row += [plain.run([tile], width, Look.DORA, gap=14) for tile in standing_dora(view)]
    return draw_row(canvas, row, room, align)


def draw_stakes(canvas: Canvas, view: View, say: Say, room: Box) -> None:
    if view.pot:
        words = say("picture.pot", points=points(view.pot))
        pot = canvas.text(words, room.column(room.width - 150, 150), 30, WHITE, "right")
        room = room.before(canvas.place(stick(30, 12), room.before(pot, 4), "right"))
    if view.round.honba:
        words = say("picture.honba", count=view.round.honba)
        if width_of(words, 24) + 34 <= room.width:  # else the words need the stick's room
            room = room.after(canvas.place(stick(30, 12, honba=True), room), 4)
        canvas.text(words, room, 30)


def _quiet_news(view: View, say: Say) -> Shout:
    """After a discard it names the discarder, so that it reads the same whether or not anyone could call."""
    wind = say(f"wind.{seat_wind(view, view.turn)}")
    mine = view.turn == view.viewer
    if seat_to_move(view) is not None:
        words = say("picture.your_turn") if mine else say("picture.turn", wind=wind)
    else:
        words = say("picture.you_discarded") if mine else say("picture.discarded", wind=wind)
    return Shout(words, (view.turn,))


def _draw_news(canvas: Canvas, view: View, say: Say, box: Box) -> None:
    news = shout(view, say)
    fill, ink, size = (CRIMSON, WHITE, 52) if news else (SLATE, MIST, 34)
    words, seats = news or _quiet_news(view, say)
    room = canvas.panel(box, fill, GOLD if news else None).inset(10, 0)
    size = size if seats and width_of(words, size) < 1.3 * (room.width - 50 * len(seats)) else 34
    room = room.place(min(room.width, width_of(words, size) + 50 * len(seats)), room.height)
    for direction in (direction_of(view, seat) for seat in seats):
        pointer = arrow(direction, 42, GOLD, fill)
        if direction == RIGHT:
            room = room.before(canvas.place(pointer, room, "right"))
        else:
            room = room.after(canvas.place(pointer, room))
    canvas.text(words, room, size, ink, "centre")


def draw_console(canvas: Canvas, view: View, say: Say, indices: bool, box: Box) -> None:
    inside = canvas.panel(box, NIGHT, radius=18).inset(12, 10)
    title = inside.row(0, 64)
    left = say("picture.left", count=view.live)
    if view.indicators:
        title = title.before(canvas.text(left, title.column(title.width - 120, 120), 34, WHITE, "right"))
        canvas.text(round_name(view.round, say), title, 52, GOLD)
        draw_stakes(canvas, view, say, inside.row(64, 40))
        shelf = draw_indicators(canvas, view, indices, inside.row(140, 82), 52 if standing_dora(view) else 54, "centre")
        label = shelf.row(-32, 32)
        if standing_dora(view):
            label = label.before(canvas.text(say("dora_source.dora"), label, 26, GOLD, "right"))
        canvas.text(say("picture.indicators"), label, 26, MIST)
    else:
        canvas.text(round_name(view.round, say), inside.row(20, 90), 72, GOLD, "centre")
        canvas.text(left, inside.row(112, 60), 44, WHITE, "centre")
        draw_stakes(canvas, view, say, inside.row(176, 40))
    _draw_news(canvas, view, say, inside.row(inside.height - 72, 72))
