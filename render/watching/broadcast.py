"""A position with every hand open: one row for each seat, with its waits and the tiles that would deal in."""

from engine.play.events import Discarded
from engine.play.table import View
from engine.tiles import WHITE as WHITE_DRAGON
from engine.tiles import Tile, tile_of
from engine.watching.insight import Insight, deals_in, insights_of, is_in_riichi
from engine.watching.needs import is_last_hand, lead_of, need_of
from render import wording
from render.captions import Captions
from render.drawing.canvas import Box, Canvas
from render.drawing.icons import stick, void_mark
from render.drawing.palette import CORAL, CRIMSON, GOLD, INK, MINT, MIST, NIGHT, RED, WHITE, Colour
from render.drawing.quality import LIGHT, WIDTH, Quality
from render.drawing.text import width_of, wrapped
from render.portraits.portrait import SEAT_COLOURS, draw_portrait
from render.table.cloth import RIM, Tone, clothed
from render.table.plates import draw_seat_name, draw_tag
from render.table.river import river_look
from render.tiles.rows import Piece, TileGroup, TileSet, draw_row, grouped, height_of, span
from render.tiles.sprites import Look
from render.watching.wording import hand_title, need_parts, readiness_of, value_of
from render.wording import points

_MARGIN = 16
_GAP = 8
_HEADER = 96
_PORTRAIT = 84
_SEAT = 270
_LEGEND = 62
_CAPTION = 152
_CAPTION_LINES = 3
_HAND_WIDTHS = (72, 66, 60, 54, 48, 44, 36, 30)
_RIVER_WIDTHS = (42, 36, 30, 24)
_LIFT = 8  # of a tile that would deal in, so that it is told by more than its colour
_WAIT = 48
_COUNTED_WAITS = 4  # more than these have only a total


