"""The private panel: the viewer's hand, large, under the table or under a line of what matters most."""

from collections.abc import Collection, Sequence

from engine.play.table import View
from engine.play.waits import in_void_suit
from engine.tiles import Tile
from render.captions import Captions, Say
from render.drawing.canvas import Box, Canvas
from render.drawing.icons import arrow
from render.drawing.palette import GOLD, MIST, NIGHT, WHITE
from render.drawing.quality import LIGHT, WIDTH, Quality
from render.table.cloth import RIM, Tone, clothed
from render.table.console import draw_indicators, draw_stakes
from render.table.overhead import draw_table
from render.table.plates import draw_seat_name
from render.table.seating import direction_of
from render.tiles.rows import TileSet, draw_row, height_of, span
from render.tiles.sprites import Look
from render.wording import concealed, exchange_giver, points, round_name, seat_wind, win_of

HAND_TILE = 74
_APART = 18
_RAISE = 24
_TRAY_HEIGHT = 152
_HEADER_HEIGHT = 148


def _take(tile: Tile, tiles: list[Tile]) -> bool:
    """Like tiles are equal, so each one listed marks one copy."""
    if found := tile in tiles:
        tiles.remove(tile)
    return found


def _draw_tray(
    canvas: Canvas,
    view: View,
    say: Say,
    tiles: TileSet,
    order: Sequence[Tile] | None,
    picked: Sequence[Tile],
    usable: Collection[Tile] | None,
) -> Box:
    """Returns the room to the right of the tiles."""
    me = view.me
    win = win_of(view, view.seat)
    room = Box(RIM + 2, canvas.box.bottom - _TRAY_HEIGHT, WIDTH - 2 * RIM - 4, _TRAY_HEIGHT - RIM - 10)
    canvas.shade(Box(RIM, room.bottom - 34, WIDTH - 2 * RIM, 42), Tone.SHADOW)
    held, apart = concealed(view, view.seat)
    held = held if order is None or win else list(order)
    to_raise = list(picked)
    giver = exchange_giver(view)
    to_mark = [] if giver is None else list(me.received)
    x = room.x
    for place, tile in enumerate([*held, *(() if apart is None else (apart,))]):
        dimmed = in_void_suit(me, tile) or (usable is not None and tile not in usable)
        raised = _take(tile, to_raise)
        last = place == len(held)
        sprite = tiles.sprite(tile, HAND_TILE, Look.DIMMED * dimmed | Look.RINGED * (raised or (last and bool(win))))
        box = canvas.put(sprite, x + _APART * last, room.bottom - sprite.height - _RAISE * raised, tile)
        if giver is not None and _take(tile, to_mark) and not raised:
            note = box.row(-34, 34).inset(9, 0)
            note = note.after(canvas.place(arrow(direction_of(view, giver), 24, GOLD), note, label="received"), 2)
            canvas.text(say(f"wind_letter.{seat_wind(view, giver)}"), note, 26, GOLD)
        x = box.right
    return room.after(room.column(0, len(held) * HAND_TILE + _APART + HAND_TILE * (apart is not None)), 0)


def _draw_melds(canvas: Canvas, view: View, tiles: TileSet, room: Box) -> None:
    for width in (60, 54, 48, 44, 36):
        row = [tiles.meld(meld, view.seat, view.rules.seats, width) for meld in reversed(view.me.melds)]
        if span(row) <= room.width - 8 and height_of(row) <= room.height:
            break
    draw_row(canvas, row, room, "right")


def _how_offered(view: View, say: Say) -> str:
    if view.pulling:
        return say("picture.offers_north")
    return say("picture.offers_kan") if view.kan else say("picture.offers")


def _draw_header(canvas: Canvas, view: View, captions: Captions, tiles: TileSet) -> None:
    say = captions.say
    inside = canvas.panel(Box(16, 16, WIDTH - 32, _HEADER_HEIGHT - 28), NIGHT).inset(12, 6)
    facts = inside.column(0, 340)
    left = canvas.text(say("picture.left", count=view.live), facts.row(0, 60).column(220, 120), 34, WHITE, "right")
    canvas.text(round_name(view.round, say), facts.row(0, 60).before(left), 48, GOLD)
    draw_stakes(canvas, view, facts.row(62, 42))
    if view.indicators:
        shelf = inside.column(360, 250)
        draw_indicators(canvas, view, tiles, shelf, 48)
        canvas.text(say("picture.indicators"), shelf.row(0, 34), 26, MIST, "centre")
    if pulled := view.me.pulled:
        room = inside.column(620, 56)
        draw_row(canvas, tiles.pulled(pulled[:1], 48), room, "centre")
        canvas.text(f"×{len(pulled)}", room.row(0, 34), 28, GOLD, "centre")
    side = inside.column(696, inside.width - 696)
    seat = view.seat
    if view.offer is not None and view.turn != seat:
        side = side.before(canvas.place(tiles.sprite(view.offer, HAND_TILE, Look.RINGED), side, "right", view.offer))
        seat = view.turn
        words = _how_offered(view, say)
    else:
        words = points(view.scores[seat])
    draw_seat_name(canvas, view, captions, seat, side.row(4, 48), 32)
    canvas.text(words, side.row(56, 50), 36)


def draw_hand(
    view: View,
    captions: Captions,
    *,
    order: Sequence[Tile] | None = None,
    picked: Sequence[Tile] = (),
    usable: Collection[Tile] | None = None,
    with_table: bool = True,
    quality: Quality = LIGHT,
) -> Canvas:
    say = captions.say
    tiles = TileSet.of(view, captions, quality=quality)
    if with_table:
        canvas = draw_table(view, captions, _TRAY_HEIGHT, quality)
    else:
        canvas = clothed(view.rules, say, _HEADER_HEIGHT + _TRAY_HEIGHT, quality)
        _draw_header(canvas, view, captions, tiles)
    _draw_melds(canvas, view, tiles, _draw_tray(canvas, view, say, tiles, order, picked, usable))
    return canvas


def hand_picture(
    view: View,
    captions: Captions,
    *,
    order: Sequence[Tile] | None = None,
    picked: Sequence[Tile] = (),
    usable: Collection[Tile] | None = None,
    with_table: bool = True,
) -> bytes:
    """`order` arranges the tiles other than the drawn one; `picked` are raised; all but `usable` are dimmed."""
    return draw_hand(view, captions, order=order, picked=picked, usable=usable, with_table=with_table).png()
