"""Quick judgements of single tiles."""

from collections.abc import Sequence

from engine.play.table import View
from engine.players.progress import Mask, kinds_in
from engine.scoring.dora import dora_kinds
from engine.shanten import Counts
from engine.tiles import DRAGONS, EAST, GLASS, Kind, Tile, finish_of, is_red

_REACH = (0.5, 0.75, 1.0, 1.05, 1.05, 1.05, 1.0, 0.75, 0.5)


def valued_honours(view: View, seat: int) -> tuple[Kind, ...]:
    """A double wind comes twice."""
    return *DRAGONS, view.wind_of(seat), EAST + view.round.wind


def supply(left: Sequence[int], kinds: Mask) -> int:
    return sum([left[kind] for kind in kinds_in(kinds)])


def connection(counts: Counts, kind: Kind) -> float:
    """How well a held tile sits with the others: about 1 for a lone middle tile, 3 in a good shape."""
    twins = 1.5 * ((counts >> 3 * kind & 7) - 1)
    if kind >= EAST:
        return twins
    rank = kind % 9
    near = (counts >> 27 * (kind // 9) & (1 << 27) - 1) << 6 >> 3 * rank
    beside, apart = bool(near & 0o70) + bool(near & 0o7000), bool(near & 0o7) + bool(near & 0o70000)
    return _REACH[rank] * (1 + 1.2 * beside + 0.6 * apart) + twins


class Keeping:
    """How much the viewer would rather keep a tile, other things being equal."""

    def __init__(self, view: View, left: Sequence[int]) -> None:
        self.counts, self.left = view.me.counts, left
        self.dora, self.valued = dora_kinds(view.rules, view.indicators), valued_honours(view, view.seat)

    def __call__(self, tile: Tile) -> float:
        kind = tile >> 2
        worth = connection(self.counts, kind) + 1.5 * (self.dora.count(kind) + is_red(tile))
        if kind >= EAST:
            worth += self.left[kind] ** 2 * (0.01 + 0.055 * self.valued.count(kind))
        elif any(abs(dora - kind) <= 1 and dora // 9 == kind // 9 for dora in self.dora):
            worth += 0.4
        return worth - 0.05 * (finish_of(tile) == GLASS)  # the opaque copy tells others less
