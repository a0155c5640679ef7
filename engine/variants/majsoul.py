"""Mahjong Soul's ranked rules (M)."""

from dataclasses import replace

from engine.play.outcomes import Ending
from engine.rules import Rules
from engine.variants.variant import Variant


def majsoul(rules: Rules) -> Rules:
    return replace(
        rules,
        aborts=rules.aborts | {Ending.FOUR_RIICHI},  # M6
        uma=(15_000, 5_000, -5_000, -15_000),  # M18
        oka=False,
    )


MAJSOUL = Variant("majsoul", majsoul, ("雀魂", "じゃんたま", "mahjong soul"))
