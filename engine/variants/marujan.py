"""Maru-Jan's four-player rules (M)."""

from dataclasses import replace

from engine.rules import Nagashi, Rules
from engine.scoring.yakuman import RENHOU
from engine.variants.variant import Variant


def marujan(rules: Rules) -> Rules:
    return replace(
        rules,
        kan_indicator_at_once=True,  # M1
        kiriage=True,  # M2
        least_score=1,  # M3
        riichi_reserve=1,  # M4
        abort_repeats=False,  # M5
        any_win_repeats=False,  # M8
        yakuman=(RENHOU, *rules.yakuman),  # M9, M21
        double_wind_fu=2,  # M10
        nagashi=Nagashi.WIN,  # M11, M19
        liable_for=(*rules.liable_for, "suukantsu"),  # M12
        liable_for_ron_honba=False,
        extension=False,  # M16, M17
        strict_riichi_kan=True,  # M20
        melds_use_up_waits=True,  # M22
        chips=True,  # M23
    )


MARUJAN = Variant("marujan", marujan, ("四麻", "ヨンマ", "四人麻雀", "マルジャン", "yonma"))
