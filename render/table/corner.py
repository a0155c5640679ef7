"""A player's corner of the table: the portrait, the name, and how they stand."""

from engine.play.table import View
from render.captions import Captions, Plate, Say
from render.drawing.canvas import Box, Canvas
from render.drawing.icons import die, icon, void_mark
from render.drawing.palette import IVORY, MIST, NIGHT, RED, WHITE
from render.drawing.text import drawable_name, shortened, width_of
from render.portraits.avatars import PORTRAIT
from render.portraits.portrait import SEAT_COLOURS, draw_portrait
from render.portraits.reactions import REACTIONS, bubble
from render.table.plates import draw_tag, draw_wind, gain_colour
from render.wording import gains, is_in_riichi, points, seat_to_move, seat_wind, suit_name, winner_title

_NAME_TOP = 120
_NAME_HEIGHT = 40


def _draw_name(canvas: Canvas, name: str, seat: int, room: Box, *, lit: bool, away: bool) -> None:
    space = room.width - 16
    size = 30 if width_of(name, 30) <= space else 24
    name = shortened(name, size, space)
    pill = room.place(max(PORTRAIT, min(room.width, width_of(name, size) + 36) // 4 * 4), room.height)
    ink = MIST if away else WHITE
    canvas.panel(pill, SEAT_COLOURS[seat] if lit else NIGHT, radius=18)
    canvas.text(name, pill.inset(4, 0), size, NIGHT if lit else ink, "centre")


def _draw_rank(canvas: Canvas, rank: str, flag_count: int | None, room: Box) -> None:
    flags = "" if flag_count is None else str(flag_count)
    width = width_of(rank, 24) + (width_of(flags, 24) + 30 if flags else 0)
    room = room.place(min(room.width, width), room.height)
    if flags:
        room = room.before(canvas.text(flags, room, 24, WHITE, "right"), 0)
        room = room.before(canvas.place(icon("flag", 22), room, "right"), 4)
    if rank:
        canvas.text(rank, room, 24, WHITE)


def _draw_status(canvas: Canvas, view: View, say: Say, seat: int, room: Box) -> None:
    if view.players[seat].out:
        draw_tag(canvas, winner_title(view, seat, say), room, 26, align="centre")
    elif is_in_riichi(view, seat):
        draw_tag(canvas, say("picture.riichi"), room, 26, IVORY, RED, "centre")


def _draw_footnote(canvas: Canvas, view: View, captions: Captions, seat: int, room: Box) -> None:
    """The one thing that matters most. Points won or lost push a status up onto the portrait."""
    void = view.players[seat].void
    if change := gains(view, seat):
        draw_tag(canvas, points(change, signed=True), room, 26, NIGHT, gain_colour(change), "centre")
        _draw_status(canvas, view, captions.say, seat, room.row(-_NAME_HEIGHT - 37, 36))
    elif view.players[seat].out or is_in_riichi(view, seat):
        _draw_status(canvas, view, captions.say, seat, room)
    elif void is not None:
        canvas.text(captions.say("picture.void", suit=suit_name(void, captions.say)), room, 26, WHITE, "centre")
    elif view.broken_wall and view.broken_wall.seat == seat:
        room = room.place(38 * len(view.broken_wall.dice), room.height)
        for pips in view.broken_wall.dice:
            room = room.after(canvas.place(die(pips, 34), room, label="die"), 4)
    else:
        plate = captions.plates[seat]
        canvas.repeat(_draw_rank, plate.rank, plate.flags, room)


def _draw_badges(canvas: Canvas, view: View, plate: Plate, seat: int, box: Box) -> None:
    """At the portrait's right."""
    room = box.row(0, 44)
    if plate.reaction in REACTIONS:
        canvas.place(bubble(plate.reaction, 78), box.row(0, 78), "right", plate.reaction)
    elif (void := view.players[seat].void) is not None:
        canvas.place(void_mark(void, 44), room, "right", "void")
    elif view.broken_wall and view.broken_wall.seat == seat:
        draw_tag(canvas, "×2", room, 32, RED, WHITE, "right")
    elif sign := "away" if plate.away else plate.honour:
        canvas.place(icon(sign, 40), room, "right", sign)


def draw_corner(canvas: Canvas, view: View, captions: Captions, seat: int, box: Box, *, shouting: bool) -> None:
    """While a word is written across it, it has nothing under the portrait."""
    say = captions.say
    plate = captions.plates[seat]
    canvas.panels.append(box)
    draw_portrait(canvas, plate, seat, box.row(0, PORTRAIT).place(PORTRAIT, PORTRAIT))
    canvas.repeat(draw_wind, seat_wind(view, seat), box.row(0, 44), say)
    _draw_badges(canvas, view, plate, seat, box)
    if shouting:
        return
    name = drawable_name(plate.name, plate.username)
    canvas.repeat(
        _draw_name, name, seat, box.row(_NAME_TOP, _NAME_HEIGHT), lit=seat == seat_to_move(view), away=plate.away
    )
    below = _NAME_TOP + _NAME_HEIGHT
    _draw_footnote(canvas, view, captions, seat, box.row(below, box.height - below))
