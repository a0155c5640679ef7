"""The table from above: rivers grow out from the console, hands lie along the edges, and portraits fill the corners."""

from engine.play.events import Discarded
from engine.play.table import View
from render.captions import Captions, Say
from render.drawing.banners import draw_loud, ribbon
from render.drawing.canvas import Box, Canvas
from render.drawing.palette import GOLD, NIGHT, RED, WHITE, Colour
from render.drawing.quality import LIGHT, WIDTH, Quality
from render.drawing.text import width_of, wrapped
from render.portraits.portrait import SEAT_COLOURS
from render.table.cloth import RIM, clothed, emblem_sprite, event_modes
from render.table.console import console_title, draw_console
from render.table.corner import draw_corner
from render.table.lying import Layer, Spread, draw_spreads
from render.table.rack import Rack, rack_spread
from render.table.river import river_spread
from render.table.seating import CORNER_FAR, DOWN, EDGE, HALF, LEFT, RIGHT, RIVER_FAR, UP, Side, direction_of
from render.tiles.rows import TileSet
from render.wording import Shout, concealed, shout

_PLAQUE = 48
_FOOT = 10  # for the thickness of the nearest tiles
_RIBBON_NEAR = 355
_RIBBON = CORNER_FAR - 4 - _RIBBON_NEAR
_RIBBON_LENGTH = 750
_DEEPEST_RACK = 96  # an added kan
_ABOVE_FOOTER = RIVER_FAR + 9


def _last_discarder(view: View) -> int | None:
    seat = next((event.seat for event in reversed(view.log) if isinstance(event, Discarded)), None)
    return None if seat is None or view.players[seat].river[-1].called else seat


def _draw_plaque(canvas: Canvas, view: View, say: Say) -> None:
    """Names the event modes or, since they say more, the cards."""
    modes = event_modes(view.rules)
    names = [say(f"card.{card}.name") for card in view.rules.cards] or [say(f"rule_set.{mode}.name") for mode in modes]
    title = " · ".join(names)
    strip = Box(RIM, RIM - 2, WIDTH - 2 * RIM, _PLAQUE - 2)
    canvas.fill(strip, NIGHT)
    room = strip.place(min(strip.width - 20, width_of(title, 32) + 46 * len(modes)), strip.height)
    for mode in modes:
        room = room.after(canvas.place(emblem_sprite(mode, 36), room, label=mode), 10)
    canvas.text(title, room, 32, GOLD)


def _rack(view: View, seat: int, layer: Layer, reach: int, *, has_footer: bool) -> Spread:
    player = view.players[seat]
    if has_footer and seat == view.viewer:
        return rack_spread(layer, Rack(pulled=player.pulled), EDGE - CORNER_FAR, _ABOVE_FOOTER)
    held, apart = concealed(view, seat)
    rack = Rack(tuple(held), apart, tuple(player.melds), player.pulled, seat, view.rules.seats, player.out)
    room = min(EDGE - reach, _DEEPEST_RACK)
    if has_footer and layer.side.direction == LEFT:
        return rack_spread(layer, rack, room, end=CORNER_FAR)
    return rack_spread(layer, rack, room)


def _ribbon_room(view: View, news: Shout, middle: int, reaches: dict[int, int]) -> Box | None:
    """Between two portraits, unless a river has grown that far: a word never hides a tile."""
    if len(news.seats) > 1:
        return None
    lower = bool(news.seats) and direction_of(view, news.seats[0]) in (DOWN, RIGHT)
    direction = DOWN if lower else UP
    if reaches.get(direction, 0) > _RIBBON_NEAR:
        return None
    return Side(direction, middle).box(-218, _RIBBON_NEAR, 436, _RIBBON)


def _colours(news: Shout) -> tuple[Colour, Colour, Colour]:
    """The ground, the trim and the ink."""
    if news.is_grave:
        return RED, GOLD, WHITE
    colour = SEAT_COLOURS[news.seats[0]] if news.seats else GOLD
    return NIGHT, colour, colour


def _draw_ribbon(canvas: Canvas, view: View, news: Shout, room: Box) -> None:
    """It flies from the caller's edge of the table, behind their portrait."""
    ground, trim, ink = _colours(news)
    if not news.seats:
        draw_loud(canvas, news.words, canvas.panel(room.inset(0, 6), ground, trim), 72, ink)
        return
    leftward = direction_of(view, news.seats[0]) in (RIGHT, UP)
    left = WIDTH - RIM - _RIBBON_LENGTH if leftward else RIM
    canvas.lay(ribbon(_RIBBON_LENGTH, room.height, ground, trim, leftward, canvas.quality), left, room.y)
    draw_loud(canvas, news.words, room.column(90 if leftward else 0, room.width - 90), 92, ink)


def _draw_cramped_news(canvas: Canvas, view: View, news: Shout, middle: int) -> None:
    """Across the caller's corner or, with no caller, the console."""
    ground, trim, ink = _colours(news)
    rooms = [Side(direction_of(view, seat), middle).corner.row(112, 84) for seat in news.seats]
    for room in rooms or [console_title(middle).inset(4, 4)]:
        canvas.panel(room, ground, trim)
        lines = wrapped(news.words, 30, room.width - 16)
        if len(lines) == 1:
            draw_loud(canvas, news.words, room, 62, ink)
        else:
            canvas.text(lines[0], room.inset(6, 0).row(4, 38), 30, ink, "centre")
            canvas.text(news.words.removeprefix(lines[0]).strip(), room.inset(6, 0).row(42, 38), 30, ink, "centre")


def draw_table(view: View, captions: Captions, footer: int = 0, quality: Quality = LIGHT) -> Canvas:
    """With a footer, which is left empty, the viewer's hand and melds are left to be drawn there."""
    say = captions.say
    middle = HALF + (_PLAQUE if event_modes(view.rules) else 0)
    height = middle + (_ABOVE_FOOTER + footer if footer else HALF + _FOOT)
    canvas = clothed(view.rules, say, height, quality, middle)
    if middle != HALF:
        _draw_plaque(canvas, view, say)
    tiles = TileSet.of(view, captions, quality=quality)
    sides = [Side(direction_of(view, seat), middle) for seat in range(view.rules.seats)]
    discarder = _last_discarder(view)
    spreads = []
    reaches = {}
    for seat, side in enumerate(sides):
        layer = Layer(side, tiles, captions.upright)
        river = river_spread(layer, tuple(view.players[seat].river), seat == discarder)
        reaches[side.direction] = river.reach
        spreads += [river, _rack(view, seat, layer, river.reach, has_footer=bool(footer))]
    news = shout(view, say)
    cramped = None
    if news and (room := _ribbon_room(view, news, middle, reaches)):
        _draw_ribbon(canvas, view, news, room)
    else:
        cramped = news
    draw_console(canvas, view, say, tiles, middle, titled=not cramped or bool(cramped.seats))
    draw_spreads(canvas, spreads)
    for seat, side in enumerate(sides):
        draw_corner(canvas, view, captions, seat, side.corner, shouting=cramped is not None and seat in cramped.seats)
    if cramped:
        _draw_cramped_news(canvas, view, cramped, middle)
    return canvas


def table_picture(view: View, captions: Captions) -> bytes:
    return draw_table(view, captions).png()
