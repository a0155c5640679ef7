"""What lies in front of one player: the river, the hand and melds, and the strip that says how they stand."""

from engine.play.table import RiverTile, View
from engine.tiles import HIDDEN
from render.captions import Say
from render.drawing.canvas import Box, Canvas
from render.drawing.icons import die, stick
from render.drawing.palette import CRIMSON, MIST, NIGHT, WHITE
from render.table.plates import draw_tag, gain_colour
from render.tiles.rows import Piece, TileGroup, TileSet, draw_fitted, flowed, grouped, height_of
from render.tiles.sprites import Look, backs_sprite, tile_size
from render.wording import concealed, gains, points, seat_wind, suit_name, winner_title

_RIVER_SHAPES = ((54, 6), (46, 6), (44, 7), (36, 9), (30, 11))  # tile width and columns, as the river grows
_WIDE_RIVER_SHAPES = ((48, 18), (48, 21), (36, 28))
_WIDE = 1000
_RACK_WIDTHS = (48, 44, 36, 30, 24)
_BACK_WIDTH = 24


def river_look(discard: RiverTile, latest: bool) -> int:
    look = Look.SIDEWAYS * discard.riichi | Look.RINGED * (latest or discard.won)
    if discard.face_down and discard.tile != HIDDEN:
        return look | Look.VEILED
    return look | (Look.DIMMED if discard.called else Look.SHADED * (discard.drawn and not discard.face_down))


def draw_river(canvas: Canvas, view: View, tiles: TileSet, seat: int, room: Box, *, latest: bool) -> None:
    river = view.players[seat].river
    for width, columns in _WIDE_RIVER_SHAPES if room.width > _WIDE else _RIVER_SHAPES:
        pitch = tile_size(width)[1]
        if -(-len(river) // columns) * pitch <= room.height:
            break
    x = 0
    for number, discard in enumerate(river):
        row, column = divmod(number, columns)
        sprite = tiles.sprite(discard.tile, width, river_look(discard, latest and number == len(river) - 1))
        x = x if column else room.x
        x = canvas.put(sprite, x, room.y + (row + 1) * pitch - sprite.height, discard.tile).right


def draw_rack(canvas: Canvas, view: View, tiles: TileSet, seat: int, room: Box, *, with_hand: bool, low: bool) -> None:
    player = view.players[seat]
    held, apart = concealed(view, seat) if with_hand else ([], None)
    known = [tile for tile in held if tile != HIDDEN]

    def rows_at(width: int) -> list[list[TileGroup]]:
        groups = [tiles.run([tile], width) for tile in known]
        small = width if known else _BACK_WIDTH
        if known:
            groups += [tiles.run([HIDDEN], width)] * (len(held) - len(known))
        elif held:
            groups.append(grouped([Piece(HIDDEN, backs_sprite(len(held), small, tiles.quality))]))
        if apart is not None:
            size = small if apart == HIDDEN else width
            gap = 0 if len(known) > 12 and room.width < 14 * width else 4
            groups.append(tiles.run([apart], size, Look.RINGED * (player.out or bool(known)), gap))
        melds = [tiles.meld(meld, seat, view.rules.seats, width) for meld in player.melds]
        melds += tiles.pulled(player.pulled, width)
        apart_rows = flowed(groups, room.width) + flowed(melds, room.width)
        roomy = sum(map(height_of, apart_rows)) <= room.height
        if roomy or not melds:
            return apart_rows
        return flowed([*groups, melds[0]._replace(gap=width // 2), *melds[1:]], room.width)

    draw_fitted(canvas, room, _RACK_WIDTHS, rows_at, low=low)


def draw_strip(canvas: Canvas, view: View, say: Say, seat: int, room: Box) -> None:
    """With nothing else to tell, it names the river's owner."""
    player = view.players[seat]
    whole = room
    if change := gains(view, seat):
        tag = room.column(room.width - 136, 136)
        room = room.before(draw_tag(canvas, points(change, signed=True), tag, 30, NIGHT, gain_colour(change), "right"))
    if player.out:
        room = room.after(draw_tag(canvas, winner_title(view, seat, say), room.column(0, 140), 30))
    elif view.broken_wall and view.broken_wall.seat == seat:
        for pips in view.broken_wall.dice:
            room = room.after(canvas.place(die(pips, 38), room, label="die"), 5)
    elif player.void is not None:
        room = room.after(canvas.text(say("picture.void", suit=suit_name(player.void, say)), room, 30, WHITE))
    if player.riichi or (view.declaring and view.turn == seat):
        if room.width > 220:
            room = room.after(draw_tag(canvas, say("picture.riichi"), room.column(0, 116), 30, CRIMSON, WHITE))
        canvas.place(stick(min(room.width, 220) // 16 * 16, 20), room, label="riichi")
    elif room.x == whole.x:
        canvas.text(say(f"seat_name.{seat_wind(view, seat)}"), room, 30, MIST)
