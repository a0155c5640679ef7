"""Computer players. Each sees only its own view, keeps no state, and answers with one of the moves offered."""

import os
from collections.abc import Callable, Mapping, Sequence
from random import Random

# NumPy's BLAS reads these as it loads, and would otherwise start a thread for each core in every worker process.
# The networks are too small to gain by them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")

from engine.play.moves import Move
from engine.play.table import View
from engine.players.easy import easy
from engine.players.judge import best_move, winning_move
from engine.players.normal import normal
from engine.players.opening import OPENINGS, opening_move
from engine.players.secrecy import SECRETS, secret_move

Level = Callable[[View, Sequence[Move], Random], Move]
RANDOM = "random"
STRONG = "strong"


def at_random(moves: Sequence[Move], chance: Random) -> Move:
    """Any move but a win is as likely as another. It needs no view."""
    return winning_move(moves) or chance.choice(moves)


def suggest(view: View, moves: Sequence[Move]) -> Move:
    """A quick, sensible answer to any question."""
    return _routine(view, moves) or normal(view, moves)


def _routine(view: View, moves: Sequence[Move]) -> Move | None:
    """The answers that the simpler levels share: the opening, face-down tiles, and taking a win."""
    if moves[0].verb in OPENINGS:
        return opening_move(view, moves)
    if moves[0].verb in SECRETS:
        return secret_move(view, moves)
    return winning_move(moves)


LEVELS: Mapping[str, Level] = {
    RANDOM: lambda view, moves, chance: at_random(moves, chance),
    "easy": lambda view, moves, chance: _routine(view, moves) or easy(view, moves, chance),
    "normal": lambda view, moves, chance: suggest(view, moves),
    STRONG: lambda view, moves, chance: best_move(view, moves, searching=False),
    "expert": lambda view, moves, chance: best_move(view, moves, searching=True),
}


def choose(level: str, view: View, moves: Sequence[Move], chance: Random) -> Move:
    return LEVELS[level](view, moves, chance)
