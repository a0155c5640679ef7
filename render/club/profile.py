"""A player's profile."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PIL import Image, ImageDraw

from engine.club.career import RECENT
from engine.club.ladder import FIRST_DAN, FIRST_TO_FALL, THRESHOLDS, next_threshold
from engine.club.performance import PaidWin
from engine.tiles import parse
from render.captions import Say, han_forms
from render.club import captions as facts
from render.club.captions import Profile
from render.club.medals import medal
from render.drawing.canvas import Box, Canvas, Sprite
from render.drawing.felt import felt
from render.drawing.icons import icon
from render.drawing.palette import (
    AMBER,
    CORAL,
    GLASS,
    GOLD,
    MINT,
    MIST,
    NIGHT,
    SLATE,
    WHITE,
    WINE,
    Colour,
    index_of,
    shades,
)
from render.drawing.quality import WIDTH
from render.drawing.text import width_of, wrapped
from render.table.plates import draw_name, gain_colour
from render.tiles.rows import TileSet, draw_row, index_looks, span
from render.tiles.sprites import Look

_MARGIN = 16
_GAP = 12
_LINE = 52
_ICON = 56
_INSIDE = WIDTH - 2 * _MARGIN - 48
_PLACE_INKS = {4: (GOLD, GLASS, AMBER, CORAL), 3: (GOLD, GLASS, CORAL)}
_WELCOME_HAND = parse("123m406p789s11z666z")

Honour = tuple[str, str]  # its look, and its words
Block = tuple[int, Callable[[Canvas, Box], None]]  # a height, and what fills it


def _draw_bar(canvas: Canvas, box: Box, share: float, ink: Colour) -> None:
    canvas.fill(box, SLATE)
    canvas.fill(box.column(0, round(box.width * share)), ink)


def _columns(box: Box, count: int) -> list[Box]:
    pitch = (box.width + _GAP) / count
    return [box.column(round(column * pitch), round(pitch - _GAP)) for column in range(count)]


def _honour_rows(honours: Sequence[Honour]) -> list[list[Honour]]:
    """Two to a row. One that is too long for that has its own, and runs on to the next if it must."""
    rows: list[list[Honour]] = []
    has_room = False
    for look, words in honours:
        if width_of(words, 34) > (_INSIDE - _GAP) // 2 - _ICON:
            first, *rest = wrapped(words, 34, _INSIDE - _ICON)
            rows += [[(look, first)], *([("", line)] for line in rest)]
            has_room = False
        elif has_room:
            rows[-1].append((look, words))
            has_room = False
        else:
            rows.append([(look, words)])
            has_room = True
    return rows


def _trend(places: Sequence[int], seats: int, width: int, height: int) -> Sprite:
    """A row for each place, level with its bar. Drawn at twice the size, since Pillow does not antialias."""
    coverage = Image.new("L", (2 * width, 2 * height))
    draw = ImageDraw.Draw(coverage)
    pitch = (2 * width - 72) / (RECENT - 1)
    levels = [round((2 * place + 1) * height / seats) for place in range(seats)]
    for level in levels:
        draw.line((0, level, 2 * width, level), 51, 4)
    spots = [(36 + game * pitch, levels[place - 1]) for game, place in enumerate(places)]
    draw.line(spots, 153, 8)
    for spot in spots:
        draw.circle(spot, 20, 255)
    draw.circle(spots[-1], 33, None, 255, 6)
    small = coverage.reduce(2)
    pixels = Image.new("L", (width, height))
    pixels.frombytes(small.tobytes().translate(shades(WHITE, index_of(NIGHT))))
    return Sprite(pixels, Image.new("1", pixels.size, 1), width, height)


@dataclass
class _Sheet:
    profile: Profile
    say: Say

    @property
    def tiles(self) -> TileSet:
        return TileSet(index_looks(self.say, wanted=self.profile.indices))

    def blocks(self) -> list[Block]:
        profile = self.profile
        career = self.profile.career
        blocks: list[Block] = [(272, self.heading)]
        if honours := facts.shown_honours(profile, self.say):
            rows = _honour_rows(honours)
            blocks.append((28 + _LINE * len(rows), partial(self.honours, rows)))
        if not career.games:
            advice = [wrapped(words, 38, _INSIDE) for words in profile.advice]
            return [*blocks, (262 + sum(_LINE * len(each) + 18 for each in advice), partial(self.welcome, advice))]
        blocks += [(252 if profile.ranked_games else 120, self.totals), (84 + 54 * profile.seats, self.places)]
        if note := facts.ranked_note(profile, self.say):
            note_lines = wrapped(note, 34, _INSIDE)
            blocks.append((20 + 46 * len(note_lines), partial(self.note, note_lines)))
        if not profile.ranked_games:
            return blocks
        blocks.append((156, self.rates))
        if not career.best:
            return [*blocks, (100, self.no_best)]
        worth, yaku = facts.best_hand(career.best, self.say)
        lines = wrapped(self.say("describe.comma").join(yaku), 34, _INSIDE)
        return [*blocks, (216 + 46 * len(lines), partial(self.best, career.best, worth, lines))]

    def heading(self, canvas: Canvas, box: Box) -> None:
        profile = self.profile
        career = self.profile.career
        inside = canvas.panel(box, NIGHT, GOLD, 18).inset(24, 20)
        grade = (career.rank >= FIRST_TO_FALL) + (career.rank >= FIRST_DAN)
        badge = medal(profile.plate.rank, grade, 228, canvas.forms)
        room = inside.after(canvas.place(badge, inside, label=profile.plate.rank), 28)
        draw_name(canvas, profile.plate, room.row(0, 86), 68)
        canvas.text(facts.byline(profile, self.say), room.row(86, 48), 36, MIST)
        power, left = facts.progress(profile, self.say)
        line = room.row(144, 54)
        canvas.text(left, line.after(canvas.text(power, line.column(0, 360), 42, GOLD)), 36, WHITE, "right")
        floor = THRESHOLDS[career.rank]
        goal = next_threshold(career.power)
        _draw_bar(canvas, room.row(204, 20), (career.power - floor) / (goal - floor) if goal else 1, GOLD)

    def honours(self, rows: list[list[Honour]], canvas: Canvas, box: Box) -> None:
        inside = canvas.panel(box, WINE, radius=18).inset(24, 14)
        for number, row in enumerate(rows):
            for room, (look, words) in zip(_columns(inside.row(number * _LINE, _LINE), len(row)), row, strict=True):
                if look:
                    canvas.place(icon(look, 44), room, label=look)
                canvas.text(words, room.column(_ICON, room.width - _ICON), 34)

    def note(self, lines: list[str], canvas: Canvas, box: Box) -> None:
        inside = canvas.panel(box, NIGHT, radius=18).inset(24, 10)
        for number, line in enumerate(lines):
            canvas.text(line, inside.row(number * 46, 46), 34, MIST, "centre")

    def welcome(self, advice: list[list[str]], canvas: Canvas, box: Box) -> None:
        inside = canvas.panel(box, NIGHT, radius=18).inset(24, 20)
        canvas.text(self.say("profile.welcome"), inside.row(0, 84), 60, GOLD, "centre")
        draw_row(canvas, [self.tiles.run(_WELCOME_HAND, 70)], inside.row(92, 110), "centre")
        top = 226
        for lines in advice:
            for line in lines:
                canvas.text(line, inside.row(top, _LINE), 38)
                top += _LINE
            top += 18

    def totals(self, canvas: Canvas, box: Box) -> None:
        figures = facts.totals(self.profile, self.say)
        cells = [cell for top in (0, 132) for cell in _columns(box.row(top, 120), min(len(figures), 3))]
        signs = (None, None, "flag", "chip", None, None)
        for cell, figure, sign in zip(cells, figures, signs, strict=False):
            inside = canvas.panel(cell, NIGHT, radius=18).inset(24, 6)
            label = canvas.text(figure.label, inside.row(0, 42), 32, MIST)
            if sign:
                canvas.place(icon(sign, 32), inside.row(0, 42).after(label))
            ink = gain_colour(int(figure.amount)) if figure.amount else WHITE
            canvas.text(figure.value, inside.row(42, 68), 54, ink)

    def places(self, canvas: Canvas, box: Box) -> None:
        profile = self.profile
        inside = canvas.panel(box, NIGHT, radius=18).inset(24, 14)
        shares = inside.column(0, 430)
        trend = inside.column(470, inside.width - 470)
        canvas.text(self.say("profile.places"), shares.row(0, 48), 32, MIST)
        canvas.text(self.say("profile.recent"), trend.row(0, 48), 32, MIST)
        figures = facts.places(profile, self.say)
        for number, (figure, ink) in enumerate(zip(figures, _PLACE_INKS[profile.seats], strict=True)):
            line = shares.row(52 + number * 54, 54)
            fullest = max(each.amount for each in figures)
            canvas.text(figure.label, line.column(0, 84), 38, ink)
            _draw_bar(canvas, line.column(92, 220).inset(0, 15), figure.amount / fullest, ink)
            canvas.text(figure.value, line.column(320, 110), 38, WHITE, "right")
        chart = _trend(profile.career.recent, profile.seats, trend.width, 54 * profile.seats)
        canvas.put(chart, trend.x, trend.y + 52, "trend")

    def rates(self, canvas: Canvas, box: Box) -> None:
        figures = facts.rates(self.profile.career, self.say)
        inks = (MINT, CORAL, GOLD, GLASS)
        for cell, figure, ink in zip(_columns(box, 4), figures, inks, strict=True):
            inside = canvas.panel(cell, NIGHT, radius=18).inset(24, 8)
            canvas.text(figure.label, inside.row(0, 44), 32, MIST, "centre")
            canvas.text(figure.value, inside.row(44, 68), 54, WHITE, "centre")
            _draw_bar(canvas, inside.row(116, 12), figure.amount, ink)

    def no_best(self, canvas: Canvas, box: Box) -> None:
        inside = canvas.panel(box, NIGHT, radius=18).inset(24, 14)
        label = canvas.text(self.say("profile.best"), inside, 32, MIST)
        canvas.text(self.say("profile.no_best"), inside.after(label, 24), 38, WHITE, "right")

    def best(self, best: PaidWin, worth: str, yaku: list[str], canvas: Canvas, box: Box) -> None:
        inside = canvas.panel(box, WINE if best.is_yakuman else NIGHT, GOLD if best.is_yakuman else None, 18).inset(
            24, 14
        )
        top = inside.row(0, 60)
        win = best.win
        tiles = self.tiles
        canvas.text(worth, top.after(canvas.text(self.say("profile.best"), top, 32, MIST), 24), 46, GOLD, "right")
        for width in (70, 62, 54, 46):
            row = [
                tiles.run(win.hand, width),
                tiles.run([] if win.tile is None else [win.tile], width, Look.RINGED, 14),
            ]
            row += [tiles.meld(meld, win.seat, self.profile.seats, width)._replace(gap=12) for meld in win.melds]
            if span(row) <= inside.width and all(group.height <= 118 for group in row):
                break
        draw_row(canvas, row, inside.row(60, 118), "centre")
        for number, line in enumerate(yaku):
            canvas.text(line, inside.row(188 + number * 46, 46), 34, WHITE, "centre")


def draw_profile(profile: Profile, say: Say) -> Canvas:
    blocks = _Sheet(profile, say).blocks()
    canvas = Canvas(felt(sum(height + _GAP for height, _ in blocks) - _GAP + 2 * _MARGIN), forms=han_forms(say))
    top = _MARGIN
    for height, draw in blocks:
        draw(canvas, Box(_MARGIN, top, WIDTH - 2 * _MARGIN, height))
        top += height + _GAP
    return canvas
