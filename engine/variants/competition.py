"""The rules of three competitions (P)."""

from dataclasses import replace

from engine.rules import Length, Nagashi, Rules
from engine.scoring.yaku import revalued
from engine.scoring.yakuman import DOUBLE_YAKUMAN, MANGAN_RENHOU
from engine.tiles import with_red_fives
from engine.variants.majsoul import majsoul
from engine.variants.variant import Variant


def competition(rules: Rules) -> Rules:
    """What all three change in Mahjong Soul's rules (P1, P2)."""
    return replace(
        majsoul(rules),
        length=Length.SOUTH,
        kiriage=True,
        double_wind_fu=2,
        kan_indicator_at_once=True,
        robbed_kan_indicator=False,
        kokushi_robs_closed_kan=False,
        yakuman=revalued(rules.yakuman, dict.fromkeys(DOUBLE_YAKUMAN, 1)),
        aborts=frozenset(),
        nagashi=Nagashi.NONE,
        bust=False,
        extension=False,
        agari_yame=False,
        late_riichi=True,
        shared_ties=True,
    )


def wrc(rules: Rules) -> Rules:
    return replace(
        competition(rules),
        tiles=with_red_fives(rules.tiles, ()),  # P3
        head_bump=True,  # P4
        mangan_yaku=(MANGAN_RENHOU,),  # P6
        liable_for=(*rules.liable_for, "suukantsu"),  # P7
        first_takes_pot=False,  # P8
        start=30_000,  # P9
    )


def ema(rules: Rules) -> Rules:
    return replace(
        competition(rules),
        tiles=with_red_fives(rules.tiles, ()),  # P3
        pays_each_winner=True,  # P4
        counted_yakuman=False,  # P5
        yakuman_add_up=False,
        mangan_yaku=(MANGAN_RENHOU,),  # P6
        liable_for_ron_honba=False,  # P7
        start=30_000,  # P9
        melds_use_up_waits=True,  # P10
        strict_riichi_kan=True,  # P11
    )


def mleague(rules: Rules) -> Rules:
    return replace(
        competition(rules),
        head_bump=True,  # P4
        counted_yakuman=False,  # P5
        liable_for=(*rules.liable_for, "suukantsu"),  # P7
        uma=(30_000, 10_000, -10_000, -30_000),  # P9
        oka=True,
        melds_use_up_waits=True,  # P10
        strict_riichi_kan=True,  # P11
    )


WRC = Variant("wrc", wrc, ("world riichi",))
EMA = Variant("ema", ema, ("european",))
MLEAGUE = Variant("mleague", mleague, ("Mリーグ", "m.league", "エムリーグ"))
