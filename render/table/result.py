"""The card that ends a hand: who won with what, who paid whom, and the new scores."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.play.events import HandEnded
from engine.play.outcomes import POT, Ending, Win
from engine.play.table import View
from engine.scoring.score import Score
from engine.tiles import Tile
from render import wording
from render.captions import Captions, Plate, han_forms
from render.drawing.canvas import Box, Canvas
from render.drawing.felt import felt, sunburst
from render.drawing.icons import arrow, icon, stick
from render.drawing.palette import CRIMSON, GOLD, MIST, NIGHT, SLATE, WHITE, WINE
from render.drawing.quality import WIDTH
from render.table.plates import draw_seat_name, draw_tag, draw_wind, gain_colour
from render.tiles.rows import TileGroup, TileSet, draw_row, height_of, span
from render.tiles.sprites import Look
from render.wording import points

_MARGIN = 16
_GAP = 12
_LINE = 52
_INSIDE = WIDTH - 2 * _MARGIN - 32


class _Block(NamedTuple):
    height: int
    draw: Callable[[Canvas, Box], None]


class _Card:
    def __init__(self, view: View, captions: Captions, result: HandEnded) -> None:
        self.view = view
        self.result = result
        self.say = captions.say
        # Names need the room that honours and signs would take.
        self.captions = replace(captions, plates=tuple(Plate(each.name, each.username) for each in captions.plates))
        scores = [win.score for win in result.wins if win.score and "yakuman" in win.score.limit]
        self.yakuman = max(scores, key=lambda score: score.base, default=None)

    def blocks(self) -> list[_Block]:
        view = self.view
        result = self.result
        blocks = [_Block(76, self.heading)]
        if self.yakuman:
            blocks.append(_Block(230, partial(self.fanfare, self.yakuman)))
        if result.ending is not Ending.WIN:
            blocks.append(_Block(104, self.ending))
        for win in result.wins:
            assert win.score, "a win is shown whole once the hand has ended"
            row = self.hand_row(win.seat, win.hand, win.tile, (70, 62, 54, 48, 44, 36))
            lines = -(-len(wording.score_lines(win.score, self.say)) // 2)
            height = 196 + height_of(row) + lines * _LINE + (_LINE if wording.takings(view, win.seat).extras else 0)
            blocks.append(_Block(height, partial(self.win, win, win.score, row)))
        if result.wins and view.indicators:
            blocks.append(_Block(100, self.indicators))
        for seat, tiles in enumerate(result.shown):
            if tiles is not None and not wording.win_of(view, seat):
                row = self.hand_row(seat, tiles, None, (54, 48, 44, 36))
                blocks.append(_Block(92 + height_of(row), partial(self.shown_hand, seat, row)))
        if payments := wording.ledger(view.payments):
            blocks.append(_Block(20 + len(payments) * _LINE, partial(self.ledger, payments)))
        return [*blocks, _Block(176 + 44 * bool(view.chip_payments), self.scores)]

    def hand_row(self, seat: int, held: Sequence[Tile], last: Tile | None, widths: Sequence[int]) -> list[TileGroup]:
        view = self.view
        player = self.view.players[seat]
        tiles = TileSet.of(view, self.captions.indices, self.result.ura if player.riichi and player.out else ())
        for width in widths:
            row = [tiles.run(held, width)]
            if last is not None:
                row.append(tiles.run([last], width, Look.RINGED, gap=14))
            row += [tiles.meld(meld, seat, view.rules.seats, width)._replace(gap=14) for meld in player.melds]
            row += tiles.pulled(player.pulled, width)
            if span(row) <= _INSIDE:
                break
        return row

    def heading(self, canvas: Canvas, box: Box) -> None:
        view = self.view
        say = self.say
        room = box.inset(8, 0)
        room = room.after(canvas.text(wording.round_name(view.round, say), room, 56, GOLD), 20)
        if view.round.honba:
            room = room.after(canvas.text(say("picture.honba", count=view.round.honba), room, 38), 20)
        following = self.result.following
        words = say("picture.next", round=wording.round_name(following, say)) if following else say("picture.last")
        canvas.text(words, room, 34, WHITE, "right")

    def ending(self, canvas: Canvas, box: Box) -> None:
        words = self.say(f"ending.{self.result.ending}")
        canvas.text(words, canvas.panel(box, SLATE, MIST, 18).inset(20, 0), 64, WHITE, "centre")

    def fanfare(self, score: Score, canvas: Canvas, box: Box) -> None:
        words = wording.limit_name(score, self.say).upper()
        title = canvas.text(words, box.inset(110, 0), 150 if len(words) < 12 else 100, GOLD, "centre")
        for reach, top, size in ((52, 10, 72), (30, 160, 44), (84, 104, 32)):
            canvas.put(icon("sparkle", size), title.x - reach - size // 2, box.y + top)
            canvas.put(icon("sparkle", size), title.right + reach - size // 2, box.bottom - top - size)

    def win(self, win: Win, score: Score, row: list[TileGroup], canvas: Canvas, box: Box) -> None:
        view = self.view
        say = self.say
        grand = "yakuman" in score.limit
        inside = canvas.panel(box, WINE if grand else NIGHT, GOLD if score.limit else None, 18).inset(16, 14)
        top = inside.row(0, 60)
        tag = draw_tag(canvas, wording.win_name(win, say), top.column(0, 340), 44, CRIMSON, WHITE)
        if win.source is not None:
            side = top.column(top.width - 380, 380)
            label = canvas.text(say("picture.dealt_in"), side.column(0, 110), 30, MIST)
            draw_seat_name(canvas, view, self.captions, win.source, side.after(label, 10), 32)
            top = top.before(side, 16)
        draw_seat_name(canvas, view, self.captions, win.seat, top.after(tag, 16), 44)
        shelf = draw_row(canvas, row, inside.row(72, height_of(row)), "centre")
        lines = wording.score_lines(score, say)
        down = -(-len(lines) // 2)
        for number, (name, worth) in enumerate(lines):
            column, line = divmod(number, down)
            room = Box(inside.x + 8 + column * 524, shelf.bottom + 10 + line * _LINE, 476, _LINE)
            room = room if len(lines) > 1 else room.column(0, 1000 if grand else 476)
            value = canvas.text(worth, room.column(room.width - 200, 200), 34, GOLD, "right")
            canvas.text(name, room.before(value, 12), 38)
        self.sum_paid(canvas, win.seat, score, inside.inset(8, 0))

    def sum_paid(self, canvas: Canvas, seat: int, score: Score, inside: Box) -> None:
        """At the foot of a win: what was paid and, where that is not just the hand's worth, how it came about."""
        say = self.say
        taken = wording.takings(self.view, seat)
        parts = wording.takings_parts(taken, score, say)
        foot = inside.row(inside.height - 80 - (_LINE if parts else 0), 80)
        canvas.fill(foot.row(-2, 2), CRIMSON if "yakuman" in score.limit else SLATE)
        room = foot.before(canvas.text(points(taken.total), foot, 64, WHITE, "right"), 24)
        if count := wording.han_and_fu(score, say):
            room = room.after(canvas.text(count, room, 44, WHITE), 24)
        if limit := wording.limit_name(score, say):
            canvas.text(limit, room, 60, GOLD, "right")
        if parts:
            canvas.text(" · ".join(parts), foot.row(80, _LINE), 36, MIST, "right")

    def indicators(self, canvas: Canvas, box: Box) -> None:
        inside = canvas.panel(box, NIGHT, radius=18).inset(24, 10)
        tiles = TileSet(self.captions.indices)
        shelves = ((self.say("picture.indicators"), self.view.indicators), (self.say("picture.ura"), self.result.ura))
        for column, (label, shelf) in enumerate(shelves):
            if shelf:
                room = inside.column(column * 510, 490)
                words = canvas.text(label, room.column(0, 208), 30, MIST)
                draw_row(canvas, [tiles.run(shelf, 54)], room.after(words, 12))

    def shown_hand(self, seat: int, row: list[TileGroup], canvas: Canvas, box: Box) -> None:
        inside = canvas.panel(box, NIGHT, radius=18).inset(16, 12)
        top = inside.row(0, 60)
        if waits := wording.shown_waits(self.view, seat):
            tiles = TileSet(self.captions.indices).run(waits, 40 if len(waits) < 10 else 30)
            top = top.before(draw_row(canvas, [tiles], top, "right"), 12)
        if words := wording.readiness(self.view, seat, self.say):
            colours = (GOLD, NIGHT) if seat in self.result.ready else (SLATE, MIST)
            top = top.before(draw_tag(canvas, words, top, 32, *colours, "right"), 12)
        draw_seat_name(canvas, self.view, self.captions, seat, top, 38)
        draw_row(canvas, row, inside)

    def parties(self, canvas: Canvas, seats: Sequence[int], room: Box) -> None:
        if seats[0] == POT:
            canvas.text(self.say("picture.the_pot"), room.after(canvas.place(stick(44, 14), room)), 32)
        elif len(seats) == 1:
            draw_seat_name(canvas, self.view, self.captions, seats[0], room, 32)
        else:
            for wind in sorted(wording.seat_wind(self.view, seat) for seat in seats):
                room = room.after(draw_wind(canvas, wind, room, self.say))

    def ledger(self, payments: list[wording.Payment], canvas: Canvas, box: Box) -> None:
        inside = canvas.panel(box, NIGHT, radius=18).inset(20, 10)
        for number, payment in enumerate(payments):
            line = inside.row(number * _LINE, _LINE)
            self.parties(canvas, payment.payers, line.column(0, 250))
            canvas.place(arrow(1, 28, MIST), line.column(256, 28))
            self.parties(canvas, [payment.payee], line.column(298, 250))
            amount = canvas.text(wording.paid_amount(payment, self.say), line.column(808, 200), 36, WHITE, "right")
            canvas.text(self.say(f"reason.{payment.reason}"), line.column(560, 448).before(amount), 32, MIST)

    def scores(self, canvas: Canvas, box: Box) -> None:
        view = self.view
        pitch = (box.width + _GAP) // view.rules.seats
        for column, seat in enumerate(view.ranking()):
            inside = canvas.panel(box.column(column * pitch, pitch - _GAP), NIGHT, radius=18).inset(12, 10)
            change = view.scores[seat] - view.opening_scores[seat]
            draw_seat_name(canvas, view, self.captions, seat, inside.row(0, 48), 32)
            canvas.text(points(view.scores[seat]), inside.row(48, 62), 50, WHITE, "centre")
            canvas.text(points(change, signed=True), inside.row(110, 48), 38, gain_colour(change), "centre")
            if chips := wording.net(view.chip_payments, seat):
                room = inside.row(158, 42).inset(20, 0)
                words = self.say("picture.chips", count=points(chips, signed=True))
                canvas.text(words, room.after(canvas.place(icon("chip", 32), room)), 32, GOLD)


def draw_result(view: View, captions: Captions) -> Canvas:
    assert view.result, "the hand has not ended"
    card = _Card(view, captions, view.result)
    blocks = card.blocks()
    height = sum(block.height + _GAP for block in blocks) + _MARGIN
    canvas = Canvas(sunburst(height) if card.yakuman else felt(height), forms=han_forms(captions.say))
    top = _GAP
    for block in blocks:
        block.draw(canvas, Box(_MARGIN, top, WIDTH - 2 * _MARGIN, block.height))
        top += block.height + _GAP
    return canvas


def result_picture(view: View, captions: Captions) -> bytes:
    return draw_result(view, captions).png()
