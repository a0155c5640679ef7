"""Rulings that a release made and a later one corrected, so that the games played under them can still be checked."""

from dataclasses import replace

from engine.rules import Rules
from engine.variants.competition import EMA, MLEAGUE
from engine.variants.mix import parts_of


def before_corrections(rules: Rules) -> Rules | None:
    """None where no ruling has been corrected."""
    base = parts_of(rules.name)[0]
    if base is EMA:  # P7, P10, P11
        return replace(rules, liable_for_ron_honba=True, melds_use_up_waits=False, strict_riichi_kan=False)
    if base is MLEAGUE:  # P11
        return replace(rules, strict_riichi_kan=False)
    return None
