"""The ordinary yaku (C12)."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.readings import Form, Reading, Wait
from engine.scoring.winning_hand import Riichi, WinningHand
from engine.tiles import DRAGONS, EAST, GREEN, HONOUR_SUIT, ORPHANS, RED_DRAGON, WHITE, Kind


class Yaku(NamedTuple):
    name: str
    closed: int  # han, or the multiple of a yakuman
    open: int  # 0 if the hand must be closed
    holds: Callable[[WinningHand, Reading], bool]


def revalued(table: Sequence[Yaku], values: dict[str, int]) -> tuple[Yaku, ...]:
    return tuple(
        yaku._replace(closed=values[yaku.name], open=yaku.open and values[yaku.name]) if yaku.name in values else yaku
        for yaku in table
    )


def is_pinfu(hand: WinningHand, reading: Reading) -> bool:
    valued = reading.pair in (*DRAGONS, hand.seat_wind, hand.round_wind)
    return hand.closed and reading.wait is Wait.TWO_SIDED and not reading.triplets and not valued


def concealed_triplets(reading: Reading) -> int:
    return sum(group.concealed and not group.is_run for group in reading.groups)


def triplets_among(reading: Reading, kinds: Sequence[Kind]) -> int:
    return sum(kind in kinds for kind in reading.triplets)


def orphan_in_each_group(reading: Reading) -> bool:
    return reading.form is Form.SETS and reading.pair in ORPHANS and all(g.has_orphan for g in reading.groups)


def _twin_runs(reading: Reading) -> int:
    return sum(times // 2 for times in Counter(reading.runs).values())


def _in_three_suits(kinds: list[Kind]) -> bool:
    return any(kind < 9 and kind + 9 in kinds and kind + 18 in kinds for kind in kinds)


def _straight(runs: list[Kind]) -> bool:
    return any(kind % 9 == 0 and kind + 3 in runs and kind + 6 in runs for kind in runs)


def _outside(hand: WinningHand, reading: Reading, *, honours: bool) -> bool:
    return bool(reading.runs) and orphan_in_each_group(reading) and (HONOUR_SUIT in hand.suits) == honours


YAKU = (
    Yaku("riichi", 1, 0, lambda h, r: h.riichi is Riichi.SINGLE),
    Yaku("double-riichi", 2, 0, lambda h, r: h.riichi is Riichi.DOUBLE),
    Yaku("ippatsu", 1, 0, lambda h, r: h.ippatsu),
    Yaku("menzen-tsumo", 1, 0, lambda h, r: h.tsumo),
    Yaku("chankan", 1, 1, lambda h, r: h.robbed_kan),
    Yaku("rinshan", 1, 1, lambda h, r: h.tsumo and h.after_kan),
    Yaku("haitei", 1, 1, lambda h, r: h.tsumo and h.last_tile and not h.after_kan),
    Yaku("houtei", 1, 1, lambda h, r: not h.tsumo and h.last_tile),
    Yaku("pinfu", 1, 0, is_pinfu),
    Yaku("tanyao", 1, 1, lambda h, r: not h.kinds & ORPHANS),
    Yaku("iipeikou", 1, 0, lambda h, r: _twin_runs(r) == 1),
    Yaku("seat-wind", 1, 1, lambda h, r: h.seat_wind in r.triplets),
    Yaku("round-wind", 1, 1, lambda h, r: h.round_wind in r.triplets),
    Yaku("white-dragon", 1, 1, lambda h, r: WHITE in r.triplets),
    Yaku("green-dragon", 1, 1, lambda h, r: GREEN in r.triplets),
    Yaku("red-dragon", 1, 1, lambda h, r: RED_DRAGON in r.triplets),
    Yaku("chiitoitsu", 2, 0, lambda h, r: r.form is Form.PAIRS),
    Yaku("toitoi", 2, 2, lambda h, r: len(r.triplets) == 4),
    Yaku("sanankou", 2, 2, lambda h, r: concealed_triplets(r) == 3),
    Yaku("sanshoku-doukou", 2, 2, lambda h, r: _in_three_suits(r.triplets)),
    Yaku("sanshoku", 2, 1, lambda h, r: _in_three_suits(r.runs)),
    Yaku("honroutou", 2, 2, lambda h, r: h.kinds <= ORPHANS),
    Yaku("ittsu", 2, 1, lambda h, r: _straight(r.runs)),
    Yaku("chanta", 2, 1, lambda h, r: _outside(h, r, honours=True)),
    Yaku("shousangen", 2, 2, lambda h, r: r.pair in DRAGONS and triplets_among(r, DRAGONS) == 2),
    Yaku("sankantsu", 2, 2, lambda h, r: h.kans == 3),
    Yaku("honitsu", 3, 2, lambda h, r: len(h.suits) == 2 and HONOUR_SUIT in h.suits),
    Yaku("junchan", 3, 2, lambda h, r: _outside(h, r, honours=False)),
    Yaku("ryanpeikou", 3, 0, lambda h, r: _twin_runs(r) == 2),
    Yaku("chinitsu", 6, 5, lambda h, r: len(h.suits) == 1 and max(h.kinds) < EAST),
)
