"""What a variant is: a function from rule set to rule set, with what it needs and what it cannot share."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.play import claims, turn
from engine.play.draws import pool_payments
from engine.play.ending import dealer_keeps_or_passes
from engine.play.payments import riichi_payments
from engine.play.table import CLAIM, ROB, TURN
from engine.play.wins import stop
from engine.rules import Phase, Rules
from engine.scoring.value import riichi_value


@dataclass(frozen=True)
class Variant:
    name: str
    change: Callable[[Rules], Rules]
    aliases: tuple[str, ...] = ()
    base: "Variant | None" = None  # a base itself has none
    claims: frozenset[str] = frozenset()  # two variants with one claim cannot be mixed


# Section C, on which every base is built.
COMMON = Rules(
    phases={
        TURN: Phase(turn.ask, turn.decide),
        CLAIM: Phase(claims.ask, claims.decide),
        ROB: Phase(claims.ask, claims.decide),
    },
    value=riichi_value,
    win_payments=riichi_payments,
    draw_payments=pool_payments,
    after_wins=stop,
    next_round=dealer_keeps_or_passes,
)
