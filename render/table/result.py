"""The card that ends a hand: who won with what, who paid whom, and the new scores."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.play.events import HandEnded
from engine.play.outcomes import POT, Ending, Reason, Win
from engine.play.table import View
from engine.scoring.score import Dora, Score
from engine.tiles import HIDDEN, Tile
from render import wording
from render.captions import Captions
from render.drawing.banners import draw_loud, ribbon
from render.drawing.canvas import Box, Canvas
from render.drawing.felt import sunburst
from render.drawing.icons import arrow, icon, stick
from render.drawing.palette import CRIMSON, GOLD, MIST, NIGHT, SLATE, WHITE, WINE
from render.drawing.quality import FINE, WIDTH
from render.portraits.portrait import draw_portrait
from render.table.cloth import clothed
from render.table.plates import draw_name, draw_seat_name, draw_tag, draw_wind, gain_colour
from render.tiles.rows import TileGroup, TileSet, draw_row, height_of, span
from render.tiles.sprites import Look
from render.wording import points

_MARGIN = 20
_GAP = 12
_LINE = 52
_URA = "ura"
_INSIDE = WIDTH - 2 * _MARGIN - 32
_HERO = 150  # a winner's portrait, name and word
_SHELF = 92
_SUM = 112
_FANFARE = 170
_SMALL_PORTRAIT = 76
_PLAIN_REASONS = {Reason.WIN, Reason.RIICHI, Reason.POT}  # these need no ledger


class Unveiled(NamedTuple):
    """How much of a win the card shows so far."""

    lines: int = 99  # of yaku and dora, without the ura
    ura: bool = True
    score: bool = True


WHOLE = Unveiled()


def lines_before_ura(score: Score) -> int:
    return len(score.yaku) + sum(dora.source != _URA for dora in score.dora)


class _Block(NamedTuple):
    height: int
    draw: Callable[[Canvas, Box], None]


class _Card:
    def __init__(self, view: View, captions: Captions, result: HandEnded, unveiled: Unveiled) -> None:
        self.view = view
        self.result = result
        self.unveiled = unveiled
        self.say = captions.say
        # Names need the room that honours and signs would take.
        plates = tuple(replace(each, honour="", away=False, computer=False) for each in captions.plates)
        self.captions = replace(captions, plates=plates)
        self.plain = TileSet.of(view, captions).plain
        self.is_yakuman = any(win.score and "yakuman" in win.score.limit for win in result.wins)

    def blocks(self) -> list[_Block]:
        view = self.view
        result = self.result
        blocks = [_Block(64, self.heading)]
        if result.ending is not Ending.WIN:
            blocks.append(_Block(116, self.ending))
        for win in result.wins:
            assert win.score, "a win is shown whole once the hand has ended"
            row = self.hand_row(win.seat, win.hand, win.tile, (70, 62, 54, 48, 44, 36))
            lines = -(-len(wording.score_lines(win.score, self.say)) // 2)
            height = 56 + _HERO + height_of(row) + lines * _LINE + self.sum_height(win.seat, win.score)
            if self.has_shelf(win):
                height += _SHELF
            blocks.append(_Block(height, partial(self.win, win, win.score, row)))
        for seat, tiles in enumerate(result.shown):
            if tiles is not None and not wording.win_of(view, seat):
                row = self.hand_row(seat, tiles, None, (54, 48, 44, 36))
                blocks.append(_Block(92 + height_of(row), partial(self.shown_hand, seat, row)))
        payments = wording.ledger(view.payments)
        if any(payment.reason not in _PLAIN_REASONS for payment in payments):
            blocks.append(_Block(20 + len(payments) * _LINE, partial(self.ledger, payments)))
        return [*blocks, _Block(204 + 44 * bool(view.chip_payments), self.scores)]

    def hand_row(self, seat: int, held: Sequence[Tile], last: Tile | None, widths: Sequence[int]) -> list[TileGroup]:
        view = self.view
        player = self.view.players[seat]
        has_ura = player.riichi and player.out and self.unveiled.ura
        tiles = TileSet.of(view, self.captions, self.result.ura if has_ura else ())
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
        room = room.after(canvas.text(wording.round_name(view.round, say), room, 50, GOLD), 20)
        if view.round.honba:
            room = room.after(canvas.text(say("picture.honba", count=view.round.honba), room, 38), 20)
        following = self.result.following
        words = say("picture.next", round=wording.round_name(following, say)) if following else say("picture.last")
        if self.unveiled.score:
            canvas.text(words, room, 34, WHITE, "right")

    def ending(self, canvas: Canvas, box: Box) -> None:
        words = self.say(f"ending.{self.result.ending}")
        canvas.lay(ribbon(box.width, box.height, NIGHT, MIST, False, canvas.quality), box.x, box.y)
        draw_loud(canvas, words, box.inset(80, 0), 76)

    def win(self, win: Win, score: Score, row: list[TileGroup], canvas: Canvas, box: Box) -> None:
        is_grand = "yakuman" in score.limit and self.unveiled.score
        edge = GOLD if score.limit and self.unveiled.score else None
        inside = canvas.panel(box, WINE if is_grand else NIGHT, edge, 18).inset(16, 14)
        self.hero(canvas, win, inside.row(0, _HERO))
        shelf = draw_row(canvas, row, inside.row(_HERO + 12, height_of(row)), "centre")
        lines = wording.score_lines(replace(score, dora=tuple(sorted(score.dora, key=_is_ura))), self.say)
        down = -(-len(lines) // 2)
        shown = len(lines) if self.unveiled.ura else min(self.unveiled.lines, lines_before_ura(score))
        for number, (name, worth) in enumerate(lines[:shown]):
            column, line = divmod(number, down)
            room = Box(inside.x + 8 + column * 516, shelf.bottom + 10 + line * _LINE, 476, _LINE)
            room = room if len(lines) > 1 else room.column(0, 992 if "yakuman" in score.limit else 476)
            value = canvas.text(worth, room.column(room.width - 200, 200), 34, GOLD, "right")
            canvas.text(name, room.before(value, 12), 38)
        height = self.sum_height(win.seat, score)
        foot = inside.inset(8, 0).row(inside.height - height, height)
        if self.has_shelf(win):
            self.indicators(canvas, foot.row(-_SHELF, _SHELF - 10))
        canvas.fill(foot.row(-2, 2), CRIMSON if is_grand else SLATE)
        if self.unveiled.score:
            self.sum_paid(canvas, win.seat, score, foot)

    def hero(self, canvas: Canvas, win: Win, box: Box) -> None:
        """The winner's portrait and word on a ribbon, and who dealt in."""
        band = box.inset(0, 14).column(60, 640)
        canvas.lay(ribbon(band.width, band.height, CRIMSON, GOLD, False, canvas.quality), band.x, band.y)
        draw_portrait(canvas, self.captions.plates[win.seat], win.seat, box.column(0, _HERO))
        draw_loud(canvas, wording.win_name(win, self.say), box.column(_HERO + 10, 420), 96)
        side = box.column(box.width - 310, 310)
        upper = side if win.source is None else side.row(8, 64)
        draw_seat_name(canvas, self.view, self.captions, win.seat, upper, 42)
        if win.source is not None:
            lower = side.row(84, 52)
            label = canvas.text(self.say("picture.dealt_in"), lower.column(0, 84), 28, MIST)
            draw_seat_name(canvas, self.view, self.captions, win.source, lower.after(label, 8), 30)

    def has_shelf(self, win: Win) -> bool:
        """The indicators are shown with the first win."""
        return bool(self.view.indicators) and win == self.result.wins[0]

    def sum_height(self, seat: int, score: Score) -> int:
        height = _SUM
        if "yakuman" in score.limit:
            height += _FANFARE
        if wording.takings(self.view, seat).extras:
            height += _LINE
        return height

    def fanfare(self, canvas: Canvas, words: str, box: Box) -> None:
        title = draw_loud(canvas, words.upper(), box.inset(110, 0), 140, GOLD)
        for reach, top, size in ((52, 10, 64), (30, 116, 40), (88, 80, 30)):
            canvas.put(icon("sparkle", size), title.x - reach - size // 2, box.y + top)
            canvas.put(icon("sparkle", size), title.right + reach - size // 2, box.bottom - top - size)

    def sum_paid(self, canvas: Canvas, seat: int, score: Score, foot: Box) -> None:
        """At the foot of a win: what was paid and, where that is not just the hand's worth, how it came about."""
        say = self.say
        taken = wording.takings(self.view, seat)
        limit = wording.limit_name(score, say)
        line = foot.row(4, _SUM - 4)
        if "yakuman" in score.limit:
            self.fanfare(canvas, limit, foot.row(4, _FANFARE))
            line = foot.row(4 + _FANFARE, _SUM - 4)
        room = line.before(canvas.text(points(taken.total), line, 80, WHITE, "right"), 20)
        if count := wording.han_and_fu(score, say):
            room = room.after(canvas.text(count, room.column(0, 300), 42, WHITE), 16)
        if limit and "yakuman" not in score.limit:
            draw_loud(canvas, limit, room, 84, GOLD)
        if parts := wording.takings_parts(taken, score, say):
            canvas.text(" · ".join(parts), line.row(line.height, _LINE), 36, MIST, "right")

    def indicators(self, canvas: Canvas, box: Box) -> None:
        ura = self.result.ura if self.unveiled.ura else (HIDDEN,) * len(self.result.ura)
        shelves = ((self.say("picture.indicators"), self.view.indicators), (self.say("picture.ura"), ura))
        for column, (label, shelf) in enumerate(shelves):
            if shelf:
                room = box.column(column * 516, 476)
                room = room.after(canvas.text(label, room.column(0, 196), 28, MIST), 10)
                draw_row(canvas, [self.plain.run(shelf, min(54, room.width // len(shelf)))], room)

    def shown_hand(self, seat: int, row: list[TileGroup], canvas: Canvas, box: Box) -> None:
        inside = canvas.panel(box, NIGHT, radius=18).inset(16, 12)
        top = inside.row(0, 60)
        if waits := wording.shown_waits(self.view, seat):
            tiles = self.plain.run(waits, 40 if len(waits) < 10 else 30)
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
        if not self.unveiled.score:
            return
        inside = canvas.panel(box, NIGHT, radius=18).inset(16, 10)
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
        scores = view.scores if self.unveiled.score else view.opening_scores
        for column, seat in enumerate(sorted(range(view.rules.seats), key=lambda seat: -scores[seat])):
            inside = canvas.panel(box.column(column * pitch, pitch - _GAP), NIGHT, radius=18).inset(10, 10)
            plate = self.captions.plates[seat]
            top = inside.row(0, _SMALL_PORTRAIT)
            portrait = draw_portrait(canvas, plate, seat, top.column(0, _SMALL_PORTRAIT))
            draw_name(canvas, plate, top.after(portrait, 4), 30)
            canvas.text(points(scores[seat]), inside.row(76, 62), 50, WHITE, "centre")
            if not self.unveiled.score:
                continue
            change = scores[seat] - view.opening_scores[seat]
            canvas.text(points(change, signed=True), inside.row(138, 48), 38, gain_colour(change), "centre")
            if chips := wording.net(view.chip_payments, seat):
                room = inside.row(186, 42).inset(20, 0)
                words = self.say("picture.chips", count=points(chips, signed=True))
                canvas.text(words, room.after(canvas.place(icon("chip", 32), room)), 32, GOLD)


def _is_ura(dora: Dora) -> bool:
    return dora.source == _URA


def draw_result(view: View, captions: Captions, unveiled: Unveiled = WHOLE) -> Canvas:
    assert view.result, "the hand has not ended"
    card = _Card(view, captions, view.result, unveiled)
    blocks = card.blocks()
    height = sum(block.height + _GAP for block in blocks) + 2 * _MARGIN - _GAP
    canvas = clothed(view.rules, captions.say, height, FINE)
    if card.is_yakuman and unveiled.score:
        canvas.image.paste(sunburst(height))
    top = _MARGIN
    for block in blocks:
        block.draw(canvas, Box(_MARGIN, top, WIDTH - 2 * _MARGIN, block.height))
        top += block.height + _GAP
    return canvas


def result_picture(view: View, captions: Captions) -> bytes:
    return draw_result(view, captions).png()
