"""A finished game in one picture: the scores hand by hand, the turning point, the best hand, and each player."""

from collections.abc import Sequence

from engine.play.outcomes import Standing
from engine.play.payments import score_of
from engine.watching.story import BestHand, Story
from render import wording
from render.captions import Captions, han_forms
from render.drawing.canvas import Box, Canvas
from render.drawing.felt import felt
from render.drawing.icons import icon
from render.drawing.palette import CRIMSON, GOLD, INK, MIST, NIGHT, SLATE, WHITE
from render.drawing.quality import WIDTH
from render.drawing.text import drawable_name, shortened, wrapped
from render.table.plates import draw_name, draw_tag
from render.tiles.rows import TileSet, draw_row, span
from render.tiles.sprites import Look
from render.watching.graph import PLACE_COLOURS, draw_graph
from render.watching.wording import hand_title, mention_text, picks_text, showing_text, turning_text
from render.wording import points

_MARGIN = 16
_GAP = 12
_TITLE = 150
_GRAPH = 440
_TURN = 124
_BEST = 272
_PLAYER = 112
_FOOTER = 56
_NAME_ROOM = 380


class _Recap:
    def __init__(self, canvas: Canvas, story: Story, captions: Captions, picks: Sequence[int]) -> None:
        self.canvas = canvas
        self.story = story
        self.captions = captions
        self.say = captions.say
        self.picks = picks
        self.names = [shortened(drawable_name(each.name, each.username), 36, _NAME_ROOM) for each in captions.plates]

    def title(self, subtitle: str, box: Box) -> None:
        winners = [self.names[standing.seat] for standing in self.story.standings if standing.shown_place == 1]
        words = self.say("recap.winner", name=winners[0]) if len(winners) == 1 else self.say("recap.shared")
        shown = self.canvas.text(words, box.row(10, 86).inset(90, 0), 66, GOLD, "centre")
        self.canvas.put(icon("crown", 60), shown.x - 76, box.y + 22)
        self.canvas.text(subtitle, box.row(96, 44), 32, WHITE, "centre")

    def turning_point(self, box: Box) -> None:
        canvas = self.canvas
        inside = canvas.panel(box, NIGHT, radius=18).inset(20, 10)
        self._heading(self.say("recap.turning_point"), self.story.turning_point.hand, inside.row(0, 52))
        canvas.text(turning_text(self.story, self.names, self.say), inside.row(54, 50), 36)

    def best_hand(self, best: BestHand, box: Box) -> None:
        canvas = self.canvas
        say = self.say
        view = self.story.hands[best.hand]
        seat = best.win.seat
        score = score_of(best.win)
        inside = canvas.panel(box, NIGHT, radius=18).inset(20, 10)
        top = self._heading(say("recap.best_hand"), best.hand, inside.row(0, 52))
        worth = f"{wording.limit_name(score, say) or wording.han_and_fu(score, say)} "
        worth += points(wording.takings(view, seat).hand)
        top = top.before(canvas.text(worth, top.column(top.width - 340, 340), 40, GOLD, "right"), 12)
        canvas.text(shortened(self.names[seat], 32, top.width), top, 32)
        self._winning_tiles(best, inside.row(58, 106))
        yaku = " · ".join(name for name, _ in wording.score_lines(score, say))
        lines = wrapped(yaku, 32, inside.width)
        size = 32
        if len(lines) > 2:
            size = 22
            lines = wrapped(yaku, size, inside.width)[:2]
        block = inside.row(170, 84).place(inside.width, 41 * len(lines))
        for number, line in enumerate(lines):
            canvas.text(line, block.row(41 * number, 41), size, MIST, "centre")

    def player(self, standing: Standing, box: Box) -> None:
        canvas = self.canvas
        say = self.say
        seat = standing.seat
        first = standing.shown_place == 1
        inside = canvas.panel(box, SLATE if first else NIGHT, GOLD if first else None, 18).inset(20, 8)
        colour = PLACE_COLOURS[standing.place - 1]
        medal = canvas.panel(inside.place(64, 64, "left"), colour, radius=18)
        canvas.text(str(standing.shown_place), medal, 44, INK, "centre")
        upper = inside.after(medal, 16).row(0, 52)
        lower = inside.after(medal, 16).row(52, 44)
        upper = upper.before(canvas.text(points(standing.score), upper, 40, colour, "right"), 20)
        if self.picks[seat]:
            picked = say("recap.picked", count=self.picks[seat])
            upper = upper.before(draw_tag(canvas, picked, upper, 28, CRIMSON, WHITE, "right"), 12)
        draw_name(canvas, self.captions.plates[seat], upper, 40)
        tally = lower.column(lower.width - 390, 390)
        lower = lower.before(canvas.text(showing_text(self.story, seat, say), tally, 26, MIST, "right"), 16)
        canvas.text(mention_text(self.story, seat, say), lower, 32)

    def footer(self, box: Box) -> None:
        room = box.inset(8, 0)
        room = room.before(self.canvas.text(self.say("recap.brand"), room, 32, MIST, "right"))
        if picks := picks_text(self.story, self.picks, self.say):
            self.canvas.text(picks, room, 32)

    def _heading(self, label: str, hand: int, room: Box) -> Box:
        """Returns the room that is left."""
        room = room.after(draw_tag(self.canvas, label, room, 30), 14)
        return room.after(self.canvas.text(hand_title(self.story.hands[hand], self.say), room, 32, MIST), 16)

    def _winning_tiles(self, best: BestHand, room: Box) -> None:
        view = self.story.hands[best.hand]
        win = best.win
        player = view.players[win.seat]
        tiles = TileSet.of(view, self.captions, view.result.ura if view.result and player.riichi else ())
        for width in (68, 62, 54, 48, 44, 36):
            row = [tiles.run(win.hand, width)]
            if win.tile is not None:
                row.append(tiles.run([win.tile], width, Look.RINGED, gap=14))
            row += [tiles.meld(meld, win.seat, view.rules.seats, width) for meld in win.melds]
            row += tiles.pulled(player.pulled, width)
            if span(row) <= room.width and all(group.height <= room.height for group in row):
                break
        draw_row(self.canvas, row, room, "centre")


def draw_recap(story: Story, captions: Captions, subtitle: str, picks: Sequence[int]) -> Canvas:
    """`picks` counts, for each seat, the spectators who picked it to win."""
    heights = [_GRAPH, _TURN, *([_BEST] if story.best_hand else []), *[_PLAYER] * len(story.standings)]
    canvas = Canvas(felt(_TITLE + sum(heights) + _GAP * len(heights) + _FOOTER), forms=han_forms(captions.say))
    column = Box(_MARGIN, 0, WIDTH - 2 * _MARGIN, canvas.box.height)
    boxes = (column.row(_TITLE + sum(heights[:n]) + _GAP * n, height) for n, height in enumerate(heights))
    recap = _Recap(canvas, story, captions, picks)
    recap.title(subtitle, column.row(0, _TITLE))
    draw_graph(canvas, story, recap.names, captions.say, next(boxes))
    recap.turning_point(next(boxes))
    if story.best_hand:
        recap.best_hand(story.best_hand, next(boxes))
    for standing in story.standings:
        recap.player(standing, next(boxes))
    recap.footer(column.row(column.height - _FOOTER - 6, _FOOTER))
    return canvas