class _Broadcast:
    def __init__(self, canvas: Canvas, view: View, captions: Captions) -> None:
        self.canvas = canvas
        self.view = view
        self.captions = captions
        self.say = captions.say
        self.tiles = TileSet.of(view, captions, quality=canvas.quality)
        self.insights = insights_of(view)

    def header(self, box: Box) -> None:
        canvas = self.canvas
        view = self.view
        room = box.inset(8, 0)
        if view.indicators:
            shown = draw_row(canvas, [self.tiles.plain.run(view.indicators, 44)], room.inset(0, 9), "right")
            room = room.before(shown, 10)
            room = room.before(canvas.text(self.say("watch.indicators"), room, 28, MIST, "right"), 24)
        room = room.before(canvas.text(self.say("picture.left", count=view.live), room, 36, WHITE, "right"), 24)
        if view.pot:
            room = room.before(canvas.text(points(view.pot), room, 32, WHITE, "right"), 6)
            room = room.before(canvas.place(stick(48, 14), room, "right"), 16)
        canvas.text(hand_title(view, self.say), room, 52, GOLD)

    def seat(self, seat: int, box: Box, *, in_focus: bool) -> None:
        if in_focus:
            self.canvas.panel(box, NIGHT, SEAT_COLOURS[seat], 18)
        else:
            self.canvas.shade(box, Tone.SHADOW)
        inside = box.inset(12, 8)
        top = inside.row(0, 78)
        self._name(seat, top.column(0, 390))
        self._waits(self.insights[seat], top.column(394, 386))
        self._standing(seat, top.column(top.width - 240, 240))
        self._hand(seat, inside.row(80, 114))
        lowest = inside.row(194, 62)
        if self.view.players[seat].river:
            self._river(seat, lowest)
        elif is_last_hand(self.view) and not self.view.result:
            self._need(seat, lowest)

    def legend(self, box: Box) -> None:
        canvas = self.canvas
        room = box.inset(12, 0)
        sample = self.tiles.plain.sprite(tile_of(WHITE_DRAGON), 28, Look.RINGED)
        room = room.after(canvas.place(sample, room), 10)
        room = room.after(canvas.text(self.say("watch.legend.danger"), room, 30, WHITE), 40)
        room = room.after(canvas.text("×2", room, 34, MINT), 10)
        canvas.text(self.say("watch.legend.wall"), room, 30, WHITE)

    def caption(self, words: str, box: Box) -> None:
        inside = self.canvas.panel(box, NIGHT, GOLD, 18).inset(22, 8)
        for size in (40, 34, 28):
            lines = wrapped(words, size, inside.width)
            if len(lines) * size * 1.3 <= inside.height:
                break
        lines = lines[:_CAPTION_LINES]
        pitch = round(size * 1.3)
        block = inside.place(inside.width, pitch * len(lines))
        for number, line in enumerate(lines):
            self.canvas.text(line, block.row(number * pitch, pitch), size)

    def _name(self, seat: int, room: Box) -> None:
        canvas = self.canvas
        view = self.view
        plate = self.captions.plates[seat]
        room = room.after(draw_portrait(canvas, plate, seat, room.place(_PORTRAIT, _PORTRAIT, "left")))
        draw_seat_name(canvas, view, self.captions, seat, room.row(0, 44), 32)
        line = room.row(44, 36)
        line = line.after(canvas.text(points(view.scores[seat]), line, 28, SEAT_COLOURS[seat]), 12)
        if view.broken_wall and view.broken_wall.seat == seat:
            line = line.after(draw_tag(canvas, "×2", line, 24, RED, WHITE))
        if (void := view.players[seat].void) is not None:
            canvas.place(void_mark(void, 34), line, label="void")

    def _waits(self, insight: Insight, room: Box) -> None:
        canvas = self.canvas
        waits = insight.waits
        if len(waits) > _COUNTED_WAITS:
            room = room.before(canvas.text(f"×{insight.in_wall}", room, 36, _count_ink(insight.in_wall), "right"), 4)
            width = min(_WAIT, room.width // len(waits))
            row = [
                self.tiles.run([tile_of(wait.kind)], width, Look.PLAIN if wait.in_wall else Look.DIMMED)
                for wait in waits
            ]
            draw_row(canvas, row, room.place(room.width, height_of(row)), "right")
            return
        for wait in reversed(waits):
            room = room.before(canvas.text(f"×{wait.in_wall}", room, 34, _count_ink(wait.in_wall), "right"), 2)
            tile = tile_of(wait.kind)
            sprite = self.tiles.sprite(tile, _WAIT, Look.PLAIN if wait.points else Look.DIMMED)
            room = room.before(canvas.place(sprite, room, "right", tile), 8)

    def _standing(self, seat: int, room: Box) -> None:
        view = self.view
        say = self.say
        insight = self.insights[seat]
        if win := wording.win_of(view, seat):
            taken = points(wording.takings(view, seat).total, signed=True)
            self._badge(wording.win_name(win, say), taken, room, GOLD, INK)
        elif not insight.waits:
            self.canvas.text(readiness_of(view, seat, insight, say), room, 34, MIST, "right")
        elif is_in_riichi(view, seat):
            self._badge(readiness_of(view, seat, insight, say), value_of(insight, say), room, CRIMSON, WHITE)
        else:
            fill = MINT if insight.ron_kinds else MIST
            self._badge(readiness_of(view, seat, insight, say), value_of(insight, say), room, fill, INK)

    def _badge(self, label: str, value: str, room: Box, fill: Colour, ink: Colour) -> None:
        inside = self.canvas.panel(room, fill, radius=12).inset(8, 0)
        self.canvas.text(label, inside.row(1, 35), 28, ink, "centre")
        self.canvas.text(value, inside.row(36, 42), 34, ink, "centre")

    def _hand(self, seat: int, room: Box) -> None:
        view = self.view
        player = view.players[seat]
        held, apart = wording.concealed(view, seat)
        dangerous = deals_in(view, self.insights, seat)

        def standing(tile: Tile, width: int, gap: int = 0) -> TileGroup:
            is_dangerous = tile in dangerous
            sprite = self.tiles.sprite(tile, width, Look.RINGED if is_dangerous else Look.PLAIN)
            return grouped([Piece(tile, sprite, lift=_LIFT if is_dangerous else 0)], gap)

        for width in _HAND_WIDTHS:
            row = [standing(tile, width) for tile in held]
            if apart is not None:
                row.append(standing(apart, width, gap=14))
            melds = [self.tiles.meld(meld, seat, view.rules.seats, width * 3 // 4) for meld in player.melds]
            melds += self.tiles.pulled(player.pulled, width * 3 // 4)
            between = 16 if melds else 0
            if span(row) + between + span(melds) <= room.width and height_of(melds) <= room.height:
                break
        draw_row(self.canvas, row, room)
        draw_row(self.canvas, melds, room, "right")

    def _river(self, seat: int, room: Box) -> None:
        view = self.view
        river = view.players[seat].river
        for width in _RIVER_WIDTHS:
            row = [self.tiles.run([lying.tile], width, river_look(lying, latest=False)) for lying in river]
            if span(row) <= room.width - 30:
                break
        while span(row) > room.width - 30:
            del row[0]
        shown = draw_row(self.canvas, row, room)
        latest = view.log[-1]
        if isinstance(latest, Discarded) and latest.seat == seat:
            self.canvas.text("◀", room.after(shown, 2), 28, GOLD)

    def _need(self, seat: int, room: Box) -> None:
        canvas = self.canvas
        view = self.view
        if view.ranking()[0] == seat:
            canvas.text(self.say("need.leads", points=points(lead_of(view))), room, 32, GOLD)
        elif need := need_of(view, seat):
            place = self.say(f"picture.place.{view.ranking().index(need.rival) + 1}")
            room = room.after(canvas.text(self.say("need.for_place", place=place), room, 32, GOLD), 16)
            parts = need_parts(need, self.say)
            size = 32 if sum(width_of(way + least, 32) + 30 for way, least in parts) < room.width else 26
            for way, least in parts:
                room = room.after(canvas.text(way, room, size, MIST), 6)
                room = room.after(canvas.text(least, room, size), 20)


def _count_ink(in_wall: int) -> Colour:
    return MINT if in_wall else CORAL


def draw_broadcast(
    view: View, captions: Captions, focus: int | None, caption: str = "", quality: Quality = LIGHT
) -> Canvas:
    """The view is an open one. The seat in focus is lit, and a caption goes under the seats."""
    seats = view.rules.seats
    below = _HEADER + seats * (_SEAT + _GAP)
    height = below + (_CAPTION + _GAP if caption else 0) + _LEGEND
    canvas = clothed(view.rules, captions.say, height, quality)
    picture = _Broadcast(canvas, view, captions)
    column = Box(_MARGIN, 0, WIDTH - 2 * _MARGIN, height)
    picture.header(column.row(RIM, _HEADER - RIM))
    for place, seat in enumerate(sorted(range(seats), key=view.wind_of)):
        picture.seat(seat, column.row(_HEADER + place * (_SEAT + _GAP), _SEAT), in_focus=seat == focus)
    if caption:
        picture.caption(caption, column.row(below, _CAPTION))
    picture.legend(column.row(height - _LEGEND - 4, _LEGEND - RIM))
    return canvas
