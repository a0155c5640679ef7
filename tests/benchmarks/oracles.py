"""Scoring and shanten against the `mahjong` package, and three-player scoring against `jansou`."""

import argparse
import json
from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

from jansou.core import hand as their_hand
from jansou.core import rules as their_rules
from jansou.core import tiles as their_tiles
from jansou.scoring.context import WinContext
from jansou.scoring.score import ScoringError, score
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld
from mahjong.shanten import Shanten

from engine.melds import MeldType
from engine.scoring.score import ron_points, tsumo_share
from engine.scoring.winning_hand import Riichi
from engine.shanten import count, shanten, waits
from engine.tiles import EAST, HONOURS, KINDS, NORTH, ORPHANS, is_red, kind_of, spell, tile_of
from engine.variants.mix import compose
from tests.benchmarks.random_hands import random_win

# `mahjong` fixes the pair of the double wind at 4 fu (M10), so marujan is compared with that one value changed.
_RULES = [
    (replace(compose("marujan"), double_wind_fu=4), {"kiriage": True}),
    (compose("majsoul"), {}),
    (compose("tenhou"), {"has_double_yakuman": False}),
]
_SANMA = their_rules.Rules(player_count=3, double_wind_fu=2, kiriage_mangan=True)
_JANSOU_MELDS = {
    MeldType.PON: their_hand.MeldType.PON,
    MeldType.OPEN_KAN: their_hand.MeldType.DAIMINKAN,
    MeldType.CLOSED_KAN: their_hand.MeldType.ANKAN,
}


def _ours(rules, hand):
    """Han and fu, or the yakuman's multiple, and the points won in all."""
    if not (found := rules.value(rules, hand)):
        return None
    shares = (tsumo_share(found.base, dealer=hand.dealer or not payer) for payer in range(rules.seats - 1))
    points = sum(shares) if hand.tsumo else ron_points(found.base, dealer=hand.dealer)
    return found.yakuman or (found.han, found.fu), points


def _luck(hand):
    return {
        "riichi": hand.riichi is Riichi.SINGLE,
        "ippatsu": hand.ippatsu,
        "rinshan": hand.after_kan,
        "chankan": hand.robbed_kan,
        "haitei": hand.last_tile and hand.tsumo,
        "houtei": hand.last_tile and not hand.tsumo,
        "tenhou": hand.first_turn and hand.dealer,
        "chiihou": hand.first_turn and not hand.dealer,
    }


def _by_mahjong(hand, options):
    used = defaultdict(int)

    def number(tile):
        """Of 136, where the first copy of a five is red."""
        used[tile] += 1
        return 4 * kind_of(tile) + (0 if is_red(tile) else 4 - used[tile])

    concealed = list(map(number, hand.concealed))
    melds = [
        Meld(
            Meld.KAN if meld.is_kan else Meld.CHI if meld.type is MeldType.CHI else Meld.PON,
            list(map(number, meld.tiles)),
            opened=meld.is_open,
        )
        for meld in hand.melds
    ]
    config = HandConfig(
        is_tsumo=hand.tsumo,
        is_daburu_riichi=hand.riichi is Riichi.DOUBLE,
        player_wind=hand.seat_wind,
        round_wind=hand.round_wind,
        options=OptionalRules(has_open_tanyao=True, has_aka_dora=True, **options),
        **{f"is_{name}": value for name, value in _luck(hand).items()},
    )
    result = HandCalculator.estimate_hand_value(
        concealed + [tile for meld in melds for tile in meld.tiles],
        concealed[hand.concealed.index(hand.tile)],
        melds,
        list(map(number, hand.indicators)),
        config,
        ura_dora_indicators=list(map(number, hand.ura)),
    )
    if result.error:
        assert result.error == HandCalculator.ERR_NO_YAKU, result.error
        return None
    yakuman = any(yaku.is_yakuman for yaku in result.yaku)
    return result.han // 13 if yakuman else (result.han, result.fu), result.cost["total"]


