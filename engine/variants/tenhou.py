"""Tenhou's ranked rules (M)."""

from dataclasses import replace

from engine.play.outcomes import Ending
from engine.rules import Rules
from engine.scoring.yaku import revalued
from engine.variants.variant import Variant


def tenhou(rules: Rules) -> Rules:
    return replace(
        rules,
        aborts=rules.aborts | {Ending.FOUR_RIICHI, Ending.TRIPLE_RON},  # M6, M7
        liable_for_whole_hand=True,  # M12
        yakuman=revalued(rules.yakuman, {yakuman.name: 1 for yakuman in rules.yakuman}),  # M13
        kokushi_robs_closed_kan=False,  # M14
    )


TENHOU = Variant("tenhou", tenhou, ("天鳳", "てんほう"))
