"""A rule set at a glance: its numbers, and what its tiles look like."""

from collections.abc import Iterator, Sequence

from engine.rules import Rules
from engine.tiles import GLASS, HIDDEN, NORTH, OPAQUE, SUITS, Tile, is_red, kind_of, parse, suit_of, tile_of
from render.captions import Say
from render.sheets.blocks import Cluster, Figures, Section, Sheet, Tiles
from render.tiles.sprites import Look

_INDICATORS = parse("3p7s5z1p9s")


def rules_sheet(rules: Rules, title: str, figures: Sequence[tuple[str, str]], say: Say) -> Sheet:
    numbers = Section([Figures(figures[first : first + 3]) for first in range(0, len(figures), 3)], bright=True)
    rows = [Tiles(row, 74) for row in (list(_suits(rules, say)), list(_special_tiles(rules, say))) if row]
    return Sheet(title, say(f"length.{rules.length}"), [numbers, Section(rows)])


def _suits(rules: Rules, say: Say) -> Iterator[Cluster]:
    for suit, letter in enumerate(SUITS):
        if kinds := sorted(kind for kind in rules.kinds if suit_of(kind) == suit):
            shown = dict.fromkeys((kinds[0], kinds[len(kinds) // 2], kinds[-1]))
            yield Cluster([rules.own(tile_of(kind)) for kind in shown], say(f"suit.{letter}"))


def _special_tiles(rules: Rules, say: Say) -> Iterator[Cluster]:
    if rules.most_indicators:
        face_up: list[Tile] = [rules.own(tile) for tile in _INDICATORS[: rules.opening_indicators]]
        yield Cluster(face_up + [HIDDEN] * (rules.most_indicators - len(face_up)), say("picture.indicators"))
    if reds := list(filter(is_red, rules.tiles)):
        yield Cluster(reds, say("lesson.reds"))
    for source, kind in rules.standing_dora.items():
        yield Cluster([tile_of(kind)], say(f"dora_source.{source}"), Look.DORA)
    if rules.pulls_north:
        yield Cluster([rules.own(tile_of(NORTH))], say("calculator.pulled"), Look.DORA)
    if rules.has_glass:
        kind = kind_of(_INDICATORS[-1])
        yield Cluster([tile_of(kind, finish) for finish in (GLASS, GLASS, GLASS, OPAQUE)], say("rulebook.glass"))