def _by_jansou(hand):
    def tiles(ours):
        return tuple(their_tiles.Tile(list(their_tiles.TileKind)[kind_of(tile)], is_red(tile)) for tile in ours)

    melds = tuple(
        their_hand.Meld(
            _JANSOU_MELDS[meld.type], tiles(meld.tiles), *tiles([meld.called]), their_hand.CallSource.TOIMEN
        )
        if meld.is_open
        else their_hand.Meld(_JANSOU_MELDS[meld.type], tiles(meld.tiles))
        for meld in hand.melds
    )
    context = WinContext(
        _SANMA,
        their_tiles.Wind(hand.round_wind - EAST),
        their_tiles.Wind(hand.seat_wind - EAST),
        hand.tsumo,
        double_riichi=hand.riichi is Riichi.DOUBLE,
        # jansou knows North only as a pulled tile. One more West indicator makes each in the hand a dora (S2).
        dora_indicators=tiles((*hand.indicators, tile_of(NORTH - 1))),
        ura_indicators=tiles(hand.ura),
        **_luck(hand),
    )
    try:
        result = score(their_hand.Hand(tiles(hand.concealed), melds), *tiles([hand.tile]), context)
    except ScoringError:
        return None
    return result.base // 8000 if result.is_yakuman else (result.han, result.fu.total), result.payment.total


def _compare(wins, deal):
    """Goes on until that many hands have had a yaku. Those without one must be refused by both."""
    chance, seen, different = Random(0), Counter(), []
    while seen["wins"] < wins:
        rules, hand, theirs = deal(chance)
        if (ours := _ours(rules, hand)) != theirs:
            different.append(f"{rules.name} {spell(sorted(hand.concealed))} {hand}: ours {ours}, theirs {theirs}")
        found = rules.value(rules, hand)
        seen.update(["wins", *(item.name for item in found.yaku)] if found else ["no yaku"])
        seen.update({"open": bool(found) and not hand.closed, "with a kan": bool(found and hand.kans)})
    return {"seen": seen, "different": different}


def scoring(wins):
    def deal(chance):
        rules, options = chance.choice(_RULES)
        hand = random_win(rules, chance)
        return rules, hand, _by_mahjong(hand, options)

    return _compare(wins, deal)


def sanma_scoring(wins):
    def deal(chance):
        hand = random_win(compose("sanma"), chance)
        return compose("sanma"), hand, _by_jansou(hand)

    return _compare(wins, deal)


def _their_shanten(tiles):
    held = Counter(map(kind_of, tiles))
    return Shanten.calculate_shanten([held[kind] for kind in KINDS])


def shantens(hands):
    """Hands of every size, from the whole set and from parts of it. Each ready hand's waits are compared too."""
    chance, seen, different = Random(0), Counter(), []
    for _ in range(hands):
        few = chance.sample(KINDS, chance.randint(4, 8))
        kinds = chance.choice((KINDS, KINDS, range(9), range(18), range(18, 34), HONOURS, sorted(ORPHANS), few))
        melds, drawn = chance.choice((0, 0, 0, 0, 1, 2, 3, 4)), chance.randrange(2)
        tiles = sorted(chance.sample([tile_of(kind) for kind in kinds] * 4, 13 - 3 * melds + drawn))
        ours, theirs = shanten(count(tiles), melds), _their_shanten(tiles)
        seen[ours] += 1
        if ours == theirs == 0 and not drawn:
            spare = [kind for kind in KINDS if tiles.count(tile_of(kind)) < 4]
            theirs = tuple(kind for kind in spare if _their_shanten([*tiles, tile_of(kind)]) < 0)
            ours = waits(count(tiles), melds)
        if ours != theirs:
            different.append(f"{spell(tiles)}: ours {ours}, theirs {theirs}")
    return {"seen": dict(sorted(seen.items())), "different": different}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000, help="for each comparison")
    size = parser.parse_args().hands
    reports = {compare.__name__: compare(size) for compare in (scoring, sanma_scoring, shantens)}
    print(json.dumps(reports, indent=1))
    raise SystemExit(any(report["different"] for report in reports.values()))
