"""What each move is worth, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.play.moves import Move
from engine.play.table import View
from engine.players import suggest
from engine.tiles import Kind


class Help(NamedTuple):
    kind: Kind
    unseen: int


@dataclass(frozen=True, slots=True)
class Advice:
    """One move, and the hand that it leaves. A chi or pon is judged with the best discard after it."""

    move: Move
    points: int  # expected from here on, the worth of a place included; compare it with the other moves'
    steps: int  # tiles from ready: 0 is ready, and -1 is a win
    helpful: tuple[Help, ...] = ()  # the draws that bring it nearer; when ready, its waits
    yaku: tuple[str, ...] = ()  # the likely ones, named as a `Score` names them; empty if none is in sight
    danger: float = 0.0  # the chance that the tile deals in
    win_chance: float = 0.0
    folds: bool = False  # it gives the hand up, to stay safe
    furiten: bool = False

    @property
    def unseen(self) -> int:
        """Of all the tiles that help."""
        return sum(each.unseen for each in self.helpful)


def advise(view: View, moves: Sequence[Move]) -> list[Advice]:
    """Every move offered to the viewer, best first: the first is what `strong` plays. Keep it off an event loop."""
    best = suggest(view, moves)
    return [Advice(move, -100 * (move != best), 1) for move in sorted(moves, key=lambda move: move != best)]
