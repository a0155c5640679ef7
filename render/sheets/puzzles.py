"""The pictures of the day's puzzle and of the drills."""

from collections.abc import Collection, Sequence
from itertools import groupby

from engine.calculator.answer import Progress
from engine.scoring.dora import dora_kinds
from engine.teaching.drills import ScoringQuestion, WaitsQuestion
from engine.teaching.puzzle import Puzzle, discarded_kind
from engine.tiles import Kind, Tile, kind_of, suit_of, tile_of
from render.captions import Say
from render.sheets.blocks import Choice, Cluster, Label, Section, Sheet, Tiles
from render.sheets.score import score_sheet
from render.tiles.sprites import Look

SHOWN_CHOICES = 3
LARGE_ROW = 10  # tiles that fit across at their largest


def _rows(hand: Sequence[Tile]) -> list[Sequence[Tile]]:
    """Two rows can be read on a phone, but a suit is never parted."""
    ends = [0]
    for _, tiles in groupby(hand, lambda tile: suit_of(kind_of(tile))):
        ends.append(ends[-1] + len(list(tiles)))
    cut = min(ends, key=lambda end: abs(2 * end - len(hand)))
    return [hand[:cut], hand[cut:]] if max(cut, len(hand) - cut) <= LARGE_ROW else [hand]


def puzzle_sheet(puzzle: Puzzle, day: str, say: Say) -> Sheet:
    dora = frozenset(dora_kinds(puzzle.problem.rules, [puzzle.indicator]))
    hand = Section([Tiles([Cluster(row)], dora=dora) for row in _rows(sorted(puzzle.hand))], bright=True)
    facts = Tiles([Cluster([puzzle.indicator], say("picture.indicators"))], 66)
    return Sheet(say("puzzle.question"), day, [hand, Section([facts])])


def solution_sheet(puzzle: Puzzle, day: str, answer: Kind, say: Say) -> Sheet:
    """The best few, and the reader's own if it is as near to ready."""
    dora = frozenset(dora_kinds(puzzle.problem.rules, [puzzle.indicator]))
    sections = [Section([Tiles([Cluster(sorted(puzzle.hand))], dora=dora)])]
    for place, choice in enumerate(puzzle.choices):
        is_own = discarded_kind(choice) == answer
        if place < SHOWN_CHOICES or is_own:
            sections.append(Section([_choice(choice, say, is_best=not place, is_own=is_own)], bright=not place))
    return Sheet(say("puzzle.solution"), day, sections)


def _choice(choice: Progress, say: Say, *, is_best: bool, is_own: bool) -> Choice:
    assert choice.discard is not None
    text = say("puzzle.yours") if is_own else say("puzzle.slower")
    if is_best:
        text = say("puzzle.best")
    worth = say("calculator.helping", kinds=len(choice.helpers), count=choice.unseen)
    return Choice(choice.discard, text, worth, [tile_of(kind) for kind in choice.helpers])


def waits_sheet(question: WaitsQuestion, say: Say) -> Sheet:
    return Sheet(say("drill.waits.question"), "", [Section([Tiles([Cluster(row)]) for row in _rows(question.hand)])])


def shown_waits_sheet(question: WaitsQuestion, picked: Collection[Kind], say: Say) -> Sheet:
    sections = [Section([Tiles([Cluster(question.hand)])])]
    for wait in question.waits:
        groups = question.groups_with(wait)
        completed = next(place for place, group in enumerate(groups) if wait in group)
        clusters = [
            Cluster([tile_of(kind) for kind in group], look=Look.PLAIN if place == completed else Look.DIMMED)
            for place, group in enumerate(groups)
        ]
        row = Tiles([Cluster([tile_of(wait)], look=Look.RINGED), "→", *clusters], 74)
        missed = [] if wait in picked else [Label(say("drill.waits.missed"))]
        sections.append(Section([*missed, row], bright=bool(missed)))
    return Sheet(say("drill.waits.answer"), "", sections)


def scoring_sheet(question: ScoringQuestion, say: Say, *, solved: bool) -> Sheet:
    aside = say("verb.riichi") if question.problem.riichi else say("drill.scoring.no_riichi")
    sheet = score_sheet(question.problem, question.paid, aside, say)
    return sheet if solved else Sheet(sheet.title, aside, sheet.sections[:1])
